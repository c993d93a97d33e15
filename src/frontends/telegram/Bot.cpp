#include "frontends/telegram/Bot.h"

#include "frontends/telegram/Session.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QLoggingCategory>
#include <QRegularExpression>

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

Q_LOGGING_CATEGORY(botLog, "cr.telegram")

constexpr char secretName[] = "telegram-bot-token";
/// A tap that waited for our start is judged only once Cursor has been read, or has had this long.
constexpr std::chrono::seconds cursorIsReadWithin = 5s;
constexpr std::chrono::seconds identifyEvery = 3s;

bool isTokenShaped(const QString &token)
{
    static const QRegularExpression shape(R"(\A[A-Za-z0-9:_-]{1,200}\z)");
    return shape.match(token).hasMatch();
}

QString refusedFix(bool isFromEnvironment)
{
    return isFromEnvironment
               ? TelegramBot::tr(
                     "Get the token from BotFather, put it in TELEGRAM_BOT_TOKEN, and start again.")
               : TelegramBot::tr(
                     "Get the token from BotFather, and paste it under Telegram in the settings.");
}

} // namespace

Bot::Bot(BotContext botContext, Secrets &secrets)
    : m_botContext(std::move(botContext)), m_settings(m_botContext.settings.current()), m_secrets(secrets),
      m_cursorGrace(cursorIsReadWithin)
{
    connect(&m_botContext.settings, &SettingsStore::changed, this, [this](const Settings &before) {
        if (before.telegramEnabled != m_settings.telegramEnabled ||
            before.telegramApiUrl != m_settings.telegramApiUrl ||
            before.telegramBotToken != m_settings.telegramBotToken)
            restart();
    });
    connect(&m_botContext.users, &TelegramUsers::changed, this, &TelegramBot::changed);
    restart();
}

Bot::~Bot() = default;

QList<Check> Bot::checks() const
{
    if (!m_settings.telegramEnabled)
        return {};
    if (!m_session)
        return {m_status};
    return {m_session->connectionCheck(), usersCheck(), m_session->homeCheck()};
}

QString Bot::username() const
{
    return m_session ? m_session->bot().username : QString();
}

void Bot::storeToken(const QString &pasted, std::function<void(Result<>)> reply)
{
    // People paste BotFather's whole message.
    static const QRegularExpression inText("[0-9]+:[A-Za-z0-9_-]{20,}");
    const QString token = inText.match(pasted).captured();
    if (token.isEmpty() && !pasted.trimmed().isEmpty()) {
        reply(Error{"bad_setting",
                    tr("That is not a bot's token. One has digits, a colon, and some 35 more characters.")});
        return;
    }
    const auto done = [self = QPointer(this), reply = std::move(reply)](const Result<> &result) {
        if (self && result)
            self->restart();
        reply(result);
    };
    const QJsonObject stored{{"url", m_settings.telegramApiUrl.toString()}, {"token", token}};
    if (token.isEmpty())
        m_secrets.remove(secretName, done);
    else
        m_secrets.write(secretName, QString::fromUtf8(QJsonDocument(stored).toJson(QJsonDocument::Compact)),
                        done);
}

TelegramBot::Invitation Bot::invite()
{
    const OneTimeCode token = m_botContext.users.issueToken();
    if (username().isEmpty())
        return {token};
    const QString link = "https://t.me/" + QString::fromLatin1(QUrl::toPercentEncoding(username()));
    return {token, link + "?start=" + token.text,
            link + "?startgroup=" + token.text + "&admin=manage_topics+delete_messages"};
}

void Bot::restart()
{
    m_session.reset();
    m_api.reset();
    m_attempt = std::make_unique<QObject>();
    m_hasToken = false;
    if (!m_settings.telegramEnabled) {
        emit changed();
    } else if (!m_settings.telegramBotToken.isEmpty()) {
        connectWith(m_settings.telegramBotToken);
    } else {
        setStatus({check_name::telegramBot, Check::State::Degraded, tr("Waiting for the keychain."),
                   tr("Unlock it, if it asks.")});
        m_secrets.read(secretName, [this, attempt = QPointer(m_attempt.get())](const auto &stored) {
            if (attempt)
                useStored(stored);
        });
    }
}

