#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

struct ToolRule {
    QStringView programs;
    /// One of `verbs` must be among the arguments, and one of `details` if there are any.
    QStringView verbs;
    QStringView details;
    Level level;
    QStringView reason;
};

constexpr QStringView dropsData = u"Drops a table or a database.";
constexpr QStringView publishes = u"Publishes a package.";
constexpr QStringView deletesRemote = u"Deletes resources on a server.";
constexpr QStringView deletesVolumes = u"Deletes containers' data.";
constexpr ToolRule toolRules[] = {
    {u"npm pnpm yarn bun cargo poetry uv", u"publish", {}, Level::Log, publishes},
    {u"twine gem docker podman nuget dotnet", u"upload push", {}, Level::Log, publishes},
    {u"npm pnpm", u"unpublish", {}, Level::Ask, u"Withdraws a published package."},
    {u"mysqladmin", u"drop", {}, Level::Ask, dropsData},
    {u"prisma supabase", u"reset --force-reset", {}, Level::Ask, dropsData},
    {u"rails rake php sequelize", u"db:drop db:reset db:wipe migrate:fresh", {}, Level::Ask, dropsData},
    {u"dotnet", u"database", u"drop", Level::Ask, dropsData},
    {u"terraform tofu pulumi cdk", u"destroy -destroy", {}, Level::Ask, deletesRemote},
    {u"kubectl gcloud az", u"delete", {}, Level::Ask, deletesRemote},
    {u"aws", u"rm rb", u"--recursive --force", Level::Ask, deletesRemote},
    {u"gh", u"repo release", u"delete", Level::Ask, deletesRemote},
    {u"docker podman", u"system volume", u"prune rm", Level::Ask, deletesVolumes},
    {u"docker podman docker-compose", u"down", u"-v --volumes", Level::Ask, deletesVolumes},
    {u"reg", u"delete", {}, Level::Ask, u"Deletes a part of the registry."},
    {u"vssadmin", u"delete", {}, Level::Ask, u"Deletes the system's restore points."},
};

bool hasArgument(const Call &call, QStringView names)
{
    return std::ranges::any_of(call.arguments,
                               [&](const Value &each) { return isOneOf(each.text.toLower(), names); });
}

QString dangerInStatement(QString statement)
{
    for (QChar &character : statement) {
        if (!isNameCharacter(character))
            character = u' ';
    }
    const QStringList words = statement.toLower().split(u' ', Qt::SkipEmptyParts);
    const bool hasCondition = words.contains("where");
    for (qsizetype at = 0; at < words.size(); ++at) {
        const QString following = words.value(at + 1);
        // An option's letter may be stuck to the front: `-e"drop table x"`.
        if ((words[at].endsWith("drop") &&
             isOneOf(following, u"table database schema keyspace column owned")) ||
            words[at] == "dropdatabase")
            return dropsData.toString();
        // With a number, `truncate` rounds it.
        if (isOneOf(words[at], u"flushall flushdb") || (words[at] == "truncate" && isName(following)) ||
            (words[at].endsWith("delete") && following == "from" && !hasCondition))
            return "Empties a table or a database.";
    }
    return {};
}

} // namespace

QString dangerInQuery(const QString &query)
{
    if (query.contains(".drop()"))
        return dropsData.toString();
    for (const QString &statement : query.split(u';')) {
        if (QString danger = dangerInStatement(statement); !danger.isEmpty())
            return danger;
    }
    return {};
}

void judgeTool(const Call &call, Walk &walk)
{
    for (const ToolRule &rule : toolRules) {
        if (isOneOf(call.program, rule.programs) && hasArgument(call, rule.verbs) &&
            (rule.details.isEmpty() || hasArgument(call, rule.details)))
            walk.destroys(rule.level, rule.reason.toString());
    }
    if (call.program == "dropdb")
        walk.destroys(Level::Ask, dropsData.toString());
    if (isOneOf(call.program,
                u"psql mysql mariadb sqlite3 sqlcmd invoke-sqlcmd duckdb mongo mongosh redis-cli "
                u"clickhouse-client cqlsh wrangler drop")) {
        const QString query =
            call.program + u' ' + joined(call.arguments).text + u';' + call.input.text.value_or(QString());
        if (const QString danger = dangerInQuery(query); !danger.isEmpty())
            walk.destroys(Level::Ask, danger);
    }
}

} // namespace cr::policy
