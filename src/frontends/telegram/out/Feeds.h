#pragma once

#include "frontends/telegram/out/Feed.h"

namespace cr::telegram {

/// Keeps a feed for each chat while there is a home, and gives each its turns with the scheduler.
class Feeds : public QObject
{
public:
    explicit Feeds(const Context &context);

    /// Mirrors the chat from its last few elements on, even if it is not on screen.
    void include(const QString &chatId);
    /// Forgets what was written of the chat in that Telegram chat.
    void forget(const QString &chatId, qint64 telegramChat);

private:
    void followAll();
    void follow(const QString &chatId);
    void onFinished(const QString &chatId, bool isSure);
    void catchUp(const QString &chatId);
    void schedule(const QString &chatId, const std::shared_ptr<Feed> &feed);

    const Context &m_context;
    QHash<QString, std::shared_ptr<Feed>> m_feeds;
};

} // namespace cr::telegram
