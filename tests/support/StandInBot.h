#pragma once

#include "services/access/pairing/TelegramBot.h"
#include "services/access/pairing/TelegramUsers.h"

namespace cr::test {

/// A bot that Telegram has accepted as `name`, if the test gives it one.
struct StandInBot : TelegramBot {
    TelegramUsers &users;
    QString name;

    explicit StandInBot(TelegramUsers &telegramUsers) : users(telegramUsers) {}

    QList<Check> checks() const override { return {}; }
    QString username() const override { return name; }
    bool hasToken() const override { return !name.isEmpty(); }
    void storeToken(const QString &, std::function<void(Result<>)> reply) override { reply({}); }
    Invitation invite() override
    {
        const OneTimeCode token = users.issueToken();
        return {token, "private:" + token.text, "group:" + token.text};
    }
};

} // namespace cr::test
