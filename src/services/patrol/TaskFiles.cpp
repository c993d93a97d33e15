#include "services/patrol/TaskFiles.h"

#include "base/TextFile.h"
#include "model/Command.h"
#include "model/RoleTitle.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace cr::patrol {
namespace {

constexpr qsizetype maxInAFolder = 2'000;
constexpr qint64 maxHeadLength = 8'192;
constexpr qsizetype maxTitleLength = 160;
constexpr qsizetype maxRoles = 30;

/// A link could lead anywhere.
QStringList markdownIn(const QString &folder)
{
    if (QFileInfo(folder).isSymbolicLink() || QFileInfo(folder).isJunction())
        return {};
    return QDir(folder).entryList({"*.md"}, QDir::Files | QDir::NoSymLinks, QDir::Name | QDir::IgnoreCase);
}

/// Only such a name is ever typed into a chat.
void readName(TaskFile &taskFile)
{
    static const QRegularExpression id("TASK-[0-9]{8}-[0-9]{3,6}(?![0-9])");
    static const QRegularExpression parties(
        R"(\ATASK-[0-9]{8}-[0-9]{3,6}-([A-Z0-9][A-Z0-9_-]{0,39}?)-TO-([A-Z0-9][A-Z0-9_-]{0,39})\.MD\z)");
    // Through Latin-1, so that no other letter passes as its capital.
    const QString name = QString::fromLatin1(taskFile.path.section(u'/', 1).toLatin1().toUpper());
    const QRegularExpressionMatch match = parties.match(name);
    taskFile.id = id.match(name).captured();
    taskFile.sender = match.captured(1);
    taskFile.recipient = match.captured(2);
}

void readHead(TaskFile &taskFile, const QString &text)
{
    static const QRegularExpression firstWords(R"([^\s#>*-].*)");
    const auto [fields, body] = splitFrontMatter(text);
    taskFile.status = fields.value("status").toLower().left(20);
    taskFile.priority = fields.value("priority").toUpper().left(8);
    taskFile.title =
        fields.value("title", firstWords.match(body).captured()).simplified().left(maxTitleLength);
    taskFile.isCutShort = text.trimmed().isEmpty() || (body == text && text.trimmed().startsWith("---"));
}

TaskFile readTaskFile(const QString &root, const QString &path, TaskFile::Kind kind, const TaskFile *before)
{
    if (kind == TaskFile::Kind::Archived && before)
        return *before;
    const QFileInfo file(root + u'/' + path);
    if (before && before->size == file.size() && before->modified == file.lastModified()) {
        TaskFile same = *before;
        same.timesUnchanged += same.isSettled() ? 0 : 1;
        return same;
    }
    TaskFile taskFile{.kind = kind, .path = path, .size = file.size(), .modified = file.lastModified()};
    readName(taskFile);
    if (kind != TaskFile::Kind::Archived)
        readHead(taskFile, textOfTaskFile(file.filePath(), maxHeadLength));
    return taskFile;
}

std::optional<TeamFile> readTeamFile(const QString &root)
{
    const QFileInfo file(root + "/codeflow.json");
    if (!file.isFile() || file.isSymbolicLink())
        return std::nullopt;
    const QByteArray text = textOfTaskFile(file.filePath(), 100'000).toUtf8();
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
    const bool isInterim = kind == Kind::Report && (status == "blocked" || status == "partial");
    return isInterim ? path.toLower() + u'#' + status : path.toLower();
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
        const QStringList names = markdownIn(*found + u'/' + folder);
        taskFiles.isCut = taskFiles.isCut || (kind != Archived && names.size() > maxInAFolder);
        for (const QString &name : names.last(std::min(names.size(), maxInAFolder))) {
            const QString path = folder + u'/' + name;
            taskFiles.all.append(readTaskFile(*found, path, kind, known.value(path)));
        }
    }
    return taskFiles;
}

QString textOfTaskFile(const QString &path, qint64 maxBytes)
{
    QFile file(path);
    QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read(maxBytes) : QByteArray();
    // Half a character would make UTF-8 look like a code page. UTF-16 has zeros, and is cut at an even place.
    while (!file.atEnd() && !bytes.isEmpty() && static_cast<uchar>(bytes.back()) >= 0x80 &&
           !bytes.contains('\0'))
        bytes.chop(1);
    return decodeText(bytes);
}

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