void Bot::useStored(const Result<std::optional<QString>> &stored)
{
    m_hasToken = !stored || stored->has_value();
    const QJsonDocument secret =
        QJsonDocument::fromJson(stored ? stored->value_or(QString()).toUtf8() : QByteArray());
    if (!stored) {
        stop(tr("The Telegram bot's token cannot be read."), stored.error().message);
    } else if (!m_hasToken) {
        stop(tr("The Telegram bot has no token."),
             tr("Send /newbot to @BotFather, and paste the token under Telegram in the settings, or set "
                "TELEGRAM_BOT_TOKEN."),
             Check::State::Degraded);
    } else if (secret["url"] != m_settings.telegramApiUrl.toString()) {
        stop(tr("The Telegram bot's token was stored for another TELEGRAM_API_URL, so it is not sent to this "
                "one."),
             tr("Put the address back, or paste the token again."));
    } else {
        connectWith(secret["token"].toString());
    }
}

void Bot::connectWith(const QString &token)
{
    m_hasToken = true;
    const QString fix = refusedFix(!m_settings.telegramBotToken.isEmpty());
    if (!isTokenShaped(token)) {
        stop(tr("The Telegram bot's token has characters that no token has."), fix);
        return;
    }
    m_api = std::make_unique<Api>(m_settings.telegramApiUrl, token);
    // Queued, since stopping destroys what is calling.
    connect(
        m_api.get(), &Api::tokenRefused, m_attempt.get(),
        [this, fix] { stop(tr("Telegram does not accept the bot's token."), fix); }, Qt::QueuedConnection);
    setStatus({check_name::telegramBot, Check::State::Degraded, tr("Connecting to Telegram.")});
    identify();
}

void Bot::identify()
{
    const auto done = [this](const Reply &reply) {
        const Identity bot = readIdentity(reply.result);
        if (bot.id != 0) {
            m_session = Session::open(m_botContext, std::move(m_api), bot);
            connect(m_session.get(), &Session::changed, this, &TelegramBot::changed);
            qCInfo(botLog) << "Connected to Telegram as" << bot.username;
            pollWhenCursorIsRead();
            emit changed();
        } else if (reply.status == Reply::Status::Refused) {
            emit m_api->tokenRefused(); // A malformed token is "Not Found".
        } else if (reply.status != Reply::Status::BadToken) {
            setStatus(unreachableCheck(reply.description));
            const auto wait = reply.status == Reply::Status::Flood ? reply.retryAfter : identifyEvery;
            QTimer::singleShot(wait, m_api.get(), [this] { identify(); });
        }
    };
    m_api->findProxy([this, done] { m_api->send({"getMe", {}, done}); });
}

void Bot::pollWhenCursorIsRead()
{
    const Roster &roster = m_botContext.hub.roster;
    const auto isCursors = [&roster](const Chat &chat) { return roster.isOfDefaultSource(chat); };
    if (m_cursorGrace.hasExpired() ||
        (roster.defaultSource().isListComplete && std::ranges::any_of(roster.chats(), isCursors)))
        m_session->startPolling();
    else
        QTimer::singleShot(50ms, m_session.get(), [this] { pollWhenCursorIsRead(); });
}

void Bot::stop(const QString &reason, const QString &fix, Check::State state)
{
    m_session.reset();
    m_api.reset();
    const auto tryAgain = [this] {
        restart();
        return Result<>();
    };
    const bool isBroken = state == Check::State::Unavailable;
    setStatus({check_name::telegramBot, state, reason, fix,
               isBroken ? std::optional(Remedy{tr("Try again"), {}, tryAgain}) : std::nullopt, isBroken});
}

void Bot::setStatus(const Check &status)
{
    if (std::exchange(m_status, status) != status && status.state == Check::State::Unavailable)
        qCWarning(botLog).noquote() << status.reason << status.fix;
    emit changed();
}

Check Bot::usersCheck() const
{
    if (!m_botContext.users.all().isEmpty())
        return {check_name::telegramUsers};
    return {check_name::telegramUsers, Check::State::Degraded,
            tr("Nobody is registered with the Telegram bot."),
            tr("Scan the QR code under Telegram in the settings, or run: cursor-remote-cli telegram-token")};
}

} // namespace cr::telegram
