#include "frontends/telegram/Session.h"

#include "base/Logging.h"
#include "storage/KeyValueStore.h"

#include <QJsonArray>

namespace cr::telegram {

std::unique_ptr<Session> Session::open(const BotContext &botContext, std::unique_ptr<Api> api,
                                       const Identity &bot)
{
    Database &database = botContext.database;
    if (recall(database, "telegram bot") != QString::number(bot.id)) {
        for (const QString &rows : QStringList{"telegram_topics", "telegram_posts", "telegram_updates",
                                               "remembered WHERE name LIKE 'telegram %'"})
            warnIfFailed(database.run("DELETE FROM " + rows));
        remember(database, "telegram bot", QString::number(bot.id));
    }
    return std::unique_ptr<Session>(new Session(botContext, std::move(api), bot));
}

Session::Session(const BotContext &botContext, std::unique_ptr<Api> api, Identity bot)
    : m_api(std::move(api)), m_bot(std::move(bot)),
      m_scheduler(*m_api, botContext.clock), m_context{botContext, m_bot,      *m_api,   m_scheduler,
                                                       m_home,     m_audience, m_topics, m_posts},
      m_home(m_context), m_audience(m_context), m_topics(m_context), m_posts(m_context), m_feeds(m_context),
      m_cards(m_context), m_activityIndicator(m_context), m_alertPosts(m_context),
      m_dispatcher(m_context, m_feeds, m_cards),
      m_poller(std::make_unique<Poller>(*m_api, botContext.database, m_bot, botContext.clock,
                                        std::bind_front(&Dispatcher::isFromUser, &m_dispatcher)))
{
    connect(m_poller.get(), &Poller::received, this, &Session::onUpdate);
    connect(m_poller.get(), &Poller::troubleChanged, &m_scheduler, &Scheduler::retryNow);
    connect(m_poller.get(), &Poller::caughtUp, &m_audience, &Audience::onCaughtUp);
    connect(&m_scheduler, &Scheduler::migrated, this, &Session::onMigrated);
    m_scheduler.restoreBudget(recall(botContext.database, "telegram budget"));
    connect(&m_scheduler, &Scheduler::writeEnded, this, [this](qint64 chat) {
        if (chat == m_home.chat())
            remember(m_context.database, "telegram budget", m_scheduler.saveBudget(chat));
    });
    m_scheduler.setGate(std::bind_front(&Audience::allowsWriting, &m_audience));
    // The gate guards only the home, so what it held must not follow when that moves. The parts' own
    // connections, in which they add their last words, come before this one.
    connect(&m_home, &Home::moved, this, [this](qint64 from) {
        if (from < 0 && !m_audience.isCleared())
            m_scheduler.drop(from);
        m_audience.recountNow();
    });
    // Only for the home is it worth waiting to be let back in.
    connect(&m_scheduler, &Scheduler::barred, this, [this](qint64 chat) {
        if (chat != m_home.chat())
            m_scheduler.drop(chat);
    });
    connect(&botContext.users, &TelegramUsers::removed, &m_scheduler, &Scheduler::drop);

    connect(m_poller.get(), &Poller::troubleChanged, this, &Session::changed);
    connect(&m_scheduler, &Scheduler::changed, this, &Session::changed);
    connect(&m_home, &Home::moved, this, &Session::changed);
    connect(&m_audience, &Audience::changed, this, &Session::changed);
    connect(&m_topics, &Topics::obstacleChanged, this, &Session::changed);
    connect(&m_dispatcher.syncing(), &SyncCommands::obstacleChanged, this, &Session::changed);
    m_api->send({"setMyCommands", {{"commands", m_dispatcher.commandMenu()}}});
}

Session::~Session()
{
    m_poller.reset(); // First, so that the updates which the other parts still hold stay unfinished.
}

void Session::onUpdate(const Update &update)
{
    using enum Update::Kind;
    const bool isAtHome = update.at.chat == m_home.chat();
    if (update.kind == Migration) {
        onMigrated(update.at.chat, update.migratedTo);
    } else if (update.kind == TopicMade) {
        m_topics.adopt(update.at);
    } else if (update.kind == BotRemoved) {
        if (isAtHome)
            m_scheduler.setBarred(update.at.chat, update.at.isPrivate() ? tr("the bot was blocked")
                                                                        : tr("the bot was removed"));
    } else if (update.kind == BotAdmitted) {
        m_scheduler.setBarred(update.at.chat, {});
        m_topics.tryAgain();
        m_audience.onMembersChanged(update.at.chat, {});
        m_dispatcher.syncing().reconsider(update.at.chat, update.at.chat);
    } else if (update.kind == MembersChanged) {
        m_audience.onMembersChanged(update.at.chat, update.newcomers);
    } else if (update.kind != Ignored) {
        if (isAtHome && m_dispatcher.isFromUser(update))
            m_scheduler.setBarred(update.at.chat, {});
        m_dispatcher.handle(update);
    }
}

void Session::onMigrated(qint64 from, qint64 to)
{
    m_posts.follow(from, to);
    m_home.follow(from, to);
    m_dispatcher.syncing().reconsider(from, to);
}

Check Session::connectionCheck() const
{
    using enum Poller::Trouble::Kind;
    const auto &[kind, detail] = m_poller->trouble();
    if (kind == Network)
        return unreachableCheck(detail);
    if (kind == Storage)
        return {check_name::telegramBot, Check::State::Unavailable,
                tr("Telegram's messages cannot be stored."), detail};
    if (kind == Rival)
        return {.name = check_name::telegramBot,
                .state = Check::State::Unavailable,
                .reason = tr("Another program is using this Telegram bot."),
                .fix =
                    tr("Stop it, or make a bot for each computer. If you know of none, revoke the token in "
                       "BotFather."),
                .isUrgent = true};
    return {check_name::telegramBot, Check::State::Works, tr("Connected as @%1.").arg(m_bot.username)};
}

Check Session::homeCheck() const
{
    using enum Check::State;
    const QString name = check_name::telegramChat;
    const qint64 home = m_home.chat();
    if (const QString refusal = m_scheduler.barredFrom(home); home != 0 && !refusal.isEmpty())
        return {.name = name,
                .state = Unavailable,
                .reason = tr("The Telegram bot cannot write in its chat (%1).").arg(refusal),
                .fix = m_home.isGroup()
                           ? tr("Add it to the group again as an admin, or send /sync in another chat.")
                           : tr("Unblock it in Telegram, and send it /start."),
                .isUrgent = true};
    if (const auto readers = m_audience.unagreed())
        return {
            .name = name,
            .state = Unavailable,
            .reason = tr("The Telegram bot posts nothing until you agree. %1").arg(describe(*readers)),
            .fix = tr("Tap \"Let them read\" in the group, or send /sync in your private chat with the bot."),
            .isUrgent = true};
    if (const QString failure = m_audience.failure(); !failure.isEmpty())
        return {
            name, Unavailable,
            tr("The Telegram bot posts nothing while it cannot tell who reads its group (%1).").arg(failure),
            tr("It keeps trying. Until then, use the phone page or the mirror.")};
    if (const QString obstacle = m_dispatcher.syncing().obstacle(); !obstacle.isEmpty())
        return {name, Degraded, tr("The Telegram group cannot be used yet."), obstacle};
    if (home == 0)
        return {name, Degraded, tr("The Telegram bot has no chat to write to."),
                tr("Send it /sync, in your private chat with it or in a group with topics.")};
    if (!m_topics.obstacle().isEmpty())
        return {name, Degraded, tr("The Telegram bot cannot make topics, so it writes outside them."),
                tr("Turn topics on, give it the right Manage Topics, and send /sync. %1")
                    .arg(m_topics.obstacle())};
    if (const QString failure = m_scheduler.failureIn(home); !failure.isEmpty())
        return {name, Unavailable,
                tr("The Telegram bot's messages are not getting through (%1).").arg(failure),
                tr("It keeps trying. Until then, use the phone page or the mirror.")};
    if (const auto wait = m_scheduler.heldFor(home); wait.count() > 0)
        return {name, Degraded, tr("Telegram has told the bot to wait %1 s.").arg(wait.count()),
                tr("Nothing is lost. If this is frequent, have it send answers only.")};
    return {name, Works,
            m_home.isGroup() ? tr("A group, with a topic for each chat. Everyone in it can read them.")
                             : tr("Your private chat with the bot.")};
}

Check unreachableCheck(const QString &detail)
{
    return {
        check_name::telegramBot, Check::State::Unavailable,
        Session::tr("Telegram cannot be reached (%1).").arg(detail),
        Session::tr("Check the network and the system's proxy. The bot keeps trying, and loses nothing.")};
}

} // namespace cr::telegram
