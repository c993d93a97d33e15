#include "frontends/telegram/api/Poller.h"

#include <QJsonArray>
#include <QLoggingCategory>
#include <QNetworkReply>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

Q_LOGGING_CATEGORY(pollLog, "cr.telegram")

/// Under the 30 s after which many proxies and routers drop a silent connection.
constexpr std::chrono::seconds pollFor = 25s;
constexpr std::chrono::seconds graceForPoll = 10s;
constexpr std::chrono::seconds yieldToRivalFor = 5s;

} // namespace

Poller::Poller(Api &api, Database &database, const Identity &bot, Clock clock,
               std::function<bool(const Update &)> isWorthKeeping)
    : m_api(api), m_bot(bot), m_clock(std::move(clock)), m_isWorthKeeping(std::move(isWorthKeeping)),
      m_log(database)
{
    connect(&m_tick, &QTimer::timeout, this, &Poller::tick);
    connect(&m_joiner, &Joiner::gathered, this, &Poller::onGathered);
}

void Poller::start()
{
    for (const Update &update : m_log.unfinished(m_bot))
        m_joiner.add(update);
    m_tick.start(1s);
    poll();
}

/// By the wall clock, so that a poll from before the computer slept is given up at once.
void Poller::tick()
{
    if (!m_since.isValid() || qAbs(m_since.secsTo(m_clock())) < m_limit.count())
        return;
    m_since = {};
    if (m_poll)
        m_poll->abort();
    else
        m_api.findProxy([this] { poll(); });
}

void Poller::poll()
{
    // An answer that comes at once shows that a failure is over, or that nothing is left from before the
    // start.
    const bool isLong = m_failures == 0 && m_hasCaughtUp;
    m_since = m_clock();
    m_limit = pollFor + graceForPoll;
    const QJsonObject parameters{{"offset", m_offset},
                                 {"timeout", isLong ? static_cast<int>(pollFor.count()) : 0},
                                 {"allowed_updates", QJsonArray{"message", "edited_message", "callback_query",
                                                                "my_chat_member", "chat_member"}}};
    m_poll = m_api.start(
        {"getUpdates", parameters, [this, isLong](const Reply &reply) { onReply(reply, isLong); }}, m_limit);
}

void Poller::onReply(const Reply &reply, bool wasLong)
{
    using enum Trouble::Kind;
    m_poll.clear();
    if (reply.isDone()) {
        if (const auto taken = take(reply); !taken) {
            pause({Storage, taken.error().message}, 10s);
            return;
        }
        m_failures = 0;
        if (reply.result.toArray().isEmpty() && !std::exchange(m_hasCaughtUp, true))
            emit caughtUp();
        // A rival ends only a poll that waits.
        if (wasLong || m_trouble.kind != Rival)
            setTrouble({});
        // Something on the way that answers at once must not make us spin.
        if (wasLong && reply.result.toArray().isEmpty() && qAbs(m_since.msecsTo(m_clock())) < 500)
            pause(m_trouble, 0s);
        else
            poll();
    } else if (reply.status == Reply::Status::Webhook) {
        // The first time, it is left over from some earlier use of the bot.
        m_api.send({"deleteWebhook"});
        const bool isFirst = ++m_failures == 1;
        pause(isFirst ? m_trouble : Trouble{Rival, reply.description}, isFirst ? 1s : yieldToRivalFor);
    } else if (reply.status == Reply::Status::Rival) {
        pause({Rival, reply.description}, yieldToRivalFor);
    } else {
        // One failure is no news: connections are dropped all the time.
        ++m_failures;
        const std::chrono::seconds wait = reply.status == Reply::Status::Flood
                                              ? reply.retryAfter
                                              : std::min(1s * (1 << std::min(m_failures - 1, 4)) - 1s, 10s);
        pause(m_failures > 1 ? Trouble{Network, reply.description} : m_trouble, wait);
    }
}

Result<> Poller::take(const Reply &reply)
{
    const QDateTime now = m_clock();
    // An update's age is measured on Telegram's clock, since this computer's may be wrong.
    const QDateTime telegramNow = reply.serverTime.isValid() ? reply.serverTime : now;
    for (const QJsonValue json : reply.result.toArray()) {
        Update update = readUpdate(json, m_bot);
        const qint64 age = update.writtenAt.isValid() ? update.writtenAt.secsTo(telegramNow) : 0;
        update.writtenAt = now.addSecs(-std::max<qint64>(0, age));
        const Result<bool> isNew = m_isWorthKeeping(update) ? m_log.keep(update, json) : true;
        if (!isNew)
            return isNew.error();
        // Not the highest so far: after a quiet week, ids start anew.
        m_offset = update.id + 1;
        if (*isNew && update.ticket)
            m_joiner.add(update);
        else if (*isNew)
            emit received(update);
    }
    return {};
}

void Poller::onGathered(const QList<Update> &parts)
{
    const Update &first = parts.first();
    if (!first.isJoined && (first.isPrompt() || parts.size() > 1))
        m_log.seal(parts);
    emit received(joinUpdates(parts));
}

void Poller::pause(const Trouble &trouble, std::chrono::seconds wait)
{
    m_since = m_clock();
    m_limit = wait;
    setTrouble(trouble);
}

void Poller::setTrouble(const Trouble &trouble)
{
    if (m_trouble == trouble)
        return;
    m_trouble = trouble;
    if (trouble.kind == Trouble::Kind::None)
        qCInfo(pollLog) << "Telegram answers again.";
    else
        qCWarning(pollLog) << "No updates from Telegram:" << trouble.detail;
    emit troubleChanged();
}

} // namespace cr::telegram
