#include "frontends/telegram/out/AlertPosts.h"

#include "base/Random.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "services/alerts/Alerts.h"

namespace cr::telegram {
namespace {

QString reminderKey(const QString &alertId)
{
    return "reminder/" + alertId;
}

} // namespace

AlertPosts::AlertPosts(const Context &context)
    : m_context(context), m_wasConnected(context.hub.roster.defaultSource().isConnected())
{
    connect(&context.alerts, &Alerts::raised, this, [this](const QList<Alert> &alerts) {
        for (const Alert &alert : alerts)
            tell(alert);
    });
    connect(&context.alerts, &Alerts::withdrawn, this, &AlertPosts::withdraw);
    connect(&context.hub.roster, &Roster::overviewChanged, this, &AlertPosts::followConnection);
    // Just after the alert that would say it better.
    m_loss.setInterval(AlertTiming().loss + std::chrono::seconds(1));
    m_loss.setTimerType(Qt::PreciseTimer);
    m_loss.setSingleShot(true);
    connect(&m_loss, &QTimer::timeout, this, [this] {
        if (!std::exchange(m_hasToldOfLoss, true))
            post("🔌 " + Text::bold("Cursor is out of reach.") + " " +
                     m_context.hub.roster.defaultSource().health.detail,
                 false);
    });
}

void AlertPosts::tell(const Alert &alert)
{
    const bool keepsWords = m_context.settings.current().telegramContent == Settings::TelegramContent::Alerts;
    const Text words = Text::bold(alert.subject) + "\n" + (keepsWords ? alert.reason : alert.body());
    if (alert.kind == Alert::Kind::Test || alert.kind == Alert::Kind::Message) {
        post("🔔 " + words, true);
    } else if (alert.kind == Alert::Kind::LostCursor) {
        m_hasToldOfLoss = !m_context.hub.roster.defaultSource().isConnected();
        post("🔌 " + words + ". " + m_context.hub.roster.defaultSource().health.detail, true);
    } else if (alert.standsAlone && m_context.home.chat() != 0) {
        m_context.posts.write(
            m_context.posts.open({.key = reminderKey(alert.id), .chatId = alert.chatId, .followsChat = true}),
            {.text = "🔔 " + words, .isLoud = true, .namesItsChat = true}, Priority::Request);
    }
}

void AlertPosts::withdraw(const QString &alertId)
{
    for (const PostPtr &reminder : m_context.posts.withPrefix(reminderKey(alertId))) {
        m_context.posts.write(reminder, {}, Priority::Stream, [this, key = reminder->key] {
            m_context.posts.forgetIf([&key](const Post &post) { return post.key == key; });
        });
    }
}

void AlertPosts::followConnection()
{
    const bool isConnected = m_context.hub.roster.defaultSource().isConnected();
    if (std::exchange(m_wasConnected, isConnected) == isConnected)
        return;
    if (!isConnected) {
        m_loss.start();
        return;
    }
    m_loss.stop();
    if (std::exchange(m_hasToldOfLoss, false))
        post("🔌 " + Text::bold("Cursor is back."), false);
}

void AlertPosts::post(const Text &text, bool isLoud)
{
    if (m_context.home.chat() != 0)
        m_context.posts.write(m_context.posts.open({"notice/" + randomToken(9), {}, {m_context.home.chat()}}),
                              {.text = text, .isLoud = isLoud}, isLoud ? Priority::Request : Priority::Final);
}

} // namespace cr::telegram
