#include "services/access/Access.h"

#include "hub/EventLog.h"

#include <QLoggingCategory>

namespace cr {
namespace {
Q_LOGGING_CATEGORY(accessLog, "cr.access")
}

Access::Access(Database &database, EventLog &events, const Clock &clock)
    : m_events(events), m_codes(clock), m_devices(database, clock)
{
}

Result<Credentials> Access::pair(const QString &code, const QString &deviceName, const QHostAddress &from)
{
    if (const auto redeemed = m_codes.redeem(code, from); !redeemed)
        return redeemed.error();
    auto credentials = m_devices.add(deviceName);
    if (credentials) {
        const Device &device = credentials->device;
        m_events.record({.kind = "pair", .actor = device.name, .detail = from.toString(), .result = "ok"});
        qCInfo(accessLog).noquote() << "Paired" << device.name << "from" << from.toString() << "as"
                                    << device.id;
    }
    return credentials;
}

Check Access::check() const
{
    const auto paired = m_devices.all();
    if (!paired)
        return {"devices", Check::State::Unavailable, "The paired devices cannot be read.",
                paired.error().message};
    return paired->isEmpty() ? Check{"devices", Check::State::Degraded, "No device is paired.",
                                     "Run: cursor-remote-cli pair"}
                             : Check{"devices"};
}

Result<> Access::revoke(const QString &deviceId, const QString &actor)
{
    const auto device = m_devices.remove(deviceId);
    if (!device)
        return device.error();
    emit revoked(deviceId);
    m_events.record({.kind = "revoke", .actor = actor, .detail = device->name, .result = "ok"});
    qCInfo(accessLog).noquote() << "Revoked" << device->name;
    return {};
}

} // namespace cr
