#pragma once

#include "base/Clock.h"
#include "frontends/telegram/api/Budget.h"
#include "frontends/telegram/api/Call.h"

#include <QTimer>

#include <map>

namespace cr::telegram {

struct Finished {
};
struct NotYet {
};
using Step = std::variant<Finished, NotYet, Call>;

/// Something to be written, in as many calls as it takes.
struct Job {
    QString key;
    qint64 chat = 0;
    Priority priority = Priority::Reply;
    /// Asked only when a write can leave at once, so changes made while it waited come as one edit. The
    /// call's `done` is left out if the failure may pass: this is then asked again.
    std::function<Step()> next;
    /// It goes to the back of the line after each call. The parts of one text must stay together.
    bool takesTurns = false;
    bool isForAnyone = false; ///< It says nothing of any agent, so it need not pass the gate.
};

/// A job of one call.
Job jobOf(const QString &key, Priority priority, const Call &call);

/// Owns the write budget of each Telegram chat: every write and every chat action goes through here.
class Scheduler : public QObject
{
    Q_OBJECT

public:
    Scheduler(Caller &caller, Clock clock);

    /// Jobs for a chat wait while `gate` says no to it. Call wake() when it may say yes.
    void setGate(std::function<bool(qint64 chat)> gate) { m_gate = std::move(gate); }
    void wake() { m_tick.start(0); }

    /// If one with its key is waiting, this takes its place in the line.
    void add(Job job);
    /// False if there is no room for it now.
    bool showTyping(const Address &address);

    /// Forgets what is waiting for a chat.
    void drop(qint64 chat);
    /// While there is a reason, the chat is tried only once a minute.
    void setBarred(qint64 chat, const QString &reason);
    /// The network is back. A wait that Telegram asked for stays.
    void retryNow();

    bool isWritingTo(qint64 chat) const;
    /// Why Telegram does not let the bot write there; empty if it does.
    QString barredFrom(qint64 chat) const;
    std::chrono::seconds heldFor(qint64 chat) const;
    /// How its writes have failed, if the last three have.
    QString failureIn(qint64 chat) const;

    /// Telegram's count goes on through our restart. The text names its chat.
    QString saveBudget(qint64 chat);
    void restoreBudget(const QString &saved);

signals:
    void migrated(qint64 from, qint64 to);
    void barred(qint64 chat);
    /// After its `done`. It has changed the chat's budget.
    void writeEnded(qint64 chat);
    /// barredFrom(), heldFor() or failureIn() has news.
    void changed();

private:
    struct Entry {
        Job job;
        std::optional<Priority> writing; ///< While a call of it is under way.
        int failures = 0;
        Budget::Time notBefore{0};
    };
    using EntryPtr = std::shared_ptr<Entry>;

    struct Line {
        Budget budget;
        QList<EntryPtr> entries;
        QList<EntryPtr> underWay; ///< A request, and anything else: a slow write must not hold up a request.
        QString barredReason;
        Budget::Time barredUntil{0};
        bool isGated = false; ///< All its entries were, at the last look.
        QStringList failures; ///< The latest, since a write last worked.
    };

    Budget::Time now() const;
    qint64 currentIdOf(qint64 chat) const { return m_migrations.value(chat, chat); }
    Line &lineOf(qint64 chat);
    void advance();
    void advanceLine(qint64 chat);
    void write(qint64 chat, const EntryPtr &entry, Call call);
    void noteReply(qint64 chat, const EntryPtr &entry, const Reply &reply);
    void hold(qint64 chat, std::chrono::seconds wait);

    Caller &m_caller;
    Clock m_clock;
    std::function<bool(qint64)> m_gate = [](qint64) { return true; };
    mutable QDateTime m_lastReading;
    mutable Budget::Time m_elapsed{0};
    std::map<qint64, Line> m_lines;
    QHash<qint64, qint64> m_migrations;
    QTimer m_tick;
};

} // namespace cr::telegram
