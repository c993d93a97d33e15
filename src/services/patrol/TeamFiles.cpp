#include "services/patrol/TeamFiles.h"

#include "base/Logging.h"
#include "model/RoleTitle.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>

namespace cr::patrol {
namespace {

constexpr qsizetype maxTaskTextLength = 20'000;
constexpr qsizetype maxOrdersKept = 50;

/// What is missing of it is made, unless a link on the way leads out of the project.
Result<QString> madeFolder(const Team &team, const QString &name)
{
    QString made;
    for (const QString &part : team.pathOf(name).split(u'/', Qt::SkipEmptyParts)) {
        made += made.isEmpty() ? part : u'/' + part;
        QDir(team.storedState.folder).mkdir(made);
        if (auto inside = rootIn(team.storedState.folder, made); !inside)
            return inside;
    }
    return QString(team.storedState.folder + u'/' + made);
}

/// A file of that name that is there already is an error only if it `mustBeNew`.
Result<> writeNew(const Team &team, const QString &path, const QString &text, bool mustBeNew)
{
    const auto folder = madeFolder(team, path.section(u'/', 0, -2));
    if (!folder)
        return folder.error();
    QFile file(*folder + u'/' + path.section(u'/', -1));
    if (!mustBeNew && file.exists())
        return {};
    const QByteArray bytes = text.toUtf8();
    if (file.open(QIODevice::NewOnly) && file.write(bytes) == bytes.size() && file.flush())
        return {};
    if (file.isOpen())
        file.remove();
    return Error{
        code::unavailable,
        QString("%1 cannot be written. Check its folder's permissions, and that the disk has free space.")
            .arg(team.pathOf(path))};
}

Result<> checkText(const QString &text)
{
    if (text.trimmed().isEmpty() || text.size() > maxTaskTextLength)
        return Error{code::badRequest, "The text must have 1 to 20,000 characters."};
    return {};
}

std::pair<QString, int> dayAndNumberOf(const QString &name)
{
    static const QRegularExpression id("TASK-([0-9]{8})-([0-9]{3,6})",
                                       QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = id.match(name);
    return {match.captured(1), match.captured(2).toInt()};
}

/// If the clock has been set back, the highest id's day goes on. Archives may be in subfolders.
QString nextTaskId(const Team &team)
{
    auto [day, number] = std::max(dayAndNumberOf(team.storedState.highestTaskId),
                                  {team.now().toLocalTime().toString("yyyyMMdd"), 0});
    for (QDirIterator files(team.storedState.folder + u'/' + team.pathOf({}), {"*TASK-" + day + u'*'},
                            QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();)
        number = std::max(number, dayAndNumberOf(files.nextFileInfo().fileName()).second);
    return "TASK-" + day + u'-' + QString::number(number + 1).rightJustified(3, u'0');
}

} // namespace

Result<QString> writeTask(Team &team, const NewTask &task)
{
    StoredTeamState &storedState = team.storedState;
    if (storedState.orderedTasks.contains(task.orderId))
        return storedState.orderedTasks[task.orderId];
    const QString priority = task.priority.isEmpty() ? QString("P1") : task.priority.toUpper();
    const auto title = RoleTitle::of("1-" + task.recipient);
    if (const Result<> checked = checkText(task.text); !checked)
        return checked.error();
    if (!title || !QStringList{"P0", "P1", "P2"}.contains(priority))
        return Error{code::badRequest,
                     "A task needs a role of the team as its recipient, and the priority P0, P1 or P2."};

    const QString id = nextTaskId(team);
    const QString path = QString("tasks/%1-ADMIN-to-%2.md").arg(id, title->name);
    const QString text =
        QString("---\ntask_id: %1\nsender: ADMIN\nrecipient: %2\ncreated_at: %3\npriority: %4\ntype: "
                "task\n---\n\n%5\n")
            .arg(id, title->name, team.now().toString(Qt::ISODate), priority, task.text.trimmed()) +
        (task.about.isEmpty() ? QString() : "\nThis is about `" + team.pathOf(task.about) + "`.\n");
    storedState.highestTaskId = id;
    Result<> written = team.save();
    if (written)
        written = writeNew(team, path, text, true);
    if (!written)
        return written.error();
    if (storedState.orderedTasks.size() >= maxOrdersKept)
        storedState.orderedTasks.erase(
            std::min_element(storedState.orderedTasks.begin(), storedState.orderedTasks.end()));
    if (!task.orderId.isEmpty())
        storedState.orderedTasks.insert(task.orderId, path);
    warnIfFailed(team.save());
    return path;
}

Result<> writeReport(const Team &team, const TaskFile &task, const QString &text)
{
    if (auto checked = checkText(text); !checked)
        return checked;
    return writeNew(
        team, QString("reports/%1-ADMIN-to-%2.md").arg(task.id, task.sender),
        QString("---\ntask_id: %1\nreporter: ADMIN\nreported_at: %2\nstatus: completed\n---\n\n%3\n")
            .arg(task.id, team.now().toString(Qt::ISODate), text.trimmed()),
        true);
}

Result<> writeTeam(const Team &team, const TeamPreset &preset)
{
    for (const QString &name : QStringList{"tasks", "reports", "issues", "log", "shared"}) {
        if (const auto made = madeFolder(team, name); !made)
            return made.error();
    }
    for (const TeamPreset::Role &role : preset.roles) {
        if (!team.taskFiles.roleFileOf(role.code).isEmpty())
            continue;
        if (auto written = writeNew(team, "roles/" + role.code + ".md",
                                    roleFileFor(preset, role, team.context.settings.patrolRoot), false);
            !written)
            return written;
    }
    return writeNew(team, "codeflow.json", teamFileFor(preset), false);
}

void noteTaskIds(StoredTeamState &storedState, const TaskFiles &taskFiles, const QDate &today)
{
    // An agent may have the date wrong, and a day to come must not drag ours along.
    const QString prefix = "TASK-" + today.toString("yyyyMMdd");
    for (const TaskFile &taskFile : taskFiles.all) {
        if (taskFile.id.startsWith(prefix) &&
            dayAndNumberOf(taskFile.id) > dayAndNumberOf(storedState.highestTaskId))
            storedState.highestTaskId = taskFile.id;
    }
}

} // namespace cr::patrol
