#include "frontends/desktop/settings/Preferences.h"

#include "base/Logging.h"
#include "frontends/desktop/Diagnostics.h"
#include "platform/FreePort.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDesktopServices>
#include <QDir>
#include <QLocale>

namespace cr::desktop {

Preferences::Preferences(Parts parts)
    : m_parts(std::move(parts)), m_devices(this), m_bot(m_parts, this), m_https(m_parts, this),
      m_alerts(m_parts, this), m_guard(m_parts, this), m_model(m_parts.drive.model, this)
{
    connect(&m_parts.settings, &SettingsStore::changed, this, &Preferences::changed);
    connect(&m_parts.access, &Access::devicesChanged, this, &Preferences::listDevices);
    listDevices();
}

QVariantMap Preferences::fields() const
{
    const SettingsStore &store = m_parts.settings;
    QVariantMap all;
    for (const SettingRule &rule : settingRules())
        all.insert(rule.name, QVariantMap{{"value", rule.write(store.current())},
                                          {"written", rule.isSecret ? QString() : store.written(rule.name)},
                                          {"isSet", !store.written(rule.name).isEmpty()},
                                          {"isOverridden", store.isOverridden(rule.name)}});
    return all;
}

QString Preferences::problemWith(const QString &name, const QString &text) const
{
    const auto wanted = m_parts.settings.preview(name, text);
    return wanted ? problemWithListening(name, text, *wanted) : wanted.error().message;
}

QString Preferences::set(const QString &name, const QString &text)
{
    QString problem = problemWith(name, text);
    if (problem.isEmpty())
        problem = reasonOf(m_parts.settings.set(name, text));
    if (!problem.isEmpty())
        emit changed(); // A switch that has moved goes back.
    return problem;
}

QString Preferences::setStartsAtLogIn(bool on)
{
    const Result<> result = on ? logInShortcut().write() : logInShortcut().remove();
    emit changed();
    return reasonOf(result);
}

QString Preferences::renameDevice(const QString &deviceId, const QString &name)
{
    return name.trimmed().isEmpty() ? tr("Give it a name.") : reasonOf(m_parts.access.rename(deviceId, name));
}

QString Preferences::revokeDevice(const QString &deviceId)
{
    return reasonOf(m_parts.access.revoke(deviceId, deskActor));
}

QString Preferences::dataFolder() const
{
    return QDir::toNativeSeparators(m_parts.settings.current().dataDir);
}

void Preferences::openLogFolder() const
{
    QDesktopServices::openUrl(QUrl::fromLocalFile(logFolder(m_parts.settings.current().dataDir)));
}

QString Preferences::diagnostics() const
{
    return diagnosticsReport(m_parts);
}

QString Preferences::problemWithListening(const QString &name, const QString &text,
                                          const Settings &wanted) const
{
    const Settings &now = m_parts.settings.current();
    if (name == setting::serverPort && (text.trimmed().isEmpty() || wanted.serverPort == 0))
        return tr("Phones need a port that stays the same. Enter one, such as %1.").arg(now.serverPort);
    if (wanted.serverPort != now.serverPort && !canListenOn(wanted.serverHost, wanted.serverPort))
        return tr("Port %1 is in use or reserved. Choose another.").arg(wanted.serverPort);
    if (wanted.serverHost != now.serverHost && !canListenOn(wanted.serverHost, 0))
        return tr("This computer has no such address.");
    return {};
}

Shortcut Preferences::logInShortcut() const
{
    Shortcut shortcut{
        Shortcut::Place::LogIn, "CursorRemote", QCoreApplication::applicationFilePath(), {"--background"}};
    const QString dataDir = m_parts.settings.current().dataDir;
    if (dataDir != defaultSettings({}).dataDir) {
        const QByteArray mark =
            QCryptographicHash::hash(dataDir.toUtf8(), QCryptographicHash::Sha256).left(3);
        shortcut.name += u' ' + QString::fromLatin1(mark.toHex());
        shortcut.arguments << "--data-dir" << dataDir;
    }
    return shortcut;
}

void Preferences::listDevices()
{
    const auto paired = m_parts.access.devices();
    QList<QVariantMap> rows;
    for (const Device &device : paired ? *paired : QList<Device>()) {
        const bool isConnected = m_parts.access.isConnected(device.id);
        const QString seen = QLocale().toString(device.lastSeen.toLocalTime(), QLocale::ShortFormat);
        rows.append({{"id", device.id},
                     {"name", device.name},
                     {"isConnected", isConnected},
                     {"presence", isConnected ? tr("Connected now") : tr("Last seen %1").arg(seen)}});
    }
    m_devices.setRows(rows);
}

} // namespace cr::desktop
