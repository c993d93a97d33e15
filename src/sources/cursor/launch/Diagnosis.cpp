#include "sources/cursor/launch/Diagnosis.h"

#include <QHostAddress>

namespace cr::cursor {
namespace {

QString portFlag(const Observation &seen)
{
    return launchArguments(seen.portNumber()).first();
}

} // namespace

bool Observation::isLocal() const
{
    return endpoint.host() == "localhost" || QHostAddress(endpoint.host()).isLoopback();
}

Diagnosis Diagnosis::of(const Observation &seen)
{
    const QString address = seen.endpoint.toString();
    if (seen.port == PortState::Connected)
        return {};
    if (seen.port == PortState::Unknown)
        return {Kind::Waiting, tr("Looking for Cursor.")};
    if (seen.port == PortState::NoWindow)
        return {Kind::NoWindow, tr("No Cursor window is open at %1.").arg(address), tr("Open one.")};
    if (seen.port == PortState::Closed || (seen.port == PortState::Silent && !seen.isLocal()))
        return ofClosedPort(seen);

    // Cursor's own port is silent while it is busy, starting or ending.
    const bool mayBeCursor = seen.installation && !seen.installation->running.isEmpty() &&
                             (seen.installation->requestedPort() == seen.portNumber() || seen.lostItsPort);
    if (seen.port == PortState::Silent && mayBeCursor)
        return {Kind::Waiting, tr("Cursor is not answering."), tr("Wait for it, or restart it.")};
    // A forwarded port is like this while Cursor is closed.
    if (seen.port == PortState::Silent)
        return {Kind::PortTaken, tr("Something holds the port at %1, but does not answer.").arg(address),
                tr("If it forwards to Cursor, start Cursor with %1; otherwise stop it, or use another port.")
                    .arg(portFlag(seen))};
    return {Kind::PortTaken, tr("Another program answers at %1, where Cursor should.").arg(address),
            tr("Stop that program, or use another port, both in CDP_URL and as Cursor's "
               "--remote-debugging-port.")};
}

Diagnosis Diagnosis::ofClosedPort(const Observation &seen)
{
    if (!seen.isLocal())
        return {Kind::Unreachable, tr("Nothing answers at %1.").arg(seen.endpoint.toString()),
                tr("On that computer, quit Cursor fully and start it with %1.").arg(portFlag(seen))};
    if (!seen.installation)
        return {Kind::Waiting, tr("Looking for Cursor.")};
    if (!seen.installation->running.isEmpty())
        return ofRunningCursor(seen);
    if (seen.doing == Observation::Doing::Starting)
        return {Kind::Waiting, tr("Cursor is starting.")};
    if (seen.doing == Observation::Doing::Closing)
        return {Kind::Waiting, tr("Cursor has closed, and seems to be updating itself.")};
    if (seen.installation->program.isEmpty())
        return {Kind::NotInstalled, tr("Cursor is not running, and its program was not found."),
                tr("Say where it is in Settings (CURSOR_PATH), or start it yourself with %1.")
                    .arg(portFlag(seen))};
    return {Kind::NotRunning, tr("Cursor is not running."),
            tr("Start it from the Set-up window, or with %1.").arg(portFlag(seen))};
}

Diagnosis Diagnosis::ofRunningCursor(const Observation &seen)
{
    if (seen.doing == Observation::Doing::Closing)
        return {Kind::Waiting, tr("Waiting for Cursor to close."),
                tr("If it asks about unsaved work, answer it there.")};
    const std::optional<quint16> requested = seen.installation->requestedPort();
    if (requested && *requested != seen.portNumber())
        return {
            Kind::OtherPort,
            tr("Cursor was started with debugging port %1, not %2.").arg(*requested).arg(seen.portNumber()),
            tr("Set CDP_URL to that port.")};
    if (seen.isNewProcess)
        return {Kind::Waiting, tr("Cursor is starting or closing.")};
    return {
        Kind::NoPort,
        seen.lostItsPort
            ? tr("Cursor has started again without its debugging port, as it does after an update.")
            : tr("Cursor is running without its debugging port."),
        tr("Restart it from the Set-up window, or quit it fully and start it with %1.").arg(portFlag(seen))};
}

} // namespace cr::cursor
