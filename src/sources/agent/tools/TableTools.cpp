#include "sources/agent/tools/Tools.h"

#include "base/Masking.h"
#include "sources/agent/tools/SqlFiles.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>

namespace cr::agent {
namespace {

constexpr int usualSampleRows = 10;
constexpr qsizetype maxSqlOutput = 16'000'000;

QString sqlText(QString text)
{
    return u'\'' + text.replace(u'\'', "''") + u'\'';
}

QString sqlList(QStringList texts)
{
    std::ranges::transform(texts, texts.begin(), sqlText);
    return u'[' + texts.join(", ") + u']';
}

QString sqlName(QString name)
{
    return u'"' + name.replace(u'"', "\"\"") + u'"';
}

QString sqlValue(const QJsonValue &value)
{
    return value.isDouble() ? QString::number(value.toDouble(), 'g', QLocale::FloatingPointShortest)
                            : sqlText(value.toString());
}

/// One run of DuckDB's program, in the folder and on the database that the arguments name.
struct DuckDbCall {
    process::Job job;
    confinement::InsidePath folder;
    QString database; ///< From the folder; empty for one in memory.

    static Result<DuckDbCall> from(const QJsonObject &arguments, confinement::Use use,
                                   const ToolContext &toolContext)
    {
        const auto program = findDuckDb(toolContext.settings, toolContext.root);
        const auto folder = program ? workingFolder(arguments, toolContext) : program.error();
        if (!folder)
            return folder.error();
        DuckDbCall call{
            {*program, {"-init", QProcess::nullDevice(), "-batch", "-bail", "-json"}, folder->absolute},
            *folder};
        const QString path = arguments["database_path"].toString();
        if (path.isEmpty() || path == ":memory:")
            return call;
        const auto file =
            confinement::resolveInside(toolContext.root, QDir(folder->absolute).filePath(path), use);
        if (!file)
            return file.error();
        if (use == confinement::Use::Read)
            call.job.arguments.append("-readonly");
        call.job.arguments.append(file->absolute);
        call.database = QDir(folder->absolute).relativeFilePath(file->absolute);
        return call;
    }

    /// Safe mode shuts off dot commands, the environment and every file that `access` has not let in, for
    /// good.
    Result<process::Ending> run(const QString &access, const QString &sql,
                                const ToolContext &toolContext) const
    {
        process::Job whole = job;
        whole.input = QString("SET autoinstall_known_extensions = false; SET temp_directory = ''; " + access +
                              "\n.safe_mode\n" + sql + "\n;\n")
                          .toUtf8();
        return toolContext.backend.run(
            whole, {toolContext.settings.commandTimeout, toolContext.isStopped, maxSqlOutput});
    }
};

/// The rows of each result, as DuckDB prints them: one JSON object to a line, its columns in order.
QList<QStringList> resultsIn(const QString &output)
{
    QList<QStringList> results;
    for (QString line : output.split(u'\n')) {
        if (line.startsWith(u'[')) {
            results.append(QStringList());
            line.remove(0, 1);
        }
        if (!results.isEmpty() && line.startsWith("{\""))
            results.last().append(line.chopped(1));
    }
    return results;
}

Result<Step> runSql(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const auto call = DuckDbCall::from(arguments, confinement::Use::Write, toolContext);
    if (!call)
        return call.error();
    const QString sql = arguments["sql"].toString();
    const auto perform = [call = *call, sql, maximum = arguments["sample_rows"].toInt(usualSampleRows),
                          &toolContext]() -> Result<ToolOutput> {
        const SqlFiles allowed = filesNamedIn(sql, toolContext.root, call.folder.absolute);
        const auto ending = call.run("SET allowed_paths = " + sqlList(allowed.files) +
                                         "; SET allowed_directories = " + sqlList(allowed.folders) + u';',
                                     sql, toolContext);
        if (!ending)
            return ending.error();
        ToolOutput output = outputOf(*ending, "sql", sql);
        if (output.hasFailed())
            return output;
        QStringList lines;
        for (const QStringList &rows : resultsIn(ending->output))
            lines += QStringList{QString(ending->isCut ? QString("Rows: over %1") : QString("Rows: %1"))
                                     .arg(rows.size())} +
                     rows.mid(0, maximum);
        output.text = lines.isEmpty() ? QString("Done, with no result.") : lines.join(u'\n');
        return output;
    };
    const QStringList words =
        call->database.isEmpty() ? QStringList{"duckdb"} : QStringList{"duckdb", call->database};
    return Step{"Run SQL", sql.simplified().left(100), perform,
                spelledAsCommand(words, call->folder.relative, sql, toolContext)};
}

/// What needs no approval: a table of a database that is opened read-only, or else one data file, and no
/// other file at all.
struct ReadOnlyTable {
    DuckDbCall call;
    QString source; ///< For FROM.
    QString access;

