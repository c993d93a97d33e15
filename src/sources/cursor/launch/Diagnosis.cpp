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

bool Observation::isDebuggerPossible() const
{
    // An update replaces the files under a Cursor that goes on running, port and all.
    return !isLocal() || port == PortState::Connected || !installation || !installation->refusesDebugger() ||
           installation->requestedPort();
}

bool Observation::isKnownToTakeFlag() const
{
    return installation && !installation->refusesDebugger() &&
           (lostItsPort || !installation->version.isNull());
}

Diagnosis Diagnosis::of(const Observation &seen)
{
    if (seen.port == PortState::Connected || seen.hasHooks)
        return {};
    if (!seen.isLocal() || !seen.installation)
        return ofDebugger(seen);
    if (seen.isDebuggerPossible()) {
        Diagnosis debugger = ofDebugger(seen);
        if (debugger.kind == Kind::NoWindow ||
            (debugger.kind == Kind::Waiting && seen.doing != Observation::Doing::Closing))
            return debugger;
    }
    if (seen.installation->running.isEmpty())
        return ofAbsentCursor(seen);

    QString reason = tr("Cursor is running, but is not connected.");
    if (seen.lostItsPort && seen.installation->refusesDebugger())
        reason = tr("Cursor has been updated, and has to be connected anew.");
    else if (seen.lostItsPort && !seen.installation->requestedPort())
        reason = tr("Cursor has started again without its debugging port, as it does after an update.");
    return {Kind::NotConnected, reason,
            tr("Choose Connect to Cursor in the Set-up window, or run: cursor-remote-cli integrate --user")};
}

Diagnosis Diagnosis::ofDebugger(const Observation &seen)
{
    const QString address = seen.endpoint.toString();
    if (seen.port == PortState::Connected)
        return {};
    if (seen.port == PortState::Unknown || (seen.isLocal() && !seen.installation))
        return {Kind::Waiting, tr("Looking for Cursor.")};
    if (seen.port == PortState::NoWindow)
        return {Kind::NoWindow, tr("No Cursor window is open at %1.").arg(address), tr("Open one.")};
    if (!seen.isLocal() && seen.port != PortState::OtherProgram)
        return {
            Kind::Unreachable, tr("Nothing answers at %1.").arg(address),
            tr("With Cursor 3.31 or older on that computer, quit it fully and start it with %1. For a newer "
               "one, run CursorRemote there.")
                .arg(portFlag(seen))};
    if (seen.port == PortState::Closed)
        return seen.installation->running.isEmpty() ? ofAbsentCursor(seen) : ofClosedPort(seen);
    if (seen.port == PortState::OtherProgram)
        return {Kind::PortTaken,
                tr("Another program answers at %1, Cursor's debugging address.").arg(address),
                tr("To use the debugging port, stop that program, or set another port in CDP_URL.")};

    // Cursor's own port is silent while it is busy, starting or ending.
    if (!seen.installation->running.isEmpty() &&
        (seen.installation->requestedPort() == seen.portNumber() || seen.lostItsPort))
        return {Kind::Waiting, tr("Cursor is not answering."), tr("Wait for it, or restart it.")};
    // A forwarded port is like this while Cursor is closed.
    return {
        Kind::PortTaken, tr("Something holds the port at %1, but does not answer.").arg(address),
        tr("If it forwards to Cursor 3.31 or older, start that with %1; otherwise stop it, or use another "
           "port.")
            .arg(portFlag(seen))};
}

Diagnosis Diagnosis::ofAbsentCursor(const Observation &seen)
{
    if (seen.doing == Observation::Doing::Starting)
        return {Kind::Waiting, tr("Cursor is starting.")};
    if (seen.doing == Observation::Doing::Closing)
        return {Kind::Waiting, tr("Cursor has closed, and seems to be updating itself.")};
    // Only for those who have been using it.
    const QString aboutFlag =
        seen.lostItsPort && seen.isKnownToTakeFlag()
            ? u' ' + tr("Up to version 3.31, %1 opens its debugging port.").arg(portFlag(seen))
            : QString();
    if (seen.installation->program.isEmpty())
        return {Kind::NotInstalled, tr("Cursor is not running, and its program was not found."),
                tr("Say where it is in Settings (CURSOR_PATH), or start it yourself.") + aboutFlag};
    return {Kind::NotRunning, tr("Cursor is not running."),
            tr("Start it as usual, or from the Set-up window.") + aboutFlag};
}

Diagnosis Diagnosis::ofClosedPort(const Observation &seen)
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
    if (seen.isNewProcess || seen.installation->refusesDebugger())
        return {Kind::Waiting, tr("Cursor is starting or closing.")};
    return {Kind::NoPort, tr("Cursor is running without its debugging port."),
            tr("That is optional: up to version 3.31, %1 also lets a phone press Cursor's own buttons.")
                .arg(portFlag(seen))};
}

} // namespace cr::cursor
