#include "services/alerts/routes/PushMessage.h"
#include "model/json/Json.h"

#include <QJsonArray>

#include <algorithm>

namespace cr {
namespace {

constexpr qsizetype maxCommandShownLength = 300;
constexpr int declarativePush = 8030;

/// Only the no: a locked phone shows the buttons too, so a yes needs the page.
QJsonArray buttonsOf(const Request &request)
{
    if (std::ranges::count(request.actions, Action::Type::Reject, &Action::type) != 1)
        return {};
    Action refusal = *std::ranges::find(request.actions, Action::Type::Reject, &Action::type);
    refusal.label.truncate(30);
    return toJsonArray(QList{refusal});
}

} // namespace

QJsonObject pushMessageFor(const Alert &alert, const Subscription &subscription, bool showsCommands)
{
    QJsonObject message = toJson(alert);
    message.insert("body", showsCommands ? commandLine(alert.body(), maxCommandShownLength) : alert.reason);
    if (showsCommands && alert.request && !alert.command().isEmpty()) {
        const Request &request = *alert.request;
        message.insert("actions", buttonsOf(request));
        QStringList lines{alert.reason + ": " + commandLine(request.command, maxCommandShownLength),
                          commandLine(request.risk.value_or(Risk()).reason, maxCommandShownLength / 2),
                          commandLine(request.warning, maxCommandShownLength / 2)};
        lines.removeAll(QString());
        message.insert("body", lines.join(u'\n'));
    }
    // From iOS 18.4 the system shows and opens this form itself, which is more dependable than a service
    // worker.
    if (subscription.isAtApple()) {
        const QString address = subscription.origin.toString(QUrl::FullyEncoded) + u'/' + alert.link();
        const QJsonObject data{{"chatId", alert.chatId}, {"requestId", message["requestId"]}};
        message.insert("notification", QJsonObject{{"title", message["title"]},
                                                   {"body", message["body"]},
                                                   {"navigate", address},
                                                   {"data", data}});
        message.insert("web_push", declarativePush);
    }
    return message;
}

QJsonObject pushWithdrawal(const QString &alertId)
{
    return {{"id", alertId}, {"kind", "withdrawal"}};
}

} // namespace cr
