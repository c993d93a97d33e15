#pragma once

#include "frontends/desktop/Parts.h"
#include "frontends/desktop/models/RowModel.h"
#include "frontends/desktop/settings/AlertSetup.h"
#include "frontends/desktop/settings/BotSetup.h"
#include "frontends/desktop/settings/GuardSetup.h"
#include "frontends/desktop/settings/HttpsSetup.h"
#include "frontends/desktop/settings/ModelSetup.h"
#include "platform/Shortcut.h"

namespace cr::desktop {

/// The settings window's model. Whatever can fail returns the reason, or an empty text.
class Preferences : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Its window is given it.")
    /// By name, `{value, written, isSet, isOverridden}`: what is in force, and what was written for it, if
    /// anything. A secret has neither.
    Q_PROPERTY(QVariantMap fields READ fields NOTIFY changed)
    Q_PROPERTY(bool startsAtLogIn READ startsAtLogIn NOTIFY changed)
    Q_PROPERTY(cr::desktop::RowModel *devices READ devices CONSTANT)
    Q_PROPERTY(cr::desktop::BotSetup *bot READ bot CONSTANT)
    Q_PROPERTY(cr::desktop::HttpsSetup *https READ https CONSTANT)
    Q_PROPERTY(cr::desktop::AlertSetup *alerts READ alerts CONSTANT)
    Q_PROPERTY(cr::desktop::GuardSetup *guard READ guard CONSTANT)
    Q_PROPERTY(cr::desktop::ModelSetup *model READ model CONSTANT)
    Q_PROPERTY(QString dataFolder READ dataFolder CONSTANT)

public:
    explicit Preferences(Parts parts);

    QVariantMap fields() const;
    /// Changes nothing, so it can be asked at each keystroke.
    Q_INVOKABLE QString problemWith(const QString &name, const QString &text) const;
    Q_INVOKABLE QString set(const QString &name, const QString &text);

    bool startsAtLogIn() const { return logInShortcut().exists(); }
    Q_INVOKABLE QString setStartsAtLogIn(bool on);

    RowModel *devices() { return &m_devices; }
    Q_INVOKABLE QString renameDevice(const QString &deviceId, const QString &name);
    Q_INVOKABLE QString revokeDevice(const QString &deviceId);

    BotSetup *bot() { return &m_bot; }
    HttpsSetup *https() { return &m_https; }
    AlertSetup *alerts() { return &m_alerts; }
    GuardSetup *guard() { return &m_guard; }
    ModelSetup *model() { return &m_model; }

    QString dataFolder() const;
    Q_INVOKABLE void openLogFolder() const;
    Q_INVOKABLE QString diagnostics() const;

signals:
    void changed();

private:
    QString problemWithListening(const QString &name, const QString &text, const Settings &wanted) const;
    Shortcut logInShortcut() const;
    void listDevices();

    Parts m_parts;
    RowModel m_devices;
    BotSetup m_bot;
    HttpsSetup m_https;
    AlertSetup m_alerts;
    GuardSetup m_guard;
    ModelSetup m_model;
};

} // namespace cr::desktop
