#include "services/alerts/routes/PushMessage.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>

namespace cr {
namespace {

constexpr qsizetype maxCommandShownLength = 300;
constexpr int declarativePush = 8030;

/// Android may show the buttons under a single line, which it cuts without telling us, and it joins spaces.
bool fitsWhole(const QString &command)
{
    static const QRegularExpression shortAndPlain(R"(\A(?=.{1,30}\z)[!-~]+( [!-~]+)*\z)");
    return command.contains(shortAndPlain);
}

/// The one yes and the one no, or nothing.
QJsonArray buttonsOf(const Request &request)
{
    QJsonArray buttons;
    for (const auto type : {Action::Type::Approve, Action::Type::Reject}) {
        if (std::ranges::count(request.actions, type, &Action::type) != 1)
            return {};
        const Action &action = *std::ranges::find(request.actions, type, &Action::type);
        buttons.append(
            QJsonObject{{"type", type == Action::Type::Approve ? QString("approve") : QString("reject")},
                        {"label", action.label.left(30)},
                        {"selectorPath", action.handle}});
    }
    return buttons;
}

} // namespace

QJsonObject pushMessageFor(const Alert &alert, const Subscription &subscription, bool showsCommands)
{
    QJsonObject message = toJson(alert);
    message.insert("body", showsCommands ? commandLine(alert.body(), maxCommandShownLength) : alert.reason);
    if (showsCommands && alert.request && !alert.command().isEmpty()) {
        const Request &request = *alert.request;
        // A system may cut what follows the first line, so a warning sends the user to the page.
        const bool isWhole = fitsWhole(request.command) && request.warning.isEmpty() &&
                             request.risk.value_or(Risk()).level < Risk::Level::Ask;
        const QJsonArray buttons = isWhole ? buttonsOf(request) : QJsonArray();
        message.insert("actions", buttons);
        const QString line = buttons.isEmpty()
                                 ? alert.reason + ": " + commandLine(request.command, maxCommandShownLength)
                                 : Alert::tr("Run? %1").arg(request.command);
        QStringList lines{line, commandLine(request.risk.value_or(Risk()).reason, maxCommandShownLength / 2),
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
