#include "frontends/telegram/in/OperatorCommands.h"

#include "frontends/telegram/in/Prompt.h"
#include "frontends/telegram/text/Render.h"
#include "services/operators/Drive.h"

namespace cr::telegram {

void OperatorCommands::list(const Update &update)
{
    constexpr qsizetype maxTaskLength = 100;
    const Drive &drive = m_context.drive;
    QList<Text> lines;
    for (const Operator &one : drive.registry.live()) {
        const QStringList facts{one.project.name, operatorStateNames().at(static_cast<int>(one.state)),
                                drive.context.presets.presetOf(one.chatId)};
        lines.append(joined({Text::bold(one.name) + " · " + facts.join(" · "),
                             Text::italic(cutTo(one.task.simplified(), maxTaskLength))},
                            "\n"));
    }
    m_replies.send(update, {lines.isEmpty() ? "There are no operators. Start one with " +
                                                  Text::code("/tangent research rate limiting")
                                            : joined(lines, "\n")});
}

void OperatorCommands::spawn(const Update &update, const QString &chatId)
{
    const Prompt task = promptOf(update);
    if (task.text.isEmpty() || !task.pictures.isEmpty())
        m_replies.send(update, {"Put the task after the command, without a picture: " +
                                Text::code("/tangent research rate limiting")});
    else
        carryOut(update, {{"action", "spawn"}, {"task", task.text}, {"chatId", chatId}});
}

void OperatorCommands::direct(const Update &update)
{
    QStringList names = update.text.simplified().split(u' ', Qt::SkipEmptyParts);
    const bool merges = update.command == "merge";
    if (merges && names.size() == 3 && names[1].compare("into", Qt::CaseInsensitive) == 0)
        names.removeAt(1);
    if (names.size() == (merges ? 2 : 1))
        carryOut(update, {{"action", update.command}, {"name", names[0]}, {"target", names.value(1)}});
    else
        m_replies.send(update, {"Name the operator: " +
                                Text::code(u'/' + update.command +
                                           (merges ? QString(" beta into alpha") : QString(" beta"))) +
                                ". /operators lists them."});
}

void OperatorCommands::carryOut(const Update &update, const QJsonObject &arguments)
{
    m_submitter.submit(
        update, "POST /api/operators", {}, arguments, [this, update](const ops::Response &response) {
            if (!m_context.users.allows(update.from.id))
                return;
            if (!response.ok) {
                m_replies.fail(update, response.message);
                return;
            }
            const Operator subject = m_context.drive.registry.byId(response.data["operator"]["id"].toString())
                                         .value_or(Operator());
            const bool chooses = update.command == "switch" && update.at.isPrivate();
            if (chooses)
                m_targets.choose(update.at.chat, subject.chatId);
            m_replies.send(
                update,
                {Text(response.data["message"].toString()) + (chooses ? " Your messages now go to it." : "")},
                subject.isLive() ? subject.chatId : QString());
        });
}

} // namespace cr::telegram
