#include "sources/cursor/ChatCatalog.h"

#include "base/Clock.h"
#include "base/InThread.h"

#include <QFileInfo>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

constexpr std::chrono::milliseconds lookInterval = 1s;
constexpr std::chrono::milliseconds maxBusyReadInterval = 5s;
/// Cursor writes to its database all day, also while no agent works.
constexpr std::chrono::milliseconds idleReadInterval = 15s;

QString stampOf(const QString &databasePath)
{
    QString stamp = databasePath;
    for (const QFileInfo &file : {QFileInfo(databasePath), QFileInfo(databasePath + "-wal")})
        stamp += QString(" %1 %2")
                     .arg(file.size())
                     .arg(file.fileTime(QFile::FileModificationTime).toMSecsSinceEpoch());
    return stamp;
}

} // namespace

ChatCatalog::ChatCatalog(ChatDatabase &database) : m_database(database)
{
    m_next.setSingleShot(true);
    connect(&m_next, &QTimer::timeout, this, &ChatCatalog::refresh);
}

void ChatCatalog::follow(const QString &chatId)
{
    if (!m_followed.contains(chatId))
        expectChangesUntil(chatId, headers().contains(chatId) ? QDateTime()
                                                              : systemTime().addSecs(databaseLagSeconds));
}

void ChatCatalog::expectChangesUntil(const QString &chatId, const QDateTime &time)
{
    if (!m_followed.contains(chatId) && !headers().contains(chatId))
        refreshSoon();
    m_followed.insert(chatId, time);
    if (time > systemTime() && m_next.remainingTimeAsDuration() > maxBusyReadInterval)
        m_next.start(lookInterval);
}

void ChatCatalog::followRecent(int count)
{
    m_recentCount = count;
    refreshSoon();
}

void ChatCatalog::refreshSoon()
{
    m_stamp.clear();
    m_next.start(0);
}

void ChatCatalog::refresh()
{
    if (m_reading.isValid() || (m_followed.isEmpty() && m_recentCount == 0))
        return;
    const QString stamp = stampOf(m_database.path());
    if (std::exchange(m_stamp, stamp) == stamp) {
        m_next.start(lookInterval);
        return;
    }
    m_reading.start();
    whenFinished(this, m_database.overview(m_followed.keys(), m_recentCount),
                 [this](const Result<StoredOverview> &overview) { take(overview); });
}

void ChatCatalog::take(const Result<StoredOverview> &overview)
{
    // An old Cursor keeps all headers in one value, which can take long to parse.
    const auto rest =
        std::clamp<std::chrono::milliseconds>(20ms * m_reading.elapsed(), lookInterval, maxBusyReadInterval);
    m_reading.invalidate();
    const bool expectsChanges =
        std::ranges::any_of(m_followed, [now = systemTime()](const QDateTime &until) { return until > now; });
    if (m_stamp.isEmpty())
        m_next.start(0);
    else
        m_next.start(!overview || expectsChanges ? rest : idleReadInterval);
    if (overview) {
        const QHash<QString, ChatHeader> before = std::exchange(m_overview, *overview).headers;
        for (auto header = overview->headers.cbegin(); header != overview->headers.cend(); ++header) {
            if (before.value(header.key()) != *header)
                emit headerChanged(header.key());
        }
    } else {
        m_overview.runsEverything = false;
        if (overview.error().code == "database_locked")
            m_stamp.clear();
    }
    emit wasRead();
}

} // namespace cr::cursor
