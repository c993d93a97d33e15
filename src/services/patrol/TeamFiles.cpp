#include "services/patrol/TeamFiles.h"

#include "base/InThread.h"
#include "model/RoleTitle.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>

namespace cr::patrol {
namespace {

constexpr qsizetype maxTaskTextLength = 20'000;

/// Where a team's files are. Unlike the team, it can be used on another thread.
struct TeamFolder {
    QString project;
    QString root;

    explicit TeamFolder(const Team &team)
        : project(team.storedState.folder), root(team.context.settings.patrolRoot)
    {
    }
    QString pathOf(const QString &pathFromRoot) const { return root + u'/' + pathFromRoot; }
};

/// What is missing of it is made, unless a link on the way leads out of the project.
Result<QString> madeFolder(const TeamFolder &team, const QString &name)
{
    QString made;
    for (const QString &part : team.pathOf(name).split(u'/', Qt::SkipEmptyParts)) {
        made += made.isEmpty() ? part : u'/' + part;
        QDir(team.project).mkdir(made);
        if (auto inside = rootIn(team.project, made); !inside)
            return inside;
    }
    return QString(team.project + u'/' + made);
}

/// A file of that name that is there already is an error only if it `mustBeNew`.
Result<QString> writeNew(const TeamFolder &team, const QString &path, const QString &text, bool mustBeNew)
{
    const auto folder = madeFolder(team, path.section(u'/', 0, -2));
    if (!folder)
        return folder.error();
    QFile file(*folder + u'/' + path.section(u'/', -1));
    if (!mustBeNew && file.exists())
        return path;
    const QByteArray bytes = text.toUtf8();
    if (file.open(QIODevice::NewOnly) && file.write(bytes) == bytes.size() && file.flush())
        return path;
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

/// Archives may be in subfolders.
int highestNumberOn(const QString &day, const TeamFolder &team)
{
    int number = 0;
    for (QDirIterator files(team.project + u'/' + team.pathOf({}), {"*TASK-" + day + u'*'}, QDir::Files,
                            QDirIterator::Subdirectories);
         files.hasNext();)
        number = std::max(number, dayAndNumberOf(files.nextFileInfo().fileName()).second);
    return number;
}

QString textOf(const NewTask &task, const QString &id, const Team &team)
{
    return QString("---\ntask_id: %1\nsender: ADMIN\nrecipient: %2\ncreated_at: %3\npriority: %4\ntype: "
                   "task\n---\n\n%5\n")
               .arg(id, task.recipient, team.now().toString(Qt::ISODate), task.priority,
                    task.text.trimmed()) +
           (task.about.isEmpty() ? QString() : "\nThis is about `" + team.pathOf(task.about) + "`.\n");
}

} // namespace

void writeTask(Team &team, const NewTask &task, QObject *context, const Done &done)
{
    const QString priority = task.priority.isEmpty() ? QString("P1") : task.priority.toUpper();
    const auto title = RoleTitle::of("1-" + task.recipient);
    Result<> checked = checkText(task.text);
    if (checked && (!title || !QStringList{"P0", "P1", "P2"}.contains(priority)))
        checked = Error{code::badRequest,
                        "A task needs a role of the team as its recipient, and the priority P0, P1 or P2."};
    if (!checked) {
        done(checked.error());
        return;
    }

    // If the clock has been set back, the highest id's day goes on.
    const QString day = std::max(dayAndNumberOf(team.storedState.highestTaskId).first,
                                 team.now().toLocalTime().toString("yyyyMMdd"));
    const auto write = [&team, context, done, day,
                        valid = NewTask{title->name, task.text, priority, task.about}](int highestOnDisk) {
        const auto [lastDay, last] =
            std::max(dayAndNumberOf(team.storedState.highestTaskId), {day, highestOnDisk});
        const QString id = "TASK-" + lastDay + u'-' + QString::number(last + 1).rightJustified(3, u'0');
        team.storedState.highestTaskId = id;
        if (const Result<> saved = team.save(); !saved)
            done(saved.error());
        else
            runInThread(context,
                        std::bind_front(writeNew, TeamFolder(team),
                                        QString("tasks/%1-ADMIN-to-%2.md").arg(id, valid.recipient),
                                        textOf(valid, id, team), true),
                        done);
    };
    runInThread(context, std::bind_front(highestNumberOn, day, TeamFolder(team)), write);
}

void writeReport(const Team &team, const TaskFile &task, const QString &text, QObject *context,
                 const Done &done)
{
    const QString path = QString("reports/%1-ADMIN-to-%2.md").arg(task.id, task.sender);
    const QString report =
        QString("---\ntask_id: %1\nreporter: ADMIN\nreported_at: %2\nstatus: completed\n---\n\n%3\n")
            .arg(task.id, team.now().toString(Qt::ISODate), text.trimmed());
    if (const Result<> checked = checkText(text); !checked)
        done(checked.error());
    else
        runInThread(context, std::bind_front(writeNew, TeamFolder(team), path, report, true), done);
}

void writeTeam(const Team &team, const TeamPreset &preset, QObject *context, const Done &done)
{
    const auto write = [folder = TeamFolder(team), present = team.taskFiles, preset]() -> Result<QString> {
        for (const QString &name : QStringList{"tasks", "reports", "issues", "log", "shared"}) {
            if (const auto made = madeFolder(folder, name); !made)
                return made.error();
        }
        for (const TeamPreset::Role &role : preset.roles) {
            if (!present.roleFileOf(role.code).isEmpty())
                continue;
            if (auto written = writeNew(folder, "roles/" + role.code + ".md",
                                        roleFileFor(preset, role, folder.root), false);
                !written)
                return written;
        }
        return writeNew(folder, "codeflow.json", teamFileFor(preset), false);
    };
    runInThread(context, write, done);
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
