#include "frontends/telegram/out/Topics.h"

#include "base/Logging.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/text/Render.h"
#include "services/alerts/Alerts.h"

#include <algorithm>

namespace cr::telegram {
namespace {
constexpr qsizetype maxTopicNameLength = 128;
constexpr int tryToCreateEverySeconds = 300;
constexpr int lossesAreRelatedWithinSeconds = 2 * tryToCreateEverySeconds;
} // namespace

Topics::Topics(const Context &context) : m_context(context)
{
    for (const QSqlRecord &row : context.database.rowsOrNone("SELECT * FROM telegram_topics ORDER BY topic"))
        m_topics.append({{row.value("telegram_chat").toLongLong(), row.value("topic").toLongLong()},
                         row.value("chat_id").toString(),
                         row.value("name").toString()});
    connect(&context.hub.roster, &Roster::overviewChanged, this, &Topics::followNames);
    connect(&context.hub.roster, &Roster::merged, this, &Topics::onMerged);
    connect(&context.home, &Home::moved, this, &Topics::tryAgain);
    followNames();
}

std::optional<Address> Topics::find(const QString &chatId) const
{
    for (const Topic &topic : m_topics) {
        if (topic.at.chat == m_context.home.chat() && topic.chatId == chatId && m_context.home.hasTopics())
            return topic.at;
    }
    return std::nullopt;
}

QString Topics::chatIn(const Address &topic) const
{
    const auto found = std::ranges::find(m_topics, topic, &Topic::at);
    return found == m_topics.end() ? QString() : found->chatId;
}

QList<Topic> Topics::madeIn(qint64 telegramChat) const
{
    QList<Topic> made = m_topics;
    made.removeIf([telegramChat](const Topic &topic) { return topic.at.chat != telegramChat; });
    return made;
}

QString Topics::nameOf(const QString &chatId) const
{
    return m_names.value(m_context.hub.roster.resolve(chatId), nameOfChat(nullptr));
}

std::variant<Address, Step> Topics::placeOf(const QString &chatId)
{
    if (const auto topic = find(m_context.hub.roster.resolve(chatId)))
        return *topic;
    const bool isBlocked =
        !m_obstacle.isEmpty() && qAbs(m_obstacleSince.secsTo(m_context.clock())) < tryToCreateEverySeconds;
    if (!m_context.home.hasTopics() || isBlocked)
        return Address{m_context.home.chat()};
    return m_creation.expired() ? Step(creationFor(chatId)) : Step(NotYet());
}

void Topics::open(const QString &chatId, const std::function<void(const Address &)> &done)
{
    const qint64 home = m_context.home.chat();
    m_context.scheduler.add({"topic/" + chatId, home, Priority::Reply, [this, home, chatId, done]() -> Step {
                                 if (home != m_context.home.chat())
                                     return {};
                                 const auto place = placeOf(chatId);
                                 if (const auto *step = std::get_if<Step>(&place))
                                     return *step;
                                 if (done)
                                     done(std::get<Address>(place));
                                 return {};
                             }});
}

void Topics::adopt(const Address &topic)
{
    if (std::ranges::count(m_topics, topic, &Topic::at) == 0)
        store({topic});
}

void Topics::forget(const Address &topic)
{
    if (m_topics.removeIf([&topic](const Topic &known) { return known.at == topic; }) == 0)
        return;
    warnIfFailed(m_context.database.run("DELETE FROM telegram_topics WHERE telegram_chat = ? AND topic = ?",
                                        {topic.chat, topic.topic}));
    emit forgotten(topic);
}

void Topics::lose(const Address &topic)
{
    const QDateTime now = m_context.clock();
    if (const QString chatId = chatIn(topic); !chatId.isEmpty()) {
        const QDateTime before = std::exchange(m_lostAt[chatId], now);
        if (before.isValid() && qAbs(before.secsTo(now)) < lossesAreRelatedWithinSeconds)
            setObstacle("Its new topics vanish, or Telegram refuses them.");
    }
    forget(topic);
}

Call Topics::creationFor(const QString &chatId)
{
    const auto underWay = std::make_shared<bool>();
    m_creation = underWay;
    const QString name = nameOf(chatId);
    return {"createForumTopic",
            {{"name", name}},
            [this, underWay, chatId, name, home = m_context.home.chat()](const Reply &reply) {
                const qint64 topic = reply.result["message_thread_id"].toInteger();
                if (topic != 0)
                    store({{home, topic}, m_context.hub.roster.resolve(chatId), name});
                setObstacle(topic != 0 ? QString() : "Telegram says: " + reply.description);
            }};
}

void Topics::followNames()
{
    for (const Chat &chat : m_context.hub.roster.chats()) {
        const QString name = cutTo(nameOfChat(&chat, " — "), maxTopicNameLength);
        if (std::exchange(m_names[chat.id], name) == name || chat.title.isEmpty())
            continue;
        // A name that a user gave the topic stays until the chat's own name changes.
        const auto next = [this, chatId = chat.id, home = m_context.home.chat()]() -> Step {
            const auto topic = std::ranges::find(m_topics, find(chatId).value_or(Address()), &Topic::at);
            if (topic == m_topics.end() || topic->at.chat != home || topic->name == nameOf(chatId))
                return {};
            const Topic renamed{topic->at, chatId, nameOf(chatId)};
            QJsonObject parameters = renamed.at.toParameters();
            parameters.insert("name", renamed.name);
            return Call{"editForumTopic", parameters, [this, renamed](const Reply &reply) {
                            if (reply.status == Reply::Status::TopicGone)
                                forget(renamed.at);
                            else if (chatIn(renamed.at) == renamed.chatId)
                                store(renamed);
                        }};
        };
        if (m_context.home.hasTopics())
            m_context.scheduler.add({"rename/" + chat.id, m_context.home.chat(), Priority::Stream, next});
    }
}

void Topics::onMerged(const QString &provisionalId, const QString &chatId)
{
    for (const Topic &topic : QList<Topic>(m_topics)) {
        if (topic.chatId == provisionalId)
            store({topic.at, chatId, topic.name});
    }
    m_names.remove(provisionalId);
    m_names.remove(chatId);
    followNames();
}

void Topics::store(const Topic &topic)
{
    const auto known = std::ranges::find(m_topics, topic.at, &Topic::at);
    if (known == m_topics.end())
        m_topics.append(topic);
    else
        *known = topic;
    warnIfFailed(m_context.database.run("REPLACE INTO telegram_topics VALUES (?, ?, ?, ?)",
                                        {topic.at.chat, topic.at.topic, topic.chatId, topic.name}));
}

void Topics::setObstacle(const QString &obstacle)
{
    m_obstacleSince = m_context.clock();
    if (std::exchange(m_obstacle, obstacle) != obstacle)
        emit obstacleChanged();
}

} // namespace cr::telegram
