#include "frontends/telegram/api/Scheduler.h"

#include <QJsonDocument>
#include <QLoggingCategory>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

Q_LOGGING_CATEGORY(schedulerLog, "cr.telegram")

/// The clock is read this often while something waits, rather than trusted to a long timer.
constexpr std::chrono::milliseconds tickEvery = 50ms;
constexpr std::chrono::seconds tryBarredChatEvery = 60s;
constexpr qsizetype failuresThatCount = 3;

std::chrono::seconds waitAfter(int failures)
{
    return std::min(1s * (1 << std::min(failures - 1, 5)), 30s);
}

} // namespace

Job jobOf(const QString &key, Priority priority, const Call &call)
{
    const auto isMade = std::make_shared<bool>(false);
    Call once = call;
    once.done = [isMade, done = call.done](const Reply &reply) {
        *isMade = true;
        if (done)
            done(reply);
    };
    return {key, call.parameters["chat_id"].toInteger(), priority,
            [isMade, once] { return *isMade ? Step() : Step(once); }};
}

Scheduler::Scheduler(Caller &caller, Clock clock)
    : m_caller(caller), m_clock(std::move(clock)), m_lastReading(m_clock())
{
    m_tick.setSingleShot(true);
    connect(&m_tick, &QTimer::timeout, this, &Scheduler::advance);
}

void Scheduler::add(Job job)
{
    QList<EntryPtr> &entries = lineOf(currentIdOf(job.chat)).entries;
    const auto known =
        std::ranges::find_if(entries, [&job](const EntryPtr &entry) { return entry->job.key == job.key; });
    if (known == entries.end())
        entries.append(std::make_shared<Entry>(Entry{std::move(job)}));
    else
        (*known)->job = std::move(job);
    m_tick.start(0);
}

bool Scheduler::showTyping(const Address &address)
{
    const qint64 chat = currentIdOf(address.chat);
    Line &line = lineOf(chat);
    if (!line.barredReason.isEmpty() || !m_gate(chat) || !line.budget.spendOnTyping(now()))
        return false;
    QJsonObject parameters = Address{chat, address.topic}.toParameters();
    parameters.insert("action", "typing");
    m_caller.send({"sendChatAction", parameters, [this, chat](const Reply &reply) {
                       if (reply.status == Reply::Status::Flood)
                           hold(chat, reply.retryAfter);
                   }});
    return true;
}

void Scheduler::drop(qint64 chat)
{
    lineOf(chat).entries.clear();
    setBarred(chat, {});
}

void Scheduler::setBarred(qint64 chat, const QString &reason)
{
    Line &line = lineOf(chat);
    line.barredUntil = reason.isEmpty() ? Budget::Time(0) : now() + tryBarredChatEvery;
    m_tick.start(0);
    if (std::exchange(line.barredReason, reason) != reason)
        emit changed();
}

void Scheduler::retryNow()
{
    for (auto &[chat, line] : m_lines) {
        for (const EntryPtr &entry : std::as_const(line.entries))
            entry->notBefore = {};
    }
    m_tick.start(0);
}

bool Scheduler::isWritingTo(qint64 chat) const
{
    const auto line = m_lines.find(chat);
    return line != m_lines.end() && !line->second.underWay.isEmpty();
}

QString Scheduler::barredFrom(qint64 chat) const
{
    const auto line = m_lines.find(chat);
    return line == m_lines.end() ? QString() : line->second.barredReason;
}

std::chrono::seconds Scheduler::heldFor(qint64 chat) const
{
    const auto line = m_lines.find(chat);
    return line == m_lines.end()
               ? 0s
               : std::chrono::ceil<std::chrono::seconds>(line->second.budget.heldFor(now()));
}

QString Scheduler::failureIn(qint64 chat) const
{
    const auto line = m_lines.find(chat);
    return line == m_lines.end() ? QString() : line->second.failures.value(failuresThatCount - 1);
}

