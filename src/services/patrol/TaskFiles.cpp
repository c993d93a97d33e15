#include "services/patrol/TaskFiles.h"

#include "base/TextFile.h"
#include "libs/text/Ellipsis.h"
#include "model/Command.h"
#include "model/RoleTitle.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace cr::patrol {
namespace {

constexpr qsizetype maxInAFolder = 2'000;
constexpr qint64 maxHeadLength = 200'000;
constexpr qsizetype maxTitleLength = 160;
constexpr qsizetype maxRoles = 30;
constexpr int maxArchiveDepth = 3;

/// A link could lead anywhere.
QStringList markdownIn(const QString &folder)
{
    if (QFileInfo(folder).isSymbolicLink() || QFileInfo(folder).isJunction())
        return {};
    return QDir(folder).entryList({"*.md"}, QDir::Files | QDir::NoSymLinks, QDir::Name | QDir::IgnoreCase);
}

/// Paths from the root. The subfolders' come first.
QStringList markdownUnder(const QString &root, const QString &folder, int depth)
{
    const QFileInfo place(root + u'/' + folder);
    QStringList paths;
    if (depth > 0 && !place.isSymbolicLink() && !place.isJunction()) {
        for (const QString &name : QDir(place.filePath()).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            paths += markdownUnder(root, folder + u'/' + name, depth - 1);
    }
    for (const QString &name : markdownIn(place.filePath()))
        paths.append(folder + u'/' + name);
    return paths;
}

/// Only such a name is ever typed into a chat.
void readName(TaskFile &taskFile)
{
    static const QRegularExpression id("TASK-[0-9]{8}-[0-9]{3,6}(?![0-9])");
    static const QRegularExpression parties(
        R"(\ATASK-[0-9]{8}-[0-9]{3,6}-([A-Z0-9][A-Z0-9_-]{0,39}?)-TO-([A-Z0-9][A-Z0-9_-]{0,39})\.MD\z)");
    // Through Latin-1, so that no other letter passes as its capital.
    const QString name = QString::fromLatin1(taskFile.name().toLatin1().toUpper());
    const QRegularExpressionMatch match = parties.match(name);
    taskFile.id = id.match(name).captured();
    taskFile.sender = match.captured(1);
    taskFile.recipient = match.captured(2);
}

TaskFile::Kind guessKind(const TaskFile &archived, const QMap<QString, QString> &fields, bool hasStatus)
{
    const QString type = fields.value("type").toLower();
    const bool looksLikeTask = type == "task" || fields.contains("priority") || archived.sender == admin;
    const bool isReport = fields.contains("reporter") || type == "report" ||
                          (!looksLikeTask && (hasStatus || archived.isForAdmin()));
    return isReport ? TaskFile::Kind::Report : TaskFile::Kind::Task;
}

void readHead(TaskFile &taskFile, const QString &text)
{
    const auto [fields, body] = splitFrontMatter(text);
    const ReportText report = readReport(text);
    if (taskFile.kind == TaskFile::Kind::Archived)
        taskFile.writtenAs = guessKind(taskFile, fields, !report.status.isEmpty());
    // A task's text may speak of any status; only its front matter gives its own.
    const bool isTask = taskFile.kind == TaskFile::Kind::Task;
    const QString status = isTask ? fields.value("status") : report.status;
    taskFile.progress = isTask ? progressMeantBy(status) : report.progress;
    taskFile.status = cutAt(status.toLower(), maxTitleLength);
    taskFile.priority = fields.value("priority").toUpper().left(8);
    const QString title = fields.value("title", report.title).simplified();
    taskFile.title = cutAt(title, maxTitleLength);
    const bool showsFirstLine = report.title.isEmpty() || taskFile.title == report.title.simplified();
    taskFile.excerpt =
        showsFirstLine ? report.excerpt : QString(report.title + u'\n' + report.excerpt).trimmed();
    taskFile.isCutShort = text.trimmed().isEmpty() || (body == text && text.trimmed().startsWith("---"));
}

TaskFile readTaskFile(const QString &root, const QString &path, TaskFile::Kind kind, const TaskFile *before)
{
    if (kind == TaskFile::Kind::Archived && before && before->isSettled())
        return *before;
    const QFileInfo file(root + u'/' + path);
    if (before && before->size == file.size() && before->modified == file.lastModified()) {
        TaskFile same = *before;
        same.timesUnchanged += same.isSettled() ? 0 : 1;
        return same;
    }
    TaskFile taskFile{
        .kind = kind, .writtenAs = kind, .path = path, .size = file.size(), .modified = file.lastModified()};
    readName(taskFile);
    const auto [text, problem] = textOfTaskFile(file.filePath(), maxHeadLength);
    readHead(taskFile, text);
    taskFile.problem = problem;
    return taskFile;
}

std::optional<TeamFile> readTeamFile(const QString &root)
{
    const QFileInfo file(root + "/codeflow.json");
    if (!file.isFile() || file.isSymbolicLink())
        return std::nullopt;
    const Result<QString> read = readTextFile(file.filePath());
    if (!read)
        return TeamFile{.problem = read.error().message};
    const QByteArray text = read->toUtf8();
    QJsonParseError error;
    const QJsonDocument json = QJsonDocument::fromJson(text, &error);
    if (json.isNull())
        return TeamFile{.problem = QString("codeflow.json is not valid JSON: %1, on line %2.")
                                       .arg(error.errorString())
                                       .arg(text.left(error.offset).count('\n') + 1)};
    TeamFile team{json["team_name"].toString(json["team"].toString()).simplified().left(maxTitleLength),
                  {},
                  json["leader"].toString().trimmed().toUpper()};
    for (const QJsonValue role : json["roles"].toArray()) {
        const QString code = role["code"].toString(role.toString()).trimmed();
        const auto title = RoleTitle::of(code) ? RoleTitle::of(code) : RoleTitle::of("1-" + code);
        if (!title || team.roles.size() == maxRoles)
            team.problem =
                "codeflow.json must list up to 30 roles, each with a code of letters, digits and hyphens.";
        else if (plainRole(title->name) != admin)
            team.roles.append({title->name, role["label"].toString().simplified().left(maxTitleLength)});
    }
    return team;
}

QStringList roleFilesIn(const QString &root)
{
    static const QRegularExpression plainName(R"(\A[A-Za-z0-9_-]{1,43}\.[Mm][Dd]\z)");
    QStringList paths;
    for (const QString &folder : QStringList{"roles/", ""}) {
        for (const QString &name : markdownIn(QDir::cleanPath(root + u'/' + folder)).filter(plainName))
            paths.append(folder + name);
    }
    return paths;
}

} // namespace

bool TaskFile::isSettled() const
{
    // In rounds: ten seconds, or under one.
    return timesUnchanged >= (isCutShort ? 25 : 1);
}

bool TaskFile::isForAdmin() const
{
    return plainRole(recipient) == admin;
}

QString TaskFile::key() const
{
    // In the order of Progress.
    static const QStringList endings{"#unclear", "", "#partial", "#failed", "#blocked"};
    if (isReport())
        return "reports/" + name().toLower() + endings.at(static_cast<int>(progress));
    return writtenAs == Kind::Task ? "tasks/" + name().toLower() : path.toLower();
}

QString TaskFile::noticeKey() const
{
    if (!isReport())
        return key();
    const QByteArray words = QStringList{status, title, excerpt}.join(u'\n').toUtf8();
    return key() + u'#' +
           QString::fromLatin1(QCryptographicHash::hash(words, QCryptographicHash::Sha256).toHex().left(12));
}

QString TaskFiles::roleFileOf(const QString &role) const
{
    QStringList names;
    for (const QString &path : roleFiles)
        names.append(QFileInfo(path).baseName());
    return roleFiles.value(rolesMeantBy(role, names).value(0, -1));
}

Result<QString> rootIn(const QString &projectFolder, const QString &root)
{
    const QString project = QFileInfo(projectFolder).canonicalFilePath();
    const QString path = QFileInfo(projectFolder + u'/' + root).canonicalFilePath();
    if (project.isEmpty())
        return Error{code::unavailable, "The project's folder cannot be read. See that its drive is there."};
    if (!QFileInfo(path).isDir())
        return Error{code::unavailable,
                     QString("The project has no folder %1. Create a team, or set PATROL_ROOT.").arg(root)};
    if (!path.startsWith(project.endsWith(u'/') ? project : project + u'/'))
        return Error{code::unavailable,
                     QString("%1 is a link that leads out of the project. Make it a folder.").arg(root)};
    return path;
}

TaskFiles readTaskFiles(const QString &projectFolder, const QString &root, const TaskFiles &before)
{
    using enum TaskFile::Kind;
    const Result<QString> found = rootIn(projectFolder, root);
    if (!found)
        return {found.error().message};
    QHash<QString, const TaskFile *> known;
    for (const TaskFile &taskFile : before.all)
        known.insert(taskFile.path, &taskFile);
    TaskFiles taskFiles{.roleFiles = roleFilesIn(*found), .teamFile = readTeamFile(*found)};
    for (const auto &[kind, folder] :
         {std::pair{Task, QString("tasks")}, {Report, "reports"}, {Issue, "issues"}, {Archived, "log"}}) {
        if (kind <= Report && !QFileInfo(*found + u'/' + folder).isDir())
            taskFiles.missingFolders.append(folder);
        const QStringList paths = markdownUnder(*found, folder, kind == Archived ? maxArchiveDepth : 0);
        taskFiles.isCut = taskFiles.isCut || (kind != Archived && paths.size() > maxInAFolder);
        for (const QString &path : paths.last(std::min(paths.size(), maxInAFolder)))
            taskFiles.all.append(readTaskFile(*found, path, kind, known.value(path)));
    }
    return taskFiles;
}

TaskFileText textOfTaskFile(const QString &path, qint64 maxBytes)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {.problem = QString("Cannot read %1 (%2); check its permissions.")
                               .arg(QDir::toNativeSeparators(path), file.errorString())};
    QByteArray bytes = file.read(maxBytes);
    // Half a character is not valid UTF-8. UTF-16 has zeros, and is cut at an even place.
    while (!file.atEnd() && !bytes.isEmpty() && static_cast<uchar>(bytes.back()) >= 0x80 &&
           !bytes.contains('\0'))
        bytes.chop(1);
    const DecodedText decoded = decodeText(bytes);
    const Result<QString> checked = decoded.checked(path);
    return {decoded.text, checked ? QString() : checked.error().message};
}

/// Not a YAML parser: agents write lines such as `title: Fix: the cart`, for which one rejects the whole
/// block.
std::pair<QMap<QString, QString>, QString> splitFrontMatter(const QString &text)
{
    static const QRegularExpression block(R"(\A\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\z))");
    static const QRegularExpression field(
        R"(^[ \t]*(\w+)[ \t]*:[ \t]*[\x22']?(.*?)[\x22']?(?:[ \t]+#.*)?[ \t]*$)",
        QRegularExpression::MultilineOption);
    const QRegularExpressionMatch front = block.match(text);
    QMap<QString, QString> fields;
    for (const QRegularExpressionMatch &match : field.globalMatch(front.captured(1)))
        fields.insert(match.captured(1).toLower(), match.captured(2));
    return {fields, text.mid(front.capturedLength())};
}

} // namespace cr::patrol
