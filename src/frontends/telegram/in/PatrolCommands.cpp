#include "frontends/telegram/in/PatrolCommands.h"

#include "frontends/telegram/text/Render.h"
#include "services/patrol/Patrol.h"

namespace cr::telegram {
namespace {

Text standingOf(const QJsonValue &team)
{
    const QString state = !team["isOn"].toBool()        ? QString("off")
                          : team["isDegraded"].toBool() ? QString("on, degraded: by OCR")
                                                        : QString("on");
    QList<Text> lines{Text::bold(team["project"].toString()) + " · patrol is " + state};
    for (const QJsonValue check : team["checks"].toArray()) {
        if (check["state"] != "works")
            lines.append(
                Text(QString("⚠ " + check["reason"].toString() + u' ' + check["fix"].toString()).trimmed()));
    }
    return joined(lines, "\n");
}

Text taskLine(const QJsonValue &task)
{
    constexpr qsizetype maxWordsLength = 100;
    const QString parties = task["sender"].toString() + " → " + task["recipient"].toString();
    return joined(
        {Text::bold(task["state"].toString()) + " · " + Text::code(task["id"].toString()) + " · " + parties,
         Text(cutTo(task["title"].toString(), maxWordsLength)),
         Text::italic(cutTo(task["detail"].toString(), 2 * maxWordsLength)),
         Text::bold(cutTo(task["verdict"].toString(), 2 * maxWordsLength))},
        "\n");
}

} // namespace

void PatrolCommands::patrol(const Update &update)
{
    const QString wish = update.text.simplified().section(u' ', 0, 0).toLower();
    if (wish != "on" && wish != "off") {
        QList<Text> parts;
        for (const QJsonValue team : m_context.patrol.teams())
            parts.append(standingOf(team));
        parts.append("Switch it with " + Text::code("/patrol on") + " or " + Text::code("/patrol off") +
                     ", and add the project's name if there are several.");
        m_replies.send(update, {joined(parts, "\n\n")});
        return;
    }
    const auto team = teamFor(update, update.text.simplified().section(u' ', 1));
    if (!team) {
        m_replies.fail(update, team.error().message);
        return;
    }
    const QJsonObject arguments{{"teamId", (*team)["id"]}, {"enabled", wish == "on"}};
    m_submitter.submit(update, "POST /api/patrol", {}, arguments,
                       [this, update, team = *team](const Outcome &outcome) {
                           QJsonValue now = QJsonObject{{"project", team["project"]}};
                           for (const QJsonValue listed : m_context.patrol.teams())
                               now = listed["id"] == team["id"] ? listed : now;
                           if (outcome.ok)
                               m_replies.send(update, {standingOf(now)});
                           else
                               m_replies.fail(update, outcome.message);
                       });
}

void PatrolCommands::tasks(const Update &update)
{
    constexpr qsizetype maxShown = 12;
    QList<Text> parts;
    for (const QJsonValue team : m_context.patrol.teams()) {
        if (!team["isOn"].toBool())
            continue;
        const QJsonArray listed = team["tasks"].toArray();
        parts.append(standingOf(team));
        for (qsizetype at = 0; at < std::min(listed.size(), maxShown); ++at)
            parts.append(taskLine(listed[at]));
        if (const qsizetype others = team["counters"]["tasks"].toInt() - maxShown;
            listed.isEmpty() || others > 0)
            parts.append(Text(listed.isEmpty() ? QString("There are no tasks.")
                                               : QString("And %1 more.").arg(others)));
        for (const QJsonValue file : team["otherFiles"].toArray()) {
            if (!file["problem"].toString().isEmpty() && parts.size() < 2 * maxShown)
                parts.append("⚠ " + Text::code(file["path"].toString()) + "\n" + file["problem"].toString());
        }
    }
    m_replies.send(update, {parts.isEmpty() ? "Patrol is off. Switch it on with " + Text::code("/patrol on")
                                            : joined(parts, "\n\n")});
}

/// The one named, else that of the message's chat, else the only one.
Result<QJsonObject> PatrolCommands::teamFor(const Update &update, const QString &project) const
{
    const auto chatId = m_targets.chatFor(update);
    const Chat *chat = chatId ? m_context.hub.roster.chat(*chatId) : nullptr;
    const auto isChats = [chat](const QJsonValue &team) {
        return chat->windowId.isEmpty() ? team["id"] == projectKeyOf(chat->folder)
                                        : team["windowId"] == chat->windowId;
    };
    QList<QJsonObject> fitting;
    for (const QJsonValue team : m_context.patrol.teams()) {
        if (project.isEmpty() ? !chat || isChats(team)
                              : team["project"].toString().compare(project, Qt::CaseInsensitive) == 0)
            fitting.append(team.toObject());
    }
    if (fitting.size() == 1)
        return fitting.first();
    return Error{code::unknownWindow,
                 "That does not name one project with a folder, so nothing was done. /patrol lists them."};
}

} // namespace cr::telegram
