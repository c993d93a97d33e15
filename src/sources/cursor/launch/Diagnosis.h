#pragma once

#include "sources/cursor/launch/Installation.h"
#include "sources/cursor/launch/PortState.h"

#include <QCoreApplication>
#include <QUrl>

namespace cr::cursor {

/// All that is known of why Cursor may not be connected.
struct Observation {
    enum class Doing { Nothing, Closing, Starting };

    QUrl endpoint;
    PortState port = PortState::Unknown;
    std::optional<Installation> installation; ///< Nothing until the first look.
    bool isNewProcess = false;                ///< It is too young to have opened its port for sure.
    bool lostItsPort = false;                 ///< An earlier process had the port.
    Doing doing = Doing::Nothing;             ///< At the user's request.
    bool hasHooks = false;                    ///< They reach Cursor.

    bool isLocal() const;
    /// Whether the port is worth asking.
    bool isDebuggerPossible() const;
    bool isKnownToTakeFlag() const;
    quint16 portNumber() const { return static_cast<quint16>(endpoint.port(80)); }
};

/// The state of the connection, in the user's words.
struct Diagnosis {
    enum class Kind {
        Connected,
        Waiting, ///< It should mend itself.
        NotInstalled,
        NotRunning,
        NotConnected, ///< It is running, and no route reaches it.
        NoPort,
        OtherPort,
        PortTaken,
        NoWindow,
        Unreachable,
    };

    Kind kind = Kind::Connected;
    QString reason;
    QString fix;

    /// By any route.
    static Diagnosis of(const Observation &seen);
    static Diagnosis ofDebugger(const Observation &seen);

private:
    Q_DECLARE_TR_FUNCTIONS(Diagnosis)

    static Diagnosis ofAbsentCursor(const Observation &seen);
    static Diagnosis ofClosedPort(const Observation &seen);
};

} // namespace cr::cursor
