#pragma once

#include "frontends/desktop/Context.h"
#include "frontends/desktop/Overview.h"
#include "frontends/desktop/models/RowModel.h"

#include <QTimer>

namespace cr::desktop {

/// What the tray and every window share: how things stand, the notices, and the ways to go elsewhere.
class Shell : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Each window is given it.")
    Q_PROPERTY(QString tone READ tone NOTIFY overviewChanged)
    Q_PROPERTY(QString headline READ headline NOTIFY overviewChanged)
    Q_PROPERTY(QString detail READ detail NOTIFY overviewChanged)
    Q_PROPERTY(bool isDark READ isDark NOTIFY settingsChanged)
    Q_PROPERTY(bool isPaused READ isPaused NOTIFY settingsChanged)
    Q_PROPERTY(bool canPause READ canPause CONSTANT)
    Q_PROPERTY(cr::desktop::RowModel *notices READ notices CONSTANT)

public:
    enum Screen {
        MirrorScreen,
        SetupScreen,
        PairingScreen,
        SettingsScreen,
        DevicesScreen,
        TelegramScreen,
        HttpsScreen
    };
    Q_ENUM(Screen)

    /// Something that the user should know, and where to see to it.
    struct Notice {
        QString id; ///< A later notice with the same id replaces this one.
        QString title;
        QString text;
        Screen screen = SetupScreen;
    };

    explicit Shell(const Context &context);

    const Overview &overview() const { return m_overview; }
    QString tone() const;
    QString headline() const { return m_overview.headline; }
    QString detail() const { return m_overview.detail; }
    bool isDark() const;
    bool isPaused() const { return m_settings.current().remotePaused; }
    bool canPause() const { return !m_settings.isOverridden(setting::remotePaused); }
    RowModel *notices() { return &m_noticeRows; }

    void post(const Notice &notice);
    Q_INVOKABLE void dismiss(const QString &noticeId);

    Q_INVOKABLE void setPaused(bool paused);
    /// `screen` is a Screen.
    Q_INVOKABLE void open(int screen, const QString &chatId = {});
    Q_INVOKABLE void quit();
    Q_INVOKABLE void copy(const QString &text);
    /// A link as the browser would take it, with look-alike letters spelled out. Empty if it is not to be
    /// opened.
    Q_INVOKABLE QString addressOf(const QString &link) const;
    Q_INVOKABLE void openInBrowser(const QString &link) const;

signals:
    void overviewChanged();
    void settingsChanged();
    void posted(const cr::desktop::Shell::Notice &notice);
    void openWanted(cr::desktop::Shell::Screen screen, const QString &chatId);

private:
    void showNotices();

    SettingsStore &m_settings;
    Overview m_overview;
    QTimer m_soon;
    QList<Notice> m_notices;
    RowModel m_noticeRows;
};

} // namespace cr::desktop
