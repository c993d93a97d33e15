#include "sources/agent/tools/Tools.h"

#include "libs/process/Process.h"

#include <QDir>
#include <QRegularExpression>

namespace cr::agent {
namespace {

constexpr int maxListedArguments = 20;
constexpr char missingProgram[] = "program";

Result<QString> findOptional(const QString &given, const QStringList &names, const QString &root,
                             const QString &advice)
{
    const QString found = given.isEmpty() ? process::findFirstProgram(names, root) : given;
    return QFileInfo(found).isExecutable() ? Result<QString>(found) : Error{toolFailed, advice};
}

Result<Step> runShell(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const QString command = arguments["command"].toString().trimmed();
    if (command.contains(QChar::Null))
        return Error{toolFailed, "A command cannot hold a NUL character."};
    const auto perform = [command, &toolContext]() -> Result<ToolOutput> {
        const auto ending =
            command == toolContext.checkCommand
                ? toolContext.backend.runCheck(command, {toolContext.root}, toolContext.allowance())
                : toolContext.backend.runShell(command, {toolContext.root}, toolContext.allowance());
        if (!ending)
            return ending.error();
        // A misspelt program could never pass, so another command may take its place.
        static const QRegularExpression notFound(
            R"(\A(\S*bash: \N*(command not found|No such file or directory)\n\z|[^\n]*The term '\N*' is not recognized))");
        ToolOutput output = outputOf(
            *ending, ending->output.contains(notFound) ? QString(missingProgram) : "$ " + command, command);
        if (!output.hasFailed())
            output.findings += {{"$ " + command, command}, {missingProgram, command}};
        return output;
    };
    return Step{"Run", command, perform, command, {}, proof::shell};
}

Result<QStringList> existingFiles(const QJsonValue &paths, const QString &folder,
                                  const ToolContext &toolContext)
{
    QStringList found;
    for (const QString &path : paths.toVariant().toStringList()) {
        const auto inside =
            confinement::resolveInside(toolContext.root, QDir(folder).filePath(path), confinement::Use::Read);
        if (!inside || !QFileInfo(inside->absolute).isFile())
            return inside ? Error{toolFailed, path + " does not exist."} : inside.error();
        found.append(inside->absolute);
    }
    return found;
}

Result<Step> runPython(const QJsonObject &arguments, const ToolContext &toolContext)
{
    const QString script = arguments["script"].toString();
    const QString scriptPath = arguments["script_path"].toString();
    if (script.isEmpty() == scriptPath.isEmpty())
        return Error{toolFailed, R"(Give either "script" or "script_path".)"};
    const auto python = findPython(toolContext.settings, toolContext.root);
    const auto folder = python ? workingFolder(arguments, toolContext) : python.error();
    if (!folder)
        return folder.error();
    const auto inputs = existingFiles(arguments["input_paths"], folder->absolute, toolContext);
    const auto file = existingFiles(scriptPath.isEmpty() ? QJsonArray() : QJsonArray{scriptPath},
                                    folder->absolute, toolContext);
    if (!inputs || !file)
        return inputs ? file.error() : inputs.error();

    const QStringList words =
        QStringList{"-X", "utf8", file->value(0, "-")} + arguments["args"].toVariant().toStringList();
    const process::Job job{*python, words, folder->absolute, script.toUtf8()};
    // A script that is given as text is mended by writing another.
    const QString topic = "python " + (script.isEmpty() ? words.join(u' ') : QString());
    const QString command =
        spelledAsCommand(QStringList{"python"} + words, folder->relative, script, toolContext);
    const auto perform = [job, topic, command, outputs = arguments.value("output_paths"),
                          &toolContext]() -> Result<ToolOutput> {
        const auto ending = toolContext.backend.run(job, toolContext.allowance());
        if (!ending)
            return ending.error();
        ToolOutput output = outputOf(*ending, topic, command);
        if (const auto made = existingFiles(outputs, job.folder, toolContext)) {
            output.files = *made;
        } else {
            output.text += u'\n' + made.error().message;
            output.findings = {{topic, command, made.error().message}};
        }
        return output;
    };
    const QString subject =
        script.isEmpty() ? scriptPath : script.section(u'\n', 0, 0, QString::SectionSkipEmpty);
    return Step{"Run Python", subject, perform, command, {}, proof::python};
}

} // namespace

Result<QString> findPython(const Settings &settings, const QString &root)
{
    // On Windows, python3 and python may only open the Store.
    return findOptional(settings.pythonPath, {"py.exe", "python3", "python"}, root,
                        "Python was not found. Install Python 3, or set AGENCY_PYTHON to its program.");
}

Result<confinement::InsidePath> workingFolder(const QJsonObject &arguments, const ToolContext &toolContext)
{
    auto folder =
        confinement::resolveInside(toolContext.root, arguments["cwd"].toString(), confinement::Use::Read);
    if (folder && !QFileInfo(folder->absolute).isDir())
        return Error{toolFailed, folder->relative + " is not a folder."};
    return folder;
}

Result<QString> findDuckDb(const Settings &settings, const QString &root)
{
    return findOptional(
        settings.duckDbPath, {"duckdb"}, root,
        "DuckDB was not found. Install its command line program, 1.2 or later, or set AGENCY_DUCKDB to it.");
}

QString spelledAsCommand(const QStringList &words, const QString &folder, const QString &input,
                         const ToolContext &toolContext)
{
    const bool isPosix = toolContext.backend.shellName() == "bash";
    const auto quoted = [isPosix](QString word) {
        static const QRegularExpression plain(R"(\A[\w./=-]+\z)");
        return word.contains(plain)
                   ? word
                   : u'\'' + word.replace(u'\'', isPosix ? QString(R"('\'')") : QString("''")) + u'\'';
    };
    QStringList spelled;
    for (const QString &word : words)
        spelled.append(quoted(word));
    const QString move =
        folder == u'.' ? QString() : "cd " + quoted(folder) + (isPosix ? QString(" && ") : QString("; "));
    if (input.isEmpty())
        return move + spelled.join(u' ');
    if (!isPosix)
        return move + quoted(input) + " | " + spelled.join(u' ');
    QString end = "END";
    while (input.contains(end))
        end += u'_';
    return move + spelled.join(u' ') + " <<'" + end + "'\n" + input +
           (input.endsWith(u'\n') ? end : u'\n' + end);
}

ToolOutput outputOf(const process::Ending &ending, const QString &topic, const QString &version)
{
    const QString head =
        ending.exitCode ? QString("Exit code %1.").arg(*ending.exitCode) : QString("It did not finish.");
    return {QString(head + u'\n' + ending.output).trimmed(),
            {{topic, version, ending.exitCode == 0 ? QString() : head}}};
}

QList<Tool> commandTools()
{
    const auto paths = [](const QString &name, const QString &description) {
        Parameter parameter = pathParameter(name, false, maxListedArguments);
        parameter.description = description;
        return parameter;
    };
    return {
        {"run_shell",
         ToolLevel::Shell,
         "Runs a " + process::localBackend().shellName() +
             " command in the project's folder, with no input. What it starts ends with it.",
         {{.name = "command", .maximum = 20'000}},
         runShell},
        {"run_python_script",
         ToolLevel::Shell,
         "Runs Python 3 code, or a file of it. Paths are from cwd.",
         {textParameter("script", {}, false), pathParameter("script_path", false),
          pathParameter("cwd", false), paths("args", {}),
          paths("input_paths", "Files that must exist first."),
          paths("output_paths", "Files that it must make; they are kept as artifacts.")},
         runPython},
    };
}

} // namespace cr::agent
