#include "services/alerts/routes/Ntfy.h"

#include "base/Random.h"
#include "storage/KeyValueStore.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace cr {
namespace {

constexpr qsizetype maxCommandPublishedLength = 300;
constexpr int usualPriority = 3;
constexpr int highPriority = 4;
constexpr char topicRetiredKey[] = "ntfy-topic-retired";

QString makeTopic()
{
    return "cursor-" + QString::fromLatin1(randomBytes(16).toHex());
}

/// A second message in one sequence would change the first without a sound.
QString sequenceOf(const QString &alertId, bool isReminder)
{
    return isReminder ? alertId + "-again" : alertId;
}

/// ntfy shows these as pictures.
QString tagOf(Alert::Kind kind)
{
    static const QStringList tags{"raised_hand",   "checkered_flag", "x",
                                  "electric_plug", "bell",           "speech_balloon"};
    return tags.at(static_cast<int>(kind));
}

bool isFitForHeader(const QString &token)
{
    static const QRegularExpression shape(R"(\A[!-~]*\z)");
    return token.contains(shape);
}

} // namespace

Ntfy::Ntfy(Database &database, const SettingsStore &settings, Secrets &secrets, std::function<QUrl()> pageUrl)
    : m_database(database), m_settings(settings.current()), m_pageUrl(std::move(pageUrl)),
      m_topic(secrets, "ntfy-topic", makeTopic),
      m_isTopicRetired(!recall(database, topicRetiredKey).isEmpty())
{
    connect(&settings, &SettingsStore::changed, this, [this](const Settings &before) {
        if (before.ntfyEnabled != m_settings.ntfyEnabled || before.ntfyUrl != m_settings.ntfyUrl)
            restart();
    });
    restart();
}

QString Ntfy::topicUrl() const
{
    if (!isEnabled() || m_isTopicRetired || m_topic.value().isEmpty())
        return {};
    return m_settings.ntfyUrl.toString(QUrl::FullyEncoded) + u'/' + m_topic.value();
}

void Ntfy::renewTopic()
{
    m_topic.renew([this](const Result<QString> &topic) {
        if (topic)
            restart();
        noteTopic(topic);
    });
}

void Ntfy::retireTopic()
{
    m_isTopicRetired = true;
    remember(m_database, topicRetiredKey, "true");
    restart();
}

Check Ntfy::check() const
{
    QString problem = m_problem.isEmpty() && m_queue ? m_queue->problem() : m_problem;
    if (!isFitForHeader(m_settings.ntfyToken))
        problem = tr("NTFY_TOKEN has characters that no token has. Copy it again.");
    if (problem.isEmpty())
        return {check_name::ntfy};
    return {check_name::ntfy, Check::State::Degraded, tr("Alerts are not getting through to ntfy."), problem};
}

void Ntfy::send(const Alert &alert, const Sightings &sightings)
{
    if (sightings.isOnAPhone)
        return;
    withTopic([this, alert](const QString &topic) {
        const QString command = m_settings.ntfyCommands ? alert.command() + alert.words : QString();
        const QString sequence = sequenceOf(alert.id, alert.isReminder);
        // As JSON, so that an agent's words are never in a header.
        const QJsonObject message{
            {"topic", topic},
            {"sequence_id", sequence},
            {"title", alert.subject},
            {"message", command.isEmpty()
                            ? alert.reason
                            : alert.reason + ": " + commandLine(command, maxCommandPublishedLength)},
            {"priority", alert.kind == Alert::Kind::Finished ? usualPriority : highPriority},
            {"tags", QJsonArray{tagOf(alert.kind)}},
            {"click", m_pageUrl().toString(QUrl::FullyEncoded) + u'/' + alert.link()}};
        if (alert.isReminder)
            m_remindedIds.insert(alert.id);
        m_queue->post(
            {sequence, "POST", requestTo("/"), QJsonDocument(message).toJson(QJsonDocument::Compact)});
    });
}

void Ntfy::withdraw(const QString &alertId, const Sightings &sightings)
{
    QStringList sequences = sightings.isOnAPhone ? QStringList() : QStringList{alertId};
    if (m_remindedIds.remove(alertId))
        sequences.append(sequenceOf(alertId, true));
    withTopic([this, sequences](const QString &topic) {
        for (const QString &sequence : sequences)
            m_queue->post({.key = sequence,
                           .method = "DELETE",
                           .request = requestTo(u'/' + topic + u'/' + sequence),
                           .mayBeRefused = true});
    });
}

/// What still waits was meant for another server or topic, or is no longer wanted.
void Ntfy::restart()
{
    m_queue = isEnabled() ? std::make_unique<RetryingHttpQueue>(m_settings) : nullptr;
    if (m_queue)
        connect(m_queue.get(), &RetryingHttpQueue::attempted, this, &Ntfy::changed);
    withTopic([](const QString &) {});
    emit changed();
}

void Ntfy::noteTopic(const Result<QString> &topic)
{
    m_problem = topic ? QString() : topic.error().message;
    emit changed();
}

void Ntfy::withTopic(const std::function<void(const QString &)> &then)
{
    if (!m_queue)
        return;
    m_topic.get([this, then](const Result<QString> &topic) {
        noteTopic(topic);
        if (topic && m_queue && m_isTopicRetired)
            replaceRetiredTopic(*topic, then);
        else if (topic && m_queue)
            then(*topic);
    });
}

/// The phones that are still paired would otherwise just stop getting alerts, so they get one last message.
void Ntfy::replaceRetiredTopic(const QString &retired, const std::function<void(const QString &)> &then)
{
    m_topic.renew([this, retired, then](const Result<QString> &topic) {
        const bool isFirstToKnow = topic && std::exchange(m_isTopicRetired, false);
        if (isFirstToKnow)
            remember(m_database, topicRetiredKey, {});
        noteTopic(topic);
        if (!topic || !m_queue)
            return;
        const QJsonObject lastMessage{
            {"topic", retired},
            {"title", "CursorRemote"},
            {"priority", highPriority},
            {"message", tr("A device was revoked, so this topic gets no more alerts. Open Alerts on a paired "
                           "phone, and subscribe to the new one.")}};
        if (isFirstToKnow)
            m_queue->post(
                {retired, "POST", requestTo("/"), QJsonDocument(lastMessage).toJson(QJsonDocument::Compact)});
        then(*topic);
    });
}

QNetworkRequest Ntfy::requestTo(const QString &path) const
{
    QUrl url = m_settings.ntfyUrl;
    url.setPath(path);
    QNetworkRequest request(url);
    request.setRawHeader("Content-Type", "application/json");
    if (!m_settings.ntfyToken.isEmpty() && isFitForHeader(m_settings.ntfyToken))
        request.setRawHeader("Authorization", "Bearer " + m_settings.ntfyToken.toLatin1());
    return request;
}

} // namespace cr
