#include "sources/cursor/launch/Launcher.h"

#include "base/InThread.h"
#include "base/Logging.h"
#include "base/os/FreePort.h"
#include "sources/cursor/launch/Start.h"

#include <QDir>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

Q_LOGGING_CATEGORY(launchLog, "cr.cursor.launch")

using Doing = Observation::Doing;

/// How long a process may take to open its port: one that was asked to, and any other.
constexpr std::chrono::milliseconds slowestStart = 60s;
constexpr std::chrono::milliseconds usualStart = 5s;
/// Consent to a restart does not last: Cursor must not come back when the user quits it much later.
constexpr std::chrono::milliseconds slowestClose = 120s;

qint64 firstProcessId(const Installation &installation)
{
    return installation.running.isEmpty() ? 0 : installation.running.first().id;
}

} // namespace

Launcher::Launcher(SettingsStore &settings) : m_settings(settings), m_seen{settings.current().cdpUrl}
{
    m_nextLook.setSingleShot(true);
    connect(&m_nextLook, &QTimer::timeout, this, &Launcher::look);
    connect(&settings, &SettingsStore::changed, this, &Launcher::applySettings);
}

void Launcher::notePort(PortState state)
{
    if (std::exchange(m_seen.port, state) == state)
        return;
    if (state == PortState::Connected) {
        m_seen.lostItsPort = true;
        m_seen.doing = Doing::Nothing;
    } else if (state == PortState::Unknown && m_seen.lostItsPort) {
        m_sinceProcessChanged.start(); // The port closes before the process ends.
    }
    m_seen.isNewProcess = m_seen.isNewProcess || m_sinceProcessChanged.isValid();
    explain();
    look();
}

QList<Check> Launcher::checks()
{
    using Kind = Diagnosis::Kind;
    const Diagnosis diagnosis = Diagnosis::of(m_seen);
    const bool hasProgram = m_seen.installation && !m_seen.installation->program.isEmpty();
    const bool isThere = hasProgram || !m_seen.isLocal() || diagnosis.kind == Kind::Connected ||
                         diagnosis.kind == Kind::NoWindow;

    QList<Check> found;
    found.append(isThere ? Check{check_name::cursorProgram}
                         : Check{check_name::cursorProgram, Check::State::Degraded,
                                 tr("Cursor's program has not been found."),
                                 tr("Install Cursor, or give its path in Settings (CURSOR_PATH).")});
    found.append(
        {.name = check_name::cursor,
         .state = diagnosis.kind == Kind::Connected ? Check::State::Works : Check::State::Unavailable,
         .reason = diagnosis.reason,
         .fix = diagnosis.fix,
         .remedy = remedyFor(diagnosis.kind),
         .isUrgent = diagnosis.kind == Kind::NoPort});
    if (hasProgram && m_seen.isLocal())
        found.append(
            shortcut().exists()
                ? Check{"cursor shortcut"}
                : Check{"cursor shortcut", Check::State::Degraded,
                        tr("Started the usual way, Cursor has no debugging port."),
                        tr("The shortcut \"%1\" would always start it with one.").arg(shortcut().name),
                        Remedy{tr("Add the shortcut"), {}, [this] { return shortcut().write(); }}});
    return found;
}

void Launcher::applySettings(const Settings &before)
{
    const Settings &settings = m_settings.current();
    if (settings.cdpUrl == before.cdpUrl && settings.cursorPath == before.cursorPath)
        return;
    m_seen.endpoint = settings.cdpUrl;
    m_seen.lostItsPort = false;
    m_seen.doing = Doing::Nothing;
    m_seen.installation.reset();
    m_lastProgram.clear();
    m_hasOldShortcut = true;
    look();
}

void Launcher::look()
{
    if (!m_seen.isLocal() || std::exchange(m_isLooking, true))
        return;
    const QString chosen = m_settings.current().cursorPath;
    runInThread(
        this, [chosen, last = m_lastProgram] { return findInstallation(chosen, last); },
        [this, chosen](const Installation &found) {
            m_isLooking = false;
            if (chosen == m_settings.current().cursorPath)
                onLooked(found);
            else
                look();
        });
}

