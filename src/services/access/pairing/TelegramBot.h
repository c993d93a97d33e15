#pragma once

#include "model/Check.h"
#include "services/access/pairing/OneTimeCodes.h"

#include <QObject>

namespace cr {

/// The Telegram bot, as the settings window and the command line set it up.
class TelegramBot : public QObject
{
    Q_OBJECT

public:
    /// A registration token, and the links that carry it. They are empty until Telegram has named the bot.
    struct Invitation {
        OneTimeCode token;
        QString privateUrl;
        QString groupUrl;
    };

    /// The steps of the set-up, in order. Empty while the bot is switched off.
    virtual QList<Check> checks() const = 0;
    /// Without the @; empty until Telegram has accepted the token.
    virtual QString username() const = 0;
    virtual bool hasToken() const = 0;

    /// Finds the token in `pasted` and keeps it; an empty text forgets it. Calls back once.
    virtual void storeToken(const QString &pasted, std::function<void(Result<>)> reply) = 0;
    virtual Invitation invite() = 0;

signals:
    void changed();
};

} // namespace cr
