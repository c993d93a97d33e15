#pragma once

#include "base/Clock.h"
#include "frontends/telegram/api/Api.h"
#include "frontends/telegram/api/Joiner.h"
#include "frontends/telegram/api/UpdateLog.h"

#include <QPointer>
#include <QTimer>

namespace cr::telegram {

/// Long polling. An update is confirmed to Telegram only once it is on disk or dealt with.
class Poller : public QObject
{
    Q_OBJECT

public:
    struct Trouble {
        enum class Kind { None, Network, Rival, Storage };

        Kind kind = Kind::None;
        QString detail;

        bool operator==(const Trouble &) const = default;
    };

    /// Only updates that `isWorthKeeping` are stored, so that strangers cost no disk.
    Poller(Api &api, Database &database, const Identity &bot, Clock clock,
           std::function<bool(const Update &)> isWorthKeeping);

    /// Begins with what an earlier run left unfinished.
    void start();
    const Trouble &trouble() const { return m_trouble; }

signals:
    void received(const cr::telegram::Update &update);
    /// Once, when all that happened while we were away has been received.
    void caughtUp();
    void troubleChanged();

private:
    void tick();
    void poll();
    void onReply(const Reply &reply, bool wasLong);
    Result<> take(const Reply &reply);
    void onGathered(const QList<Update> &parts);
    void pause(const Trouble &trouble, std::chrono::seconds wait);
    void setTrouble(const Trouble &trouble);

    Api &m_api;
    const Identity &m_bot;
    Clock m_clock;
    std::function<bool(const Update &)> m_isWorthKeeping;
    Joiner m_joiner; ///< Outlives the log, so that what it holds stays unfinished.
    UpdateLog m_log;
    qint64 m_offset = 0;
    QPointer<QNetworkReply> m_poll;
    /// When the poll, or the pause after it, began, and how long that may last.
    QDateTime m_since;
    std::chrono::seconds m_limit{0};
    int m_failures = 0;
    bool m_hasCaughtUp = false;
    Trouble m_trouble;
    QTimer m_tick;
};

} // namespace cr::telegram
