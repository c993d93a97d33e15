#include "frontends/telegram/out/ActivityIndicator.h"

#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"
#include "frontends/telegram/text/Render.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

/// Telegram shows it for 5 s.
constexpr qint64 typeEveryMs = 4'000;
/// A line costs two writes, which a short activity is not worth.
constexpr qint64 activityCountsAfterMs = 3'000;

bool hasPassed(qint64 milliseconds, const QDateTime &since, const QDateTime &now)
{
    return !since.isValid() || qAbs(since.msecsTo(now)) >= milliseconds;
}

} // namespace

ActivityIndicator::ActivityIndicator(const Context &context) : m_context(context)
{
    for (const PostPtr &post : context.posts.withPrefix("aside/"))
        m_asides.insert(post->key, {post, "left by an earlier run"});
    m_tick.setSingleShot(true);
    connect(&m_tick, &QTimer::timeout, this, &ActivityIndicator::tick);
    connect(&context.hub.roster, &Roster::overviewChanged, this, &ActivityIndicator::wake);
    connect(&context.settings, &SettingsStore::changed, this, &ActivityIndicator::wake);
    connect(&context.home, &Home::moved, this, &ActivityIndicator::wake);
    wake();
}

void ActivityIndicator::wake()
{
    if (!m_tick.isActive())
        m_tick.start(250ms);
}

void ActivityIndicator::tick()
{
    const QDateTime now = m_context.clock();
    const Settings::TelegramContent amount = m_context.settings.current().telegramContent;
    if (amount != Settings::TelegramContent::Alerts)
        showTyping(now);

    const QList<Chat> &chats = m_context.hub.roster.chats();
    QHash<QString, Aside> wanted;
    for (const Chat &chat : chats) {
        const auto place = placeOf(chat.id);
        if (!place || amount != Settings::TelegramContent::Everything)
            continue;
        const auto want = [&](const QString &kind, const Text &text) {
            const QString key =
                QString("aside/%1/%2/%3/").arg(kind).arg(place->chat).arg(place->topic) + chat.id;
            if (!text.isEmpty())
                wanted.insert(key, {m_context.posts.open({key, chat.id, *place}), text});
        };
        want("activity", activityOf(chat, now));
        want("queue", renderQueue(chat.queue));
    }
    show(wanted);

    if (m_context.home.chat() != 0 && std::ranges::any_of(chats, isWorking, &Chat::status))
        wake();
}

/// Whoever has waited longest first, since the budget may not reach to all.
void ActivityIndicator::showTyping(const QDateTime &now)
{
    std::optional<Address> due;
    for (const Chat &chat : m_context.hub.roster.chats()) {
        const auto place = isWorking(chat.status) ? placeOf(chat.id) : std::nullopt;
        if (place && (!due || m_typedAt.value(place->topic) < m_typedAt.value(due->topic)))
            due = place;
    }
    if (due && hasPassed(typeEveryMs, m_typedAt.value(due->topic), now) &&
        m_context.scheduler.showTyping(*due))
        m_typedAt.insert(due->topic, now);
}

Text ActivityIndicator::activityOf(const Chat &chat, const QDateTime &now)
{
    // The transcript's last line says the same as these.
    const bool isAStep =
        chat.activity.source == Activity::Source::TailThought ||
        (chat.activity.source == Activity::Source::LoadingTool && chat.background.subagents == 0);
    if (chat.activity.text.isEmpty() || isAStep || !isWorking(chat.status)) {
        m_activeSince.remove(chat.id);
        return {};
    }
    if (!m_activeSince.contains(chat.id))
        m_activeSince.insert(chat.id, now);
    return hasPassed(activityCountsAfterMs, m_activeSince[chat.id], now) ? render(chat.activity) : Text();
}

void ActivityIndicator::show(QHash<QString, Aside> wanted)
{
    for (const Aside &aside : std::as_const(wanted)) {
        const bool isActivity = aside.post->key.startsWith("aside/activity/");
        if (m_asides.take(aside.post->key).text != aside.text)
            m_context.posts.write(aside.post, {aside.text}, isActivity ? Priority::Extra : Priority::Stream);
    }
    for (const Aside &over : std::exchange(m_asides, std::move(wanted))) {
        m_context.posts.write(over.post, {}, Priority::Stream, [this, key = over.post->key] {
            m_context.posts.forgetIf([&key](const Post &post) { return post.key == key; });
        });
    }
}

/// None of this is worth making a topic for.
std::optional<Address> ActivityIndicator::placeOf(const QString &chatId) const
{
    if (m_context.home.chat() == 0)
        return std::nullopt;
    return m_context.home.hasTopics() ? m_context.topics.find(chatId) : Address{m_context.home.chat()};
}

} // namespace cr::telegram
