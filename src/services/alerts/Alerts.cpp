#include "services/alerts/Alerts.h"

#include "hub/Hub.h"
#include "services/alerts/FinishWatch.h"
#include "services/alerts/Muting.h"
#include "storage/KeyValueStore.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace cr {
namespace {
constexpr char rememberedAs[] = "alerts";
}

Alerts::Alerts(const Hub &hub, const FinishWatch &finishes, Database &database, const SettingsStore &settings,
               const AlertTiming &timing)
    : m_hub(hub), m_database(database), m_settings(settings.current()), m_timing(timing),
      m_needs(hub, timing), m_losses(hub.roster, timing.loss)
{
    connect(&m_needs, &NeedWatch::began, this, [this](const QStringList &needIds) {
        for (const QString &needId : needIds)
            m_standing.append({needId});
        tellOfNeeds();
    });
    connect(&m_needs, &NeedWatch::ended, this, &Alerts::withdraw);
    connect(&finishes, &FinishWatch::finished, this, &Alerts::tellOfFinish);
    connect(&finishes, &FinishWatch::endedUnseen, this, &Alerts::tellOfUnseenEnd);
    connect(&m_losses, &LossWatch::lost, this, &Alerts::tellOfLoss);
    connect(&m_losses, &LossWatch::found, this, &Alerts::withdraw);
    m_tick.setSingleShot(true);
    m_tick.setInterval(timing.tick);
    connect(&m_tick, &QTimer::timeout, this, &Alerts::tellOfNeeds);
    restore();
}

bool Alerts::isSilenced(const QString &chatId) const
{
    const Chat *chat = m_hub.roster.chat(chatId);
    return silences(chat ? chat->project : QString());
}

void Alerts::raiseMessage(const QString &chatId, const QString &project, const QString &reason,
                          const QString &words)
{
    const Chat *chat = m_hub.roster.chat(chatId);
    Alert alert = alertAbout(chat, Alert::Kind::Message, reason);
    if (!chat)
        alert.subject = alert.project = project;
    alert.words = words;
    raise({alert});
}

void Alerts::raiseTest()
{
    Alert alert =
        alertAbout(nullptr, Alert::Kind::Test,
                   silences({}) ? tr("This is a test. Quiet hours are on, so real alerts are not sent now.")
                                : tr("This is a test. Real alerts come the same way."));
    alert.subject = "CursorRemote";
    raise({alert});
}

void Alerts::noteSighting(const QString &alertId, const QString &deviceId, bool isPhone)
{
    if (const auto sightings = m_sightings.find(alertId); sightings != m_sightings.end()) {
        sightings->deviceIds.insert(deviceId);
        sightings->isOnAPhone = sightings->isOnAPhone || isPhone;
    }
}

/// Also those that were silenced until now, and those that are due their reminder.
void Alerts::tellOfNeeds()
{
    const QDateTime now = m_timing.clock();
    const std::chrono::seconds timeout = m_settings.remindAfter;
    QList<Alert> alerts;
    for (Standing &standing : m_standing) {
        const bool isNews = !standing.raisedAt.isValid();
        const bool isOverdue =
            !standing.isReminded && timeout.count() > 0 && standing.raisedAt.secsTo(now) >= timeout.count();
        const auto request =
            standing.isNeed && (isNews || isOverdue) ? m_needs.requestOf(standing.id) : std::nullopt;
        if (!request)
            continue;
        if (isSilenced(request->chatId)) {
            standing.wasSilenced = true;
            continue;
        }
        Alert alert = alertFor(*request, m_hub.roster);
        alert.id = standing.id;
        alert.isReminder = !isNews;
        if (alert.isReminder)
            alert.reason = tr("Still waiting: %1").arg(alert.reason);
        alert.standsAlone = alert.isReminder || standing.wasSilenced;
        standing = {standing.id, now, alert.isReminder, standing.hasBeenDue};
        alerts.append(alert);
    }
    if (!m_standing.isEmpty())
        m_tick.start();
    raise(alerts);
}

void Alerts::tellOfFinish(const QString &chatId, bool isSure)
{
    if (!isSilenced(chatId) && !m_isFinishTold(chatId))
        raise({alertAbout(m_hub.roster.chat(chatId), Alert::Kind::Finished,
                          isSure ? finishOf(m_hub.roster.chat(chatId)) : tr("No longer working"))});
}

