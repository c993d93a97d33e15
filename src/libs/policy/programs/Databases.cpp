#include "libs/policy/Paths.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

constexpr QStringView dropsData = u"Drops a table or a database.";
constexpr QStringView emptiesData = u"Empties a table or a database.";
constexpr QStringView replacesData = u"Replaces a database's contents.";
constexpr QStringView undoesMigrations = u"Undoes migrations, which can drop data.";
constexpr QStringView changesLiveData = u"Changes a live database.";
constexpr QStringView changesRights = u"Changes who may use a database.";
constexpr QStringView deletesVolumes = u"Deletes containers' data.";

constexpr QStringView scriptRunners = u"npm pnpm yarn bun make just task composer";
constexpr QStringView frameworks = u"rails rake artisan console ace sequelize* typeorm* knex mikro-orm mix";
constexpr QStringView djangoTools = u"manage.py django-admin django";
constexpr QStringView containerTools = u"docker podman nerdctl docker-compose podman-compose";

constexpr UsageRule dataRules[] = {
    {dropsData, {u"dropdb pg_dropcluster"}},
    {dropsData, {u"mysqladmin mariadb-admin drizzle-kit migrate dbmate sqlx", u"drop"}},
    {dropsData, {u"prisma supabase diesel sqlx goose", u"reset --force-reset --accept-data-loss"}},
    {dropsData,
     {frameworks,
      u"db:drop* db:reset db:wipe db:purge db:migrate:reset db:schema:load migrate:fresh migrate:refresh "
      u"migration:fresh *schema:drop *database:drop ecto.drop ecto.reset",
      {},
      u"*_env=test --env=test*"}},
    {dropsData,
     {scriptRunners,
      u"db?reset db?drop db?wipe db?nuke reset?db drop?db *prisma?reset migrate?reset migrate?fresh"}},
    {dropsData, {u"dotnet", u"database", u"drop"}},
    {dropsData, {u"drop-database"}},
    {dropsData, {u"drizzle-kit", u"push", u"--force"}},
    {dropsData, {u"flyway liquibase", u"clean dropall drop-all"}},
    {dropsData, {u"gradle gradlew mvn mvnw", u"flywayclean flyway:clean *dropall"}},
    {dropsData, {djangoTools, u"reset_db reset_schema"}},
    {dropsData, {u"heroku", u"pg:reset"}},
    {dropsData, {u"wp", u"db", u"reset drop clean"}},
    {dropsData, {u"drush", u"sql-drop sql:drop"}},
    {dropsData, {u"atlas", u"schema", u"clean"}},
    {emptiesData, {djangoTools, u"flush"}},
    {emptiesData,
     {frameworks, u"db:truncate* db:seed:replant db:seed:undo* *fixtures:load", {}, u"--append"}},
    {emptiesData, {u"rabbitmqctl", u"reset force_reset purge_queue delete_*"}},
    {emptiesData, {u"kafka-* etcdctl influx", u"--delete del delete"}},
    {emptiesData, {u"celery", u"purge"}},
    {u"Deletes every key that a search finds.", {u"redis-cli valkey-cli", u"del unlink", u"$*"}},
    {replacesData, {u"pg_restore", u"-c --clean"}},
    {replacesData, {u"mongorestore mongoimport", u"--drop"}},
    {replacesData, {u"heroku", u"pg:backups:restore pg:copy pg:push"}},
    {undoesMigrations,
     {frameworks, u"*:rollback migrate:reset migrate:down *migrate:undo* *migration:revert *.rollback"}},
    {undoesMigrations, {u"alembic flask", u"downgrade"}},
    {undoesMigrations, {u"migrate goose dbmate", u"down down-to rollback"}},
    {undoesMigrations, {djangoTools, u"migrate", u"zero"}},
    {undoesMigrations, {u"dotnet", u"database", u"0"}},
    {changesLiveData, {u"prisma", u"migrate", u"deploy"}},
    {changesLiveData, {u"supabase", u"db", u"push", u"--local"}},
    {changesLiveData, {frameworks, u"db:* migrate*", u"*=prod* production", u"*:status"}},
    {changesRights, {u"dropuser"}},
    {deletesVolumes, {containerTools, u"volume", u"prune rm remove"}},
    {deletesVolumes, {containerTools, u"down prune rm", u"-v -fv -sv -fsv --volumes", u"run exec"}},
    {deletesVolumes, {containerTools, u"system machine", u"reset rm"}},
    {u"Deletes stopped containers, and unused images.", {containerTools, u"system", u"prune"}},
    {u"Deletes every container that a search finds.", {containerTools, u"rm", u"$*", u"image"}},
};

/// `where 1=1` and `where true` leave out nothing.
bool hasCondition(const QStringList &words)
{
    const qsizetype at = words.indexOf("where");
    return at >= 0 && !std::all_of(words.begin() + at + 1, words.end(),
                                   [](const QString &word) { return isOneOf(word, u"1 true"); });
}

