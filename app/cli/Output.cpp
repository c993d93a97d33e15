#include "app/cli/Output.h"

#include "base/Clock.h"
#include "libs/qr/TerminalQr.h"
#include "platform/Console.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cr::cli {
namespace {

/// Names, titles and commands come from devices and agents.
QString text(const QJsonValue &value)
{
    return console::plain(value.toVariant().toString());
}

QString localTime(const QJsonValue &isoTime, const QString &format = "yyyy-MM-dd hh:mm")
{
    return fromIsoTime(isoTime.toString()).toLocalTime().toString(format);
}

QString formatChat(const QJsonValue &chat)
{
    const QString title = text(chat["title"]);
    const QString detail = text(chat["health"]["detail"]);
    return QString("  %1 / %2: %3%4")
        .arg(text(chat["project"]), title.isEmpty() ? QString("Untitled chat") : title,
             text(chat["status"]).replace(u'_', u' '), detail.isEmpty() ? QString() : " (" + detail + ")");
}

QString formatEvent(const QJsonValue &event)
{
    constexpr qsizetype maxDetailLength = 60;
    const QString detail = text(event["detail"]);
    const QString shortened = detail.size() > maxDetailLength ? detail.left(maxDetailLength) + "..." : detail;
    return QString("  %1  %2: %3%4, %5")
        .arg(localTime(event["at"]), text(event["actor"]), text(event["kind"]),
             detail.isEmpty() ? QString() : " (" + shortened + ")", text(event["result"]));
}

} // namespace

QString formatJson(const QJsonValue &answer)
{
    const QJsonDocument json =
        answer.isArray() ? QJsonDocument(answer.toArray()) : QJsonDocument(answer.toObject());
    return QString::fromUtf8(json.toJson(QJsonDocument::Compact));
}

QString formatPairing(const QJsonValue &pairing)
{
    const QString url = pairing["url"].toString();
    return qr::toTerminalText(url, console::isTerminal()) +
           QString("\nScan this with your phone, or open %1\n"
                   "The code %2 works once, until %3. For another, run: cursor-remote-cli pair")
               .arg(url, pairing["code"].toString(), localTime(pairing["expiresAt"], "hh:mm"));
}

QString formatDevices(const QJsonValue &devices)
{
    if (devices.toArray().isEmpty())
        return "No device is paired. To pair one, run: cursor-remote-cli pair";
    QStringList lines{"ID            LAST SEEN         NAME"};
    for (const QJsonValue device : devices.toArray())
        lines.append(QString("%1  %2  %3")
                         .arg(text(device["id"]), localTime(device["lastSeen"]), text(device["name"])));
    return lines.join(u'\n');
}

QString formatInvitation(const QJsonValue &invitation)
{
    if (!console::isTerminal())
        return invitation["token"].toString();
    const QString url = invitation["url"].toString();
    const QString links = qr::toTerminalText(url, true) +
                          QString("\nScan this with your phone. For a group with topics, open %1\n")
                              .arg(invitation["groupUrl"].toString());
    return (url.isEmpty() ? QString() : links) +
           QString("To register by hand, send the bot: /register %1\nThe token works once, until %2.")
               .arg(invitation["token"].toString(), localTime(invitation["expiresAt"], "hh:mm"));
}

QString formatTelegramUsers(const QJsonValue &users)
{
    constexpr int idWidth = 18;
    if (users.toArray().isEmpty())
        return "Nobody is registered. To register, run: cursor-remote-cli telegram-token";
    QStringList lines{QString("ID").leftJustified(idWidth) + "NAME"};
    for (const QJsonValue user : users.toArray())
        lines.append(text(user["id"]).leftJustified(idWidth) + text(user["name"]));
    return lines.join(u'\n');
}

QString formatChecks(const QJsonValue &checks)
{
    constexpr int stateWidth = 13;
    QStringList lines;
    for (const QJsonValue check : checks.toArray()) {
        const QString reason = text(check["reason"]);
        lines.append(text(check["state"]).leftJustified(stateWidth) + text(check["name"]) +
                     (reason.isEmpty() ? QString() : ": " + reason));
        if (const QString fix = text(check["fix"]); !fix.isEmpty())
            lines.append(QString(stateWidth, u' ') + fix);
    }
    return lines.join(u'\n');
}

QString formatAlerts(const QJsonValue &alerts)
{
    const QString topicUrl = alerts["ntfyUrl"].toString();
    return formatChecks(alerts["checks"]) +
           (topicUrl.isEmpty() ? QString()
                               : "\nIn the ntfy app, subscribe to this, and keep it secret: " + topicUrl);
}

QString formatHitsOrRuns(const QJsonValue &items)
{
    constexpr int statusWidth = 13;
    QStringList lines;
    for (const QJsonValue item : items.toArray()) {
        if (item["path"].isString())
            lines.append(text(item["path"]) +
                         QString(":%1-%2\n").arg(item["start_line"].toInt()).arg(item["end_line"].toInt()) +
                         item["excerpt"].toString() + u'\n');
        else
            lines.append(text(item["id"]) + "  " + text(item["status"]).leftJustified(statusWidth) +
                         text(item["title"]));
    }
    return lines.isEmpty() ? QString("There are none.") : lines.join(u'\n');
}

QString formatStatus(const QJsonValue &status)
{
    QStringList lines{
        QString("CursorRemote %1 is running at %2 (process %3).")
            .arg(text(status["version"]), text(status["url"]), text(status["pid"])),
        "Data:     " + text(status["dataDir"]),
        QString("Devices:  %1 paired, %2 connected").arg(text(status["devices"]), text(status["clients"])),
        QString("Waiting:  %1 in the inbox, %2 in the outbox")
            .arg(text(status["inbox"]), text(status["outbox"])),
        "Cursor:   " + (status["connected"].toBool()
                            ? QString("connected, %1 window(s)").arg(status["windows"].toArray().size())
                            : "not connected. " + text(status["health"]["detail"])),
    };
    for (const QJsonValue chat : status["chats"].toArray())
        lines.append(formatChat(chat));
    const QJsonArray events = status["recentEvents"].toArray();
    if (!events.isEmpty())
        lines.append("Recent activity:");
    for (const QJsonValue event : events)
        lines.append(formatEvent(event));
    return lines.join(u'\n');
}

} // namespace cr::cli
