#pragma once

#include "frontends/telegram/Context.h"

namespace cr::telegram {

/// Which chat a message is meant for. It is never guessed.
class Targets : public QObject
{
    Q_OBJECT

public:
    explicit Targets(const Context &context);

    /// That of the message replied to, else of the topic, else in a private chat the one chosen with /use.
    /// Fails with `noChat` if choosing one would help.
    Result<QString> chatFor(const Update &update) const;

    QString chosenIn(qint64 privateChat) const;
    /// After /new, words must not go to the chat before, whether or not a new one comes.
    void forgetChoice(const Address &place);
    void choose(qint64 privateChat, const QString &chatId);

    /// The key of the post that stands for a user's own message, so that a reply to that finds its chat too.
    static QString keyOfPrompt(qint64 telegramChat, qint64 messageId);

signals:
    void chosen(qint64 privateChat);

private:
    const Context &m_context;
};

} // namespace cr::telegram