void Launcher::onLooked(const Installation &found)
{
    if (m_seen.installation && firstProcessId(*m_seen.installation) != firstProcessId(found)) {
        m_sinceProcessChanged.start();
        // Someone else has started it, an updater for one.
        if (m_seen.doing == Doing::Closing && !found.running.isEmpty())
            m_seen.doing = Doing::Nothing;
    } else if (!m_seen.installation && found.requestedPort()) {
        m_sinceProcessChanged.start();
    }
    m_seen.installation = found;
    if (!found.program.isEmpty()) {
        m_lastProgram = found.program;
        if (std::exchange(m_hasOldShortcut, false) && shortcut().exists())
            warnIfFailed(shortcut().write());
    }
    if (m_givesUp.hasExpired())
        m_seen.doing = Doing::Nothing;
    if (m_seen.doing == Doing::Closing && found.running.isEmpty() && !found.program.isEmpty())
        warnIfFailed(start());

    const bool expectsPort = found.requestedPort() || m_seen.doing == Doing::Starting;
    m_seen.isNewProcess =
        m_sinceProcessChanged.isValid() &&
        !m_sinceProcessChanged.hasExpired((expectsPort ? slowestStart : usualStart).count());
    explain();
    if (m_seen.port != PortState::Connected)
        m_nextLook.start(m_seen.doing == Doing::Nothing ? 3000ms : 500ms);
}

void Launcher::explain()
{
    const Diagnosis diagnosis = Diagnosis::of(m_seen);
    emit explained((diagnosis.reason + u' ' + diagnosis.fix).trimmed());
}

std::optional<Remedy> Launcher::remedyFor(Diagnosis::Kind kind)
{
    using Kind = Diagnosis::Kind;
    const bool mayChoosePort = m_seen.isLocal() && !m_settings.isOverridden(setting::cdpUrl);
    if (kind == Kind::NotRunning)
        return Remedy{tr("Start Cursor"), {}, [this] { return start(); }};
    if (kind == Kind::NoPort && !m_lastProgram.isEmpty())
        return Remedy{
            tr("Restart Cursor"),
            tr("Cursor will be asked to close, and then started again with its debugging port. Agents "
               "that are running will stop, and it may ask you about unsaved files."),
            [this] { return restart(); }};
    if (kind == Kind::PortTaken && mayChoosePort)
        return Remedy{tr("Use another port"), {}, [this] { return usePort(findQuietPort()); }};
    if (kind == Kind::OtherPort && mayChoosePort) {
        const quint16 port = m_seen.installation->requestedPort().value_or(0);
        return Remedy{tr("Use port %1").arg(port), {}, [this, port] { return usePort(port); }};
    }
    return std::nullopt;
}

Result<> Launcher::start()
{
    const bool hasStarted = startProgram(m_lastProgram, m_seen.portNumber());
    setDoing(hasStarted ? Doing::Starting : Doing::Nothing);
    if (!hasStarted)
        return Error{"launch_failed", tr("%1 could not be started; check its path in Settings.")
                                          .arg(QDir::toNativeSeparators(m_lastProgram))};
    qCInfo(launchLog) << "Started Cursor.";
    return {};
}

Result<> Launcher::restart()
{
    // Looked up afresh, since an old id may be another program's by now.
    const Installation now = findInstallation(m_settings.current().cursorPath, m_lastProgram);
    bool allWereAsked = true;
    for (const Process &process : now.running)
        allWereAsked = askToClose(process.id) && allWereAsked;
    setDoing(Doing::Closing);
    if (!allWereAsked)
        return Error{"launch_failed", tr("Cursor cannot be asked to close. Quit it from its File menu now, "
                                         "and it will be started again.")};
    qCInfo(launchLog) << "Asked Cursor to close.";
    return {};
}

Result<> Launcher::usePort(quint16 port)
{
    QUrl endpoint = m_seen.endpoint;
    endpoint.setPort(port);
    return m_settings.set(setting::cdpUrl, endpoint.toString());
}

void Launcher::setDoing(Observation::Doing doing)
{
    m_seen.doing = doing;
    m_givesUp = QDeadlineTimer(doing == Doing::Closing ? slowestClose : slowestStart);
    m_nextLook.start(0);
    explain();
}

Shortcut Launcher::shortcut() const
{
    return {Shortcut::Place::Menu, "Cursor with remote control", m_lastProgram,
            launchArguments(m_seen.portNumber()), "co.anysphere.cursor"};
}

} // namespace cr::cursor
