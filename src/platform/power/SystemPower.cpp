#include "platform/power/SystemPower.h"

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QDBusUnixFileDescriptor>
#endif

namespace cr {

#ifdef Q_OS_WIN

void SystemPower::askIsOnMains(std::function<void(bool)> reply)
{
    SYSTEM_POWER_STATUS status{};
    reply(!GetSystemPowerStatus(&status) || status.ACLineStatus != 0);
}

void SystemPower::stayAwake(const QString &why)
{
    std::wstring text = why.toStdWString();
    REASON_CONTEXT reason{};
    reason.Version = POWER_REQUEST_CONTEXT_VERSION;
    reason.Flags = POWER_REQUEST_CONTEXT_SIMPLE_STRING;
    reason.Reason.SimpleReasonString = text.data();
    HANDLE request = PowerCreateRequest(&reason);
    m_wasRefused = request == INVALID_HANDLE_VALUE;
    if (m_wasRefused)
        return;
    m_request = std::shared_ptr<void>(request, CloseHandle);
    // With Modern Standby, a dark screen suspends desktop programs unless one also asks to go on running.
    m_wasRefused = !PowerSetRequest(request, PowerRequestSystemRequired) ||
                   !PowerSetRequest(request, PowerRequestExecutionRequired);
}

#else

namespace {

template <typename Value, typename Reply>
void callSystemBus(const QDBusMessage &call, QObject *context, Reply reply)
{
    auto *watcher = new QDBusPendingCallWatcher(QDBusConnection::systemBus().asyncCall(call), context);
    const auto finish = [watcher, reply = std::move(reply)] {
        watcher->deleteLater();
        const QDBusPendingReply<Value> answer = *watcher;
        reply(answer.isValid() ? std::optional(answer.value()) : std::nullopt);
    };
    // With no bus the call has failed already, and signals nothing.
    if (watcher->isFinished())
        finish();
    else
        QObject::connect(watcher, &QDBusPendingCallWatcher::finished, context, finish);
}

} // namespace

void SystemPower::askIsOnMains(std::function<void(bool)> reply)
{
    QDBusMessage call = QDBusMessage::createMethodCall("org.freedesktop.UPower", "/org/freedesktop/UPower",
                                                       "org.freedesktop.DBus.Properties", "Get");
    call << QString("org.freedesktop.UPower") << QString("OnBattery");
    callSystemBus<QDBusVariant>(call, this,
                                [reply = std::move(reply)](const std::optional<QDBusVariant> &onBattery) {
                                    reply(!onBattery || !onBattery->variant().toBool());
                                });
}

void SystemPower::stayAwake(const QString &why)
{
    QDBusMessage call = QDBusMessage::createMethodCall("org.freedesktop.login1", "/org/freedesktop/login1",
                                                       "org.freedesktop.login1.Manager", "Inhibit");
    call << QString("sleep") << QString("CursorRemote") << why << QString("block");
    // The lock lasts while its file descriptor is open. It may arrive after allowSleep().
    const auto lock = std::make_shared<QDBusUnixFileDescriptor>();
    m_request = lock;
    callSystemBus<QDBusUnixFileDescriptor>(
        call, this, [this, lock](const std::optional<QDBusUnixFileDescriptor> &granted) {
            m_wasRefused = !granted;
            if (granted)
                *lock = *granted;
        });
}

#endif

} // namespace cr