    static Result<ReadOnlyTable> from(const QJsonObject &arguments, const ToolContext &toolContext)
    {
        const auto call = DuckDbCall::from(arguments, confinement::Use::Read, toolContext);
        if (!call)
            return call.error();
        const QString table = arguments["table"].toString();
        if (!call->database.isEmpty()) {
            QStringList names = table.split(u'.');
            std::ranges::transform(names, names.begin(), sqlName);
            return ReadOnlyTable{*call, names.join(u'.')};
        }
        const auto file = confinement::resolveInside(
            toolContext.root, QDir(call->folder.absolute).filePath(table), confinement::Use::Read);
        if (!file)
            return file.error();
        if (!QFileInfo(file->absolute).isFile())
            return Error{toolFailed, table +
                                         " is not a file. Nothing in memory outlasts a call, so name a data "
                                         "file, or a table together with its database_path."};
        return ReadOnlyTable{*call, sqlText(file->absolute),
                             "SET allowed_paths = [" + sqlText(file->absolute) + "];"};
    }

    Result<QList<QStringList>> query(const QStringList &statements, const ToolContext &toolContext) const
    {
        const auto ending = call.run(access, statements.join(";\n"), toolContext);
        if (!ending || ending->exitCode != 0)
            return ending ? Error{toolFailed, outputOf(*ending, {}).text} : ending.error();
        if (holdsPrivateKey(ending->output))
            return Error{toolFailed, "That table holds a private key, so the tools leave it alone."};
        return resultsIn(ending->output);
    }
};

Result<Step> inspectTable(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const auto table = ReadOnlyTable::from(arguments, toolContext);
    if (!table)
        return table.error();
    const QString from = " FROM " + table->source;
    const QStringList statements{
        "SELECT count(*) AS row_count" + from, "SELECT column_name, column_type FROM (DESCRIBE" + from + u')',
        from + QString(" LIMIT %1").arg(arguments["sample_rows"].toInt(usualSampleRows))};
    return Step{"Inspect", arguments["table"].toString(),
                [table = *table, statements, &toolContext]() -> Result<ToolOutput> {
                    const auto results = table.query(statements, toolContext);
                    if (!results)
                        return results.error();
                    return ToolOutput{results->value(0).join(u'\n') + "\nColumns:\n" +
                                      results->value(1).join(u'\n') + "\nSample:\n" +
                                      results->value(2).join(u'\n')};
                }};
}

/// It cannot leave its brackets, start another statement or hold a query, which could call a function that
/// writes.
bool isPlainExpression(const QString &expression)
{
    static const QRegularExpression quoted(R"('[^'\\\n\r]*'|"[^"\n\r]*")");
    static const QRegularExpression forbidden(
        R"([^\w ()+*/%<>=!,.:|^-]|--|/\*|\(\s*(select|from|with|values|table|(un)?pivot\w*|desc(ribe)?|show|summarize)\b)",
        QRegularExpression::CaseInsensitiveOption);
    const QString bare = u'(' + QString(expression).replace(quoted, " x ");
    int depth = 0;
    for (const QChar character : bare) {
        depth += character == u'(' ? 1 : 0;
        if (character == u')' && --depth == 0)
            return false;
    }
    return depth == 1 && !bare.contains(forbidden);
}

/// A statement whose one row has `passed` and `found`.
Result<QString> statementFor(const QJsonObject &check, const QString &source)
{
    const auto compare = [&source](const QString &found, const QString &condition, const QString &from = {}) {
        return "SELECT coalesce(" + condition + ", false) AS passed, found::VARCHAR AS found FROM (SELECT " +
               found + " AS found FROM " + (from.isEmpty() ? source : from) + u')';
    };
    const auto has = [&check](const QString &name) {
        return !check[name].isUndefined() && !check[name].isNull();
    };
    const QString type = check["type"].toString();
    const QString column = sqlName(check["column"].toString());
    const QString equals = sqlValue(check["equals"]);
    if (type == "row_count" && has("equals"))
        return compare("count(*)", "found = " + equals);
    if (type == "no_nulls" && has("column"))
        return compare("count(*) - count(" + column + u')', "found = 0");
    if (type == "columns_exact" && has("columns")) {
        return compare("list(column_name)", "found = " + sqlList(check["columns"].toVariant().toStringList()),
                       "(DESCRIBE FROM " + source + u')');
    }
    if (type == "value_range" && has("column") && (has("min") || has("max"))) {
        const auto bound = [&](const QString &name, const QString &test) {
            return has(name) ? test + sqlValue(check[name]) : QString("true");
        };
        return compare("[min(" + column + "), max(" + column + ")]",
                       bound("min", "found[1] >= ") + " AND " + bound("max", "found[2] <= "));
    }
    if (type != "aggregate_equals" || !has("expr") || !has("equals"))
        return Error{toolFailed, "A check of the type " + type + " lacks one of its fields."};
    if (!isPlainExpression(check["expr"].toString()))
        return Error{toolFailed,
                     R"("expr" must be one expression, such as sum(price), with no query or comment in it.)"};
    // Sums of fractions are seldom exact.
    return compare(u'(' + check["expr"].toString() + u')',
                   check["equals"].isDouble()
                       ? "abs(found::DOUBLE - (" + equals + ")) <= 1e-9 + 1e-12 * abs(found::DOUBLE)"
                       : "found = " + equals);
}

Result<Step> assertChecks(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const auto table = ReadOnlyTable::from(arguments, toolContext);
    if (!table)
        return table.error();
    const QJsonArray checks = arguments["checks"].toArray();
    QStringList statements;
    for (const QJsonValue check : checks) {
        const auto statement = statementFor(check.toObject(), table->source);
        if (!statement)
            return statement.error();
        statements.append(*statement);
    }
    const auto perform = [table = *table, checks, statements, &toolContext]() -> Result<ToolOutput> {
        const auto results = table.query(statements, toolContext);
        if (!results)
            return results.error();
        ToolOutput output;
        for (qsizetype at = 0; at < checks.size(); ++at) {
            const QStringList rows = results->value(at);
            const QJsonDocument row = QJsonDocument::fromJson(rows.value(0).toUtf8());
            const bool hasPassed = rows.size() == 1 && row["passed"].toVariant().toBool();
            const QJsonValue check = checks[at];
            const QString written =
                QString::fromUtf8(QJsonDocument(check.toObject()).toJson(QJsonDocument::Compact));
            const QString line =
                written +
                ", found: " + (rows.size() == 1 ? row["found"].toString("NULL") : QString("not one value"));
            const QStringList topic{table.call.database, table.source, check["type"].toString(),
                                    check["column"].toString(), check["expr"].toString()};
            output.findings.append({topic.join(u'\n'), written, hasPassed ? QString() : line});
            output.text += (hasPassed ? QString("passed ") : QString("FAILED ")) + line + u'\n';
        }
        return output;
    };
    return Step{"Check", arguments["table"].toString(), perform, {}, {}, proof::tables};
}

} // namespace

QList<Tool> tableTools()
{
    const auto scalar = [](const QString &name) {
        return Parameter{name, {}, false, 1'000, {}, Parameter::Type::Scalar};
    };
    const Parameter table{"table", "A table of database_path, or without that a CSV, Parquet or JSON file.",
                          true, 1'000};
    const Parameter database{"database_path", "A DuckDB file. Without it, nothing outlasts the call.", false,
                             1'000};
    const Parameter folder = pathParameter("cwd", false);
    const Parameter sample = countParameter("sample_rows", usualSampleRows, 100);
    const Parameter checks{
        .name = "checks",
        .description =
            "row_count takes equals; columns_exact, columns in order; no_nulls, column; value_range, "
            "column with min or max; aggregate_equals, expr and equals.",
        .type = Parameter::Type::Record,
        .maxItems = 20,
        .fields = {{.name = "type",
                    .choices = {"row_count", "columns_exact", "no_nulls", "value_range", "aggregate_equals"}},
                   scalar("equals"),
                   pathParameter("columns", false, 1'000),
                   pathParameter("column", false),
                   scalar("min"),
                   scalar("max"),
                   pathParameter("expr", false)}};
    return {
        {"run_duckdb_sql",
         ToolLevel::Shell,
         "Runs DuckDB SQL, which can read and write the project's files that it names in quotes.",
         {{.name = "sql", .maximum = 20'000}, database, folder, sample},
         runSql},
        {"inspect_table",
         ToolLevel::Read,
         "Gives a table's row count, columns and first rows. Views of files cannot be read.",
         {table, database, folder, sample},
         inspectTable},
        {"assert_table_checks",
         ToolLevel::Check,
         "Tests a table.",
         {table, database, folder, checks},
         assertChecks},
    };
}

} // namespace cr::agent
