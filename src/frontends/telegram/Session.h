#pragma once

#include "frontends/telegram/api/Poller.h"
#include "frontends/telegram/in/Dispatcher.h"
#include "frontends/telegram/out/ActivityIndicator.h"
#include "frontends/telegram/out/AlertPosts.h"
#include "frontends/telegram/out/Audience.h"
#include "frontends/telegram/out/Cards.h"
#include "frontends/telegram/out/Feeds.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"

namespace cr::telegram {

/// For a connection that fails, before a session or in one.
Check unreachableCheck(const QString &detail);

/// The bot at work, from when Telegram has accepted its token. Wires its parts together.
class Session : public QObject
{
    Q_OBJECT

public:
    /// Forgets what was stored for any other bot, whose chats and messages this one cannot use.
    static std::unique_ptr<Session> open(const BotContext &botContext, std::unique_ptr<Api> api,
                                         const Identity &bot);
    ~Session() override;
    Q_DISABLE_COPY_MOVE(Session)

    void startPolling() { m_poller->start(); }

    const Identity &bot() const { return m_bot; }
    Check connectionCheck() const;
    Check homeCheck() const;

signals:
    void changed();

private:
    Session(const BotContext &botContext, std::unique_ptr<Api> api, Identity bot);

    void onUpdate(const Update &update);
    void onMigrated(qint64 from, qint64 to);

    std::unique_ptr<Api> m_api;
    Identity m_bot;
    Scheduler m_scheduler;
    Context m_context;
    Home m_home;
    Audience m_audience;
    Topics m_topics;
    Posts m_posts;
    Feeds m_feeds;
    Cards m_cards;
    ActivityIndicator m_activityIndicator;
    AlertPosts m_alertPosts;
    Dispatcher m_dispatcher;
    std::unique_ptr<Poller> m_poller;
};

} // namespace cr::telegram
