#include "app/InstanceOperations.h"

#include "app/Relay.h"
#include "model/json/Json.h"

#include <QCoreApplication>
#include <QDir>

namespace cr {
namespace {

ops::Response describeInstance(Relay &relay, const Settings &settings)
{
    const Hub &hub = relay.hub();
    const auto devices = relay.access().devices();
    const auto events = hub.events.recent(5);
    if (!devices || !events)
        return devices ? events.error() : devices.error();
    return QJsonObject{{"running", true},
                       {"version", QCoreApplication::applicationVersion()},
                       {"pid", QCoreApplication::applicationPid()},
                       {"dataDir", QDir::toNativeSeparators(settings.dataDir)},
                       {"url", relay.address().url().toString(QUrl::FullyEncoded)},
                       {"connected", hub.roster.defaultSource().isConnected()},
                       {"health", toJson(hub.roster.defaultSource().health)},
                       {"windows", toJsonArray(hub.roster.windows())},
                       {"chats", toJsonArray(hub.roster.chats())},
                       {"inbox", hub.inbox.requests().size()},
                       {"outbox", hub.outbox.entries().size()},
                       {"devices", devices->size()},
                       {"clients", relay.access().connectionCount()},
                       {"recentEvents", toJsonArray(*events)}};
}

} // namespace

void addInstanceOperations(ops::Table &table, Relay &relay, const Settings &settings)
{
    using namespace ops;
    using enum Effect;

    table.add({"status", desk, None},
              [&relay, &settings](const Call &) { return describeInstance(relay, settings); });
    table.add({"doctor", desk, None}, [&relay](const Call &) { return toJsonArray(relay.checks()); });
    table.add({"mcp-port", desk, None}, [&settings](const Call &) {
        Response port;
        port.data = settings.mcpPort;
        return port;
    });
    table.add({"open", desk, None}, [&relay](const Call &) { return relay.openWindow(); });
}

} // namespace cr
