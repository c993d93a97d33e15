#include "services/access/pairing/Access.h"

#include "hub/EventLog.h"

#include <QLoggingCategory>

namespace cr {
namespace {
Q_LOGGING_CATEGORY(accessLog, "cr.access")
}

Access::Access(Database &database, EventLog &events, const Clock &clock)
    : m_events(events), m_codes(OneTimeCodes::forPairing(), clock), m_devices(database, clock)
{
}

Result<Credentials> Access::pair(const QString &code, const QString &deviceName, const QHostAddress &from)
{
    const auto redeemed = m_codes.redeem(code, from.toString());
    if (!redeemed)
        return redeemed.error();
    if (!redeemed->deviceId.isEmpty())
        return move(redeemed->deviceId, from);
    auto credentials = m_devices.add(deviceName);
    if (credentials) {
        const Device &device = credentials->device;
        m_events.record({.kind = "pair", .actor = device.name, .detail = from.toString(), .result = "ok"});
        qCInfo(accessLog) << "Paired" << device.name << "from" << from.toString() << "as" << device.id;
        emit paired(device);
        emit devicesChanged();
    }
    return credentials;
}

Result<Credentials> Access::move(const QString &deviceId, const QHostAddress &from)
{
    auto credentials = m_devices.renewToken(deviceId);
    if (credentials) {
        m_events.record(
            {.kind = "move", .actor = credentials->device.name, .detail = from.toString(), .result = "ok"});
        emit moved(deviceId);
    }
    return credentials;
}

void Access::noteArrival(const QString &deviceId)
{
    m_connected.append(deviceId);
    emit devicesChanged();
}

void Access::noteDeparture(const QString &deviceId)
{
    m_connected.removeOne(deviceId);
    m_devices.markSeen(deviceId);
    emit devicesChanged();
}

Check Access::check() const
{
    const auto all = m_devices.all();
    if (!all)
        return {check_name::devices, Check::State::Unavailable, tr("The paired devices cannot be read."),
                all.error().message};
    return all->isEmpty() ? Check{check_name::devices, Check::State::Degraded, tr("No device is paired."),
                                  tr("Choose Pair a phone in the tray menu, or run: cursor-remote-cli pair")}
                          : Check{check_name::devices};
}

Result<> Access::rename(const QString &deviceId, const QString &name)
{
    auto renamed = m_devices.rename(deviceId, name);
    emit devicesChanged();
    return renamed;
}

Result<> Access::revoke(const QString &deviceId, const QString &actor)
{
    const auto device = m_devices.remove(deviceId);
    if (device || m_devices.isShutOut(deviceId))
        emit revoked(deviceId);
    if (!device)
        return device.error();
    m_events.record({.kind = "revoke", .actor = actor, .detail = device->name, .result = "ok"});
    qCInfo(accessLog) << "Revoked" << device->name;
    emit devicesChanged();
    return {};
}

} // namespace cr