QString Scheduler::saveBudget(qint64 chat)
{
    QJsonObject json = lineOf(chat).budget.toJson(now());
    json.insert("chat", chat);
    json.insert("savedAt", m_lastReading.toMSecsSinceEpoch());
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

void Scheduler::restoreBudget(const QString &saved)
{
    const QJsonObject json = QJsonDocument::fromJson(saved.toUtf8()).object();
    const Budget::Time age(std::max<qint64>(0, m_clock().toMSecsSinceEpoch() - json["savedAt"].toInteger()));
    if (!json.isEmpty())
        lineOf(json["chat"].toInteger()).budget.restore(json, now() - age);
}

/// The wall clock counts the time asleep, but it can be set back, which must stall nothing.
Budget::Time Scheduler::now() const
{
    const QDateTime reading = m_clock();
    m_elapsed += Budget::Time(std::max<qint64>(0, std::exchange(m_lastReading, reading).msecsTo(reading)));
    return m_elapsed;
}

Scheduler::Line &Scheduler::lineOf(qint64 chat)
{
    return m_lines.try_emplace(chat, Line{Budget(chat < 0)}).first->second;
}

void Scheduler::advance()
{
    std::erase_if(m_lines, [time = now()](const auto &chatAndLine) {
        const Line &line = chatAndLine.second;
        return line.entries.isEmpty() && line.underWay.isEmpty() && line.barredReason.isEmpty() &&
               line.budget.isRested(time);
    });
    for (const auto &[chat, line] : m_lines) {
        advanceLine(chat);
        const std::chrono::milliseconds wait = now() < line.barredUntil || line.isGated ? 1s : tickEvery;
        if (!line.entries.isEmpty() && (!m_tick.isActive() || m_tick.intervalAsDuration() > wait))
            m_tick.start(wait);
    }
}

void Scheduler::advanceLine(qint64 chat)
{
    Line &line = lineOf(chat);
    QList<EntryPtr> candidates = line.entries;
    if (!candidates.isEmpty() && now() >= line.barredUntil && !m_gate(chat))
        candidates.removeIf([](const EntryPtr &entry) { return !entry->job.isForAnyone; });
    line.isGated = candidates.isEmpty() && !line.entries.isEmpty();
    std::ranges::stable_sort(candidates, {}, [](const EntryPtr &entry) { return entry->job.priority; });
    for (const EntryPtr &entry : std::as_const(candidates)) {
        const Priority priority = entry->job.priority;
        const bool laneIsTaken = std::ranges::any_of(line.underWay, [priority](const EntryPtr &other) {
            return (other->writing == Priority::Request) == (priority == Priority::Request);
        });
        if (entry->writing || laneIsTaken || now() < std::max(entry->notBefore, line.barredUntil) ||
            !line.budget.allows(priority, now(), static_cast<int>(line.underWay.size())))
            continue;
        const auto next = entry->job.next; // What it does may replace the job.
        Step step = next();
        auto *call = std::get_if<Call>(&step);
        if (std::holds_alternative<Finished>(step))
            line.entries.removeOne(entry);
        else if (call && entry->job.takesTurns && line.entries.removeOne(entry))
            line.entries.append(entry);
        if (call)
            write(chat, entry, std::move(*call));
    }
}

void Scheduler::write(qint64 chat, const EntryPtr &entry, Call call)
{
    entry->writing = entry->job.priority;
    lineOf(chat).underWay.append(entry);
    call.parameters.insert("chat_id", chat);
    call.done = [this, chat, entry, method = call.method, done = call.done](const Reply &reply) {
        if (!reply.isDone())
            qCInfo(schedulerLog) << method << "failed:" << reply.description;
        noteReply(chat, entry, reply);
        if (done && !reply.mayPass())
            done(reply);
        emit writeEnded(chat);
        m_tick.start(0);
    };
    m_caller.send(std::move(call));
}

void Scheduler::noteReply(qint64 chat, const EntryPtr &entry, const Reply &reply)
{
    Line &line = lineOf(chat);
    line.underWay.removeOne(entry);
    const Priority priority = std::exchange(entry->writing, std::nullopt).value_or(Priority::Extra);
    if (reply.status != Reply::Status::Unreachable)
        line.budget.spend(priority, now());
    const QString earlierFailure = failureIn(chat);
    if (reply.isDone())
        line.failures.clear();
    else if (reply.isLost() || reply.status == Reply::Status::Refused)
        line.failures = line.failures.last(std::min(line.failures.size(), failuresThatCount - 1))
                        << reply.description;
    if (failureIn(chat) != earlierFailure)
        emit changed();

    if (reply.status == Reply::Status::Flood) {
        hold(chat, reply.retryAfter);
    } else if (reply.status == Reply::Status::Migrated) {
        m_migrations.insert(chat, reply.migratedTo);
        for (const EntryPtr &waiting : std::exchange(line.entries, {}))
            add(waiting->job);
        emit migrated(chat, reply.migratedTo);
    } else if (reply.status == Reply::Status::Barred) {
        setBarred(chat, reply.description);
        emit barred(chat);
    } else if (reply.mayPass()) {
        entry->notBefore = now() + waitAfter(++entry->failures);
    } else {
        entry->failures = 0;
        setBarred(chat, {});
    }
}

void Scheduler::hold(qint64 chat, std::chrono::seconds wait)
{
    lineOf(chat).budget.holdUntil(now() + wait);
    emit changed();
}

} // namespace cr::telegram
