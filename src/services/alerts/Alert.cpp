#include "services/alerts/Alert.h"

#include "base/Masking.h"
#include "base/Random.h"
#include "hub/Roster.h"
#include "libs/text/Ellipsis.h"
#include "libs/text/Invisibles.h"
#include "model/ChatStatus.h"

#include <QUrl>

namespace cr {
namespace {

constexpr qsizetype maxSubjectLength = 100;

QString reasonFor(Request::Kind kind)
{
    switch (kind) {
    case Request::Kind::Command:
        return Alert::tr("Wants to run a command");
    case Request::Kind::Approval:
        return Alert::tr("Asks for approval");
    case Request::Kind::Question:
    case Request::Kind::Decision:
        return Alert::tr("Has a question");
    case Request::Kind::Failure:
        return Alert::tr("Stopped with an error");
    case Request::Kind::Prompt:
        return Alert::tr("A prompt needs your decision");
    default:
        return Alert::tr("Needs you in Cursor");
    }
}

QString pathPart(const QString &text)
{
    return u'/' + QString::fromLatin1(QUrl::toPercentEncoding(text));
}

} // namespace

QString Alert::link() const
{
    if (request)
        return "#/inbox" + pathPart(chatId) +
               (request->kind == Request::Kind::Attention ? QString() : pathPart(request->id));
    if (kind == Kind::Message)
        return "#/activity";
    return kind == Kind::Finished || kind == Kind::Failed ? "#/chat" + pathPart(chatId) : QString("#/inbox");
}

QString Alert::command() const
{
    // In other kinds the field is what the handles are bound to, such as a question's options.
    const bool hasOne =
        request && (request->kind == Request::Kind::Command || request->kind == Request::Kind::Attention);
    return hasOne ? request->command : QString();
}

QString nameOfChat(const Chat *chat, const QString &separator)
{
    if (!chat)
        return Alert::tr("A closed chat");
    const QString title = maskSecrets(titleOf(*chat));
    return chat->project.isEmpty() ? title : chat->project + separator + title;
}

QString finishOf(const Chat *chat)
{
    // The built-in agent's last line starts with its verdict.
    return Alert::tr("Finished") + (chat && chat->can(Ability::VerifiesItself)
                                        ? ": " + chat->lastLine.section(u':', 0, 0)
                                        : QString());
}

Alert alertAbout(const Chat *chat, Alert::Kind kind, const QString &reason)
{
    return {.id = randomToken(12),
            .kind = kind,
            .chatId = chat ? chat->id : QString(),
            .project = chat ? chat->project : QString(),
            .subject = cutAt(nameOfChat(chat).simplified(), maxSubjectLength),
            .reason = reason};
}

Alert alertFor(const Request &request, const Roster &roster)
{
    const auto kind = request.kind == Request::Kind::Failure ? Alert::Kind::Failed : Alert::Kind::NeedsYou;
    const bool runsAtDesk = request.kind == Request::Kind::Attention && !request.command.isEmpty();
    QString reason = reasonFor(runsAtDesk ? Request::Kind::Command : request.kind);
    if (request.risk.value_or(Risk()).level >= Risk::Level::Ask)
        reason = request.isBlocked() ? Alert::tr("Wants to run a blocked command")
                                     : Alert::tr("Wants to run a risky command");
    if (runsAtDesk)
        reason = Alert::tr("%1, and needs you in Cursor").arg(reason);
    if (!request.diff.isEmpty())
        reason = Alert::tr("Wants to change files");
    if (!request.output.isEmpty())
        reason = Alert::tr("Failed its check");
    Alert alert = alertAbout(roster.chat(request.chatId), kind, reason);
    alert.id = request.id;
    alert.chatId = request.chatId;
    alert.request = request;
    return alert;
}

bool isStandIn(const Request &request, const Roster &roster)
{
    const Chat *chat = roster.chat(request.chatId);
    return request.kind == Request::Kind::Attention && request.command.isEmpty() &&
           (!chat || chat->can(Ability::Reveal));
}

bool isReadyToTell(const Request &request, const Roster &roster)
{
    return request.kind == Request::Kind::Attention ? !isStandIn(request, roster) : request.isReadyToAnswer();
}

QString commandLine(const QString &command, qsizetype maxLength)
{
    return cutAt(withInvisiblesShown(cutAt(maskSecrets(command), maxLength), U"\n\t"), maxLength);
}

QJsonObject toJson(const Alert &alert)
{
    static const QStringList kinds{"needs_you", "finished", "failed", "lost_cursor", "test", "message"};
    return {{"id", alert.id},         {"kind", kinds.at(static_cast<int>(alert.kind))},
            {"chatId", alert.chatId}, {"requestId", alert.request ? alert.request->id : QString()},
            {"title", alert.subject}, {"body", maskSecrets(alert.body())},
            {"link", alert.link()},   {"isReminder", alert.isReminder}};
}

} // namespace cr