QStringView dangerAt(const QStringList &words, qsizetype at, bool isConditional)
{
    const QString &word = words[at];
    const QString following = words.value(at + 1);
    // An option's letter may be stuck to the front: `-e"drop table x"`.
    if ((word.endsWith("drop") &&
         isOneOf(following, u"table database schema keyspace column view index owned")) ||
        word == "dropdatabase")
        return dropsData;
    // With a number, `truncate` rounds it.
    if (isOneOf(word, u"flushall flushdb") || (word == "truncate" && isName(following)) ||
        (word.endsWith("delete") && following == "from" && !isConditional))
        return emptiesData;
    // `on conflict do update set` names no table, and concerns one row.
    if (word.endsWith("update") && words.mid(at + 2, 2).contains("set") && !isConditional)
        return u"Changes every row of a table.";
    if ((isOneOf(word, u"drop alter") && isOneOf(following, u"user role login")) ||
        (isOneOf(word, u"grant revoke") && isOneOf(following, u"all select insert update delete")))
        return changesRights;
    return {};
}

QString dangerInStatement(QString statement)
{
    for (QChar &character : statement) {
        if (!isNameCharacter(character))
            character = u' ';
    }
    const QStringList words = statement.toLower().split(u' ', Qt::SkipEmptyParts);
    const bool isConditional = hasCondition(words);
    for (qsizetype at = 0; at < words.size(); ++at) {
        if (const QStringView danger = dangerAt(words, at, isConditional); !danger.isEmpty())
            return danger.toString();
    }
    return {};
}

/// A script is not read, so only its name can tell.
bool loadsDump(const QString &source)
{
    static const QRegularExpression load(
        R"((?:[^<]<|\s(?:-f|-i|--file|-InputFile)[ =])\s*[^<\s]*(?:backup|dump|restore|drop|reset|wipe))",
        QRegularExpression::CaseInsensitiveOption);
    return source.contains(load) && !source.contains("<<");
}

bool writesToLiveDatabase(const Call &call, const QString &query)
{
    static const QRegularExpression live(R"((?<![a-z])prod(uction)?(?![a-z]))",
                                         QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression writes(
        R"(\b(delete from|insert into|update \S+ set|(alter|create|drop) (table|index|view))\b)"
        R"(|\.(delete|update|insert)(one|many)\(| (-f|--file)[ =])",
        QRegularExpression::CaseInsensitiveOption);
    const bool readsFile = call.input.isConnected && !call.input.text;
    return joined(call.arguments).text.contains(live) && (readsFile || query.contains(writes));
}

} // namespace

QString dangerInQuery(const QString &query)
{
    static const QRegularExpression drops(R"(\.(drop|drop_all|dropDatabase)\(\s*(\)|engine|bind))");
    static const QRegularExpression empties(
        R"(\.(deleteMany|delete_many)\(\s*(\{\s*\})?\s*\)|\.remove\(\s*\{\s*\}|\.all\(\)\.delete\(|\b[A-Z]\w*\.(delete|destroy)_all\b)");
    static const QRegularExpression changesAll(R"(\.updateMany\(\s*\{\s*\})");
    if (query.contains(drops))
        return dropsData.toString();
    if (query.contains(empties))
        return emptiesData.toString();
    if (query.contains(changesAll))
        return "Changes every row of a table.";
    for (const QString &statement : query.split(u';')) {
        if (QString danger = dangerInStatement(statement); !danger.isEmpty())
            return danger;
    }
    return {};
}

void judgeData(const ToolCall &tool, const Call &call, Walk &walk)
{
    applyRules(dataRules, tool, walk);
    const bool isClient = isOneOf(
        tool.program, u"psql pgcli mysql mariadb sqlite3 sqlcmd invoke-sqlcmd sqlplus duckdb mongo mongosh "
                      u"redis-cli valkey-cli clickhouse clickhouse-client cqlsh snowsql cockroach drop");
    const bool carriesQuery =
        matchesOneOf(tool.program, u"wrangler turso bq prisma heroku manage.py rails artisan") &&
        tool.has(u"execute shell dbshell query pg:psql runner tinker");
    if (!isClient && !carriesQuery)
        return;
    const QString query =
        call.program + u' ' + joined(call.arguments).text + u';' + call.input.text.value_or(QString());
    if (const QString danger = dangerInQuery(query); !danger.isEmpty())
        walk.destroys(Level::Ask, danger);
    else if (loadsDump(walk.source()))
        walk.destroys(Level::Ask, replacesData.toString());
    else if (writesToLiveDatabase(call, query))
        walk.destroys(Level::Ask, changesLiveData.toString());
}

} // namespace cr::policy
