#pragma once

#include "frontends/desktop/Parts.h"
#include "frontends/desktop/models/RowModel.h"

#include <QTimer>

namespace cr::desktop {

/// The model of the settings window's Telegram page. It has a registration token only while one is shown.
class BotSetup : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The settings have it.")
    /// `bot`, `users` and `chat`, each `{isDone, isBroken, reason, fix, remedy}`.
    Q_PROPERTY(QVariant steps READ steps NOTIFY changed)
    Q_PROPERTY(QString username READ username NOTIFY changed)
    Q_PROPERTY(bool hasToken READ hasToken NOTIFY changed)
    Q_PROPERTY(QString tokenProblem MEMBER m_tokenProblem NOTIFY changed)
    /// What the QR code is for: "private", "group", or empty while none is shown.
    Q_PROPERTY(QString invitation MEMBER m_invitationKind WRITE setInvitation NOTIFY invitationChanged)
    Q_PROPERTY(QString link READ link NOTIFY invitationChanged)
    Q_PROPERTY(QString registerCommand READ registerCommand NOTIFY invitationChanged)
    Q_PROPERTY(bool usersAreFixed READ usersAreFixed NOTIFY changed)
    Q_PROPERTY(cr::desktop::RowModel *users READ users CONSTANT)

public:
    BotSetup(const Parts &parts, QObject *parent, Clock clock = systemTime);

    QVariantMap steps() const;
    QString username() const { return m_bot.username(); }
    bool hasToken() const { return m_bot.hasToken(); }
    /// An empty text forgets the token.
    Q_INVOKABLE void storeToken(const QString &pasted);
    Q_INVOKABLE void tryAgain();

    void setInvitation(const QString &kind);
    QString link() const;
    QString registerCommand() const;

    bool usersAreFixed() const { return m_users.isFixedBySetting(); }
    RowModel *users() { return &m_userRows; }
    /// Returns why not, or an empty text.
    Q_INVOKABLE QString removeUser(const QString &userId);

signals:
    void changed();
    void invitationChanged();
    /// Someone has used the token that was shown.
    void invitationTaken();

private:
    void refresh();
    void renewInvitation();
    void listUsers();

    TelegramBot &m_bot;
    TelegramUsers &m_users;
    Clock m_clock;
    QString m_tokenProblem;
    QString m_invitationKind;
    std::optional<TelegramBot::Invitation> m_invitation;
    QString m_invitedTo;
    RowModel m_userRows;
    QTimer m_tick;
};

} // namespace cr::desktop