void Alerts::tellOfUnseenEnd(const TurnEnd &end)
{
    const Chat *known = m_hub.roster.chat(end.chatId);
    const Chat chat = known ? *known : Chat{.id = end.chatId, .project = end.project};
    Alert alert = end.hasFailed ? alertAbout(&chat, Alert::Kind::Failed, tr("Stopped with an error"))
                                : alertAbout(&chat, Alert::Kind::Finished, tr("Finished"));
    alert.standsAlone = true;
    if (!silences(chat.project) && (end.hasFailed || !m_isFinishTold(end.chatId)))
        raise({alert});
}

void Alerts::tellOfLoss(QList<Alert> alerts)
{
    alerts.removeIf([this](const Alert &alert) { return silences(alert.project); });
    if (alerts.isEmpty())
        return;
    Alert alert = alerts.first();
    if (alerts.size() > 1)
        alert.reason = tr("Lost Cursor while this and %n more were working", nullptr,
                          static_cast<int>(alerts.size() - 1));
    m_standing.append({.id = alert.id, .isNeed = false});
    raise({alert});
}

void Alerts::raise(const QList<Alert> &alerts)
{
    for (const Alert &alert : alerts) {
        m_sightings.insert(alert.id, {});
        QTimer::singleShot(m_timing.glance, this, [this, alert] { sendOn(alert); });
    }
    if (!alerts.isEmpty())
        emit raised(alerts);
}

void Alerts::sendOn(const Alert &alert)
{
    if (!m_sightings.contains(alert.id))
        return;
    const auto standing = std::ranges::find(m_standing, alert.id, &Standing::id);
    if (standing == m_standing.end()) {
        emit due(alert, m_sightings.take(alert.id));
        return;
    }
    Alert current = alert;
    if (alert.request) {
        current.request = m_needs.requestOf(alert.id);
        if (!current.request) {
            // Answered, and about to be withdrawn; or else only redrawn.
            QTimer::singleShot(m_timing.glance, this, [this, alert] { sendOn(alert); });
            return;
        }
    }
    standing->hasBeenDue = true;
    emit due(current, m_sightings[alert.id]);
    store();
}

void Alerts::withdraw(const QString &alertId)
{
    const auto standing = std::ranges::find(m_standing, alertId, &Standing::id);
    if (standing == m_standing.end())
        return;
    const bool hasBeenDue = standing->hasBeenDue;
    m_standing.erase(standing);
    const Sightings sightings = m_sightings.take(alertId);
    emit withdrawn(alertId);
    if (hasBeenDue) {
        emit recalled(alertId, sightings);
        store();
    }
}

bool Alerts::silences(const QString &project) const
{
    return isMuted(m_settings, project) || isQuietAt(m_settings, m_timing.clock());
}

/// A request that outlasts a restart is no news, and is still withdrawn when it ends.
void Alerts::restore()
{
    for (const QJsonValue stored :
         QJsonDocument::fromJson(recall(m_database, rememberedAs).toUtf8()).array()) {
        m_standing.append({stored["id"].toString(), fromIsoTime(stored["raisedAt"].toString()),
                           stored["isReminded"].toBool(), true});
        m_needs.restore(m_standing.last().id, {.id = stored["requestId"].toString(),
                                               .chatId = stored["chatId"].toString(),
                                               .kind = static_cast<Request::Kind>(stored["kind"].toInt())});
        m_tick.start();
    }
}

void Alerts::store()
{
    QJsonArray needs;
    for (const Standing &standing : std::as_const(m_standing)) {
        if (const Request request = m_needs.lastRequestOf(standing.id);
            standing.isNeed && standing.hasBeenDue)
            needs.append(QJsonObject{{"id", standing.id},
                                     {"requestId", request.id},
                                     {"chatId", request.chatId},
                                     {"kind", static_cast<int>(request.kind)},
                                     {"raisedAt", toIsoTime(standing.raisedAt)},
                                     {"isReminded", standing.isReminded}});
    }
    remember(m_database, rememberedAs,
             QString::fromUtf8(QJsonDocument(needs).toJson(QJsonDocument::Compact)));
}

} // namespace cr
