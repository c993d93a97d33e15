#pragma once

#include "frontends/telegram/Context.h"
#include "services/access/pairing/TelegramBot.h"
#include "storage/Secrets.h"

namespace cr::telegram {

class Session;

/// The Telegram front end. It follows the settings: finds the token, has Telegram accept it, and then runs a
/// session. While it is switched off it holds nothing.
class Bot : public TelegramBot
{
public:
    Bot(Services services, Secrets &secrets);
    ~Bot() override;
    Q_DISABLE_COPY_MOVE(Bot)

    QList<Check> checks() const override;
    QString username() const override;
    bool hasToken() const override { return m_hasToken; }
    void storeToken(const QString &pasted, std::function<void(Result<>)> reply) override;
    Invitation invite() override;

private:
    void restart();
    void useStored(const Result<std::optional<QString>> &stored);
    void connectWith(const QString &token);
    void identify();
    void pollWhenCursorIsRead();
    void stop(const QString &reason, const QString &fix, Check::State state = Check::State::Unavailable);
    void setStatus(const Check &status);
    Check usersCheck() const;

    Services m_services;
    const Settings &m_settings;
    Secrets &m_secrets;
    QDeadlineTimer m_cursorGrace;
    bool m_hasToken = false;
    Check m_status;                     ///< Why there is no session.
    std::unique_ptr<QObject> m_attempt; ///< The context of all that waits for the present attempt.
    std::unique_ptr<Api> m_api;
    std::unique_ptr<Session> m_session;
};

} // namespace cr::telegram
