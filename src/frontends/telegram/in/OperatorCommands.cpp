#include "frontends/telegram/in/OperatorCommands.h"

#include "frontends/telegram/in/CommandSubmitter.h"
#include "frontends/telegram/text/Render.h"
#include "services/operators/Drive.h"

#include <QPointer>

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
    if (update.text.isEmpty() || update.picture)
        m_replies.send(update, {"Put the task after the command, without a picture: " +
                                Text::code("/tangent research rate limiting")});
    else
        carryOut(update, {.action = "spawn", .task = update.text, .chatId = chatId});
}

void OperatorCommands::direct(const Update &update)
{
    QStringList names = update.text.simplified().split(u' ', Qt::SkipEmptyParts);
    const bool merges = update.command == "merge";
    if (merges && names.size() == 3 && names[1].compare("into", Qt::CaseInsensitive) == 0)
        names.removeAt(1);
    if (names.size() == (merges ? 2 : 1))
        carryOut(update, {update.command, names[0], names.value(1)});
    else
        m_replies.send(update, {"Name the operator: " +
                                Text::code(u'/' + update.command +
                                           (merges ? QString(" beta into alpha") : QString(" beta"))) +
                                ". /operators lists them."});
}

void OperatorCommands::carryOut(const Update &update, Direction direction)
{
    const Command sender = commandFrom(update, {}, {});
    direction.id = QString("telegram/%1/%2").arg(m_context.bot.id).arg(update.id);
    m_context.drive.operators.carryOut(
        direction, {sender.actor, sender.actorId},
        [self = QPointer(this), update](const Result<Directed> &result) {
            if (!self || !self->m_context.users.allows(update.from.id))
                return;
            if (!result) {
                self->m_replies.fail(update, result.error().message);
                return;
            }
            const bool chooses = update.command == "switch" && update.at.isPrivate();
            if (chooses)
                self->m_targets.choose(update.at.chat, result->subject.chatId);
            self->m_replies.send(update,
                                 {Text(result->message) + (chooses ? " Your messages now go to it." : "")},
                                 result->subject.isLive() ? result->subject.chatId : QString());
        });
}

} // namespace cr::telegram
