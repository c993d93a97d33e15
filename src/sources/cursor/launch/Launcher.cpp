#include "sources/cursor/launch/Launcher.h"

#include "base/Clock.h"
#include "base/InThread.h"
#include "base/Logging.h"
#include "platform/FreePort.h"
#include "sources/cursor/launch/DebugFlagRefusal.h"
#include "sources/cursor/launch/MenuShortcut.h"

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
/// A running Cursor's files can be updated too.
constexpr std::chrono::milliseconds fullLookInterval = 60s;
/// How long we say why a port that was asked for has not come.
constexpr std::chrono::seconds refusalIsNews = 10min;

qint64 firstProcessId(const Installation &installation)
{
    return installation.running.isEmpty() ? 0 : installation.running.first().id;
}

} // namespace

Launcher::Launcher(SettingsStore &settings)
    : m_settings(settings), m_seen{settings.current().cdpUrl}, m_starter(settings.current().dataDir)
{
    m_nextPoll.setSingleShot(true);
    connect(&m_nextPoll, &QTimer::timeout, this, &Launcher::poll);
    connect(&m_starter, &Starter::startedAgain, this, [this] { setDoing(Doing::Starting); });
    connect(&settings, &SettingsStore::changed, this, &Launcher::applySettings);
    look();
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

void Launcher::noteHooks(bool areConnected)
{
    if (std::exchange(m_seen.hasHooks, areConnected) == areConnected)
        return;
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
    const bool lacksOnlyHooks = diagnosis.kind == Kind::NotConnected;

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
         .isUrgent = lacksOnlyHooks && m_seen.doing == Doing::Nothing,
         .waitsFor = lacksOnlyHooks ? QString(check_name::hooks) : QString()});
    for (const std::optional<Check> &extra : {debuggerCheck(diagnosis), shortcutCheck()}) {
        if (extra)
            found.append(*extra);
    }
    return found;
}

/// It is an extra, so never unavailable.
std::optional<Check> Launcher::debuggerCheck(const Diagnosis &overall)
{
    if (m_seen.port == PortState::Connected)
        return Check{check_name::debugger};
    const QDateTime refusedAt = m_seen.installation ? m_seen.installation->refusedAt : QDateTime();
    if (refusedAt.isValid() && qAbs(refusedAt.secsTo(systemTime())) < refusalIsNews.count())
        return Check{.name = check_name::debugger,
                     .state = Check::State::Degraded,
                     .reason = tr("Cursor refuses a debugging port, so it was started without one."),
                     .fix = tr("It does so from version 3.32 on. Our hooks need no port."),
                     .isUrgent = true};
    if (!m_explainsUpdate.hasExpired())
        return Check{check_name::debugger, Check::State::Degraded,
                     tr("Cursor has been updated, and can no longer open a debugging port."),
                     tr("It was left running. Our hooks need no port.")};
    if (!m_seen.isDebuggerPossible())
        return std::nullopt;
    const Diagnosis own = Diagnosis::ofDebugger(m_seen);
    const bool isAboutPort =
        own.kind != Diagnosis::Kind::NotRunning && own.kind != Diagnosis::Kind::NotInstalled;
    if (!isAboutPort || own.fix.isEmpty() || own.reason == overall.reason)
        return std::nullopt;
    return Check{check_name::debugger, Check::State::Degraded, own.reason, own.fix, remedyFor(own.kind)};
}

std::optional<Check> Launcher::shortcutCheck()
{
    if (!m_seen.isLocal() || !m_seen.isKnownToTakeFlag() || m_seen.installation->program.isEmpty())
        return std::nullopt;
    const Shortcut shortcut = menuShortcut(m_settings, m_lastProgram);
    if (shortcut.exists())
        return Check{"cursor shortcut"};
    return Check{"cursor shortcut", Check::State::Degraded,
                 tr("Started the usual way, Cursor has no debugging port."),
                 tr("That is optional: the shortcut \"%1\" would start it with one.").arg(shortcut.name),
                 Remedy{tr("Add the shortcut"), {}, [shortcut] { return shortcut.write(); }}};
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

/// Listing all processes takes milliseconds, so it is done only while one may be about to appear.
void Launcher::poll()
{
    const qint64 processId = m_seen.installation ? firstProcessId(*m_seen.installation) : 0;
    const bool isConnected = m_seen.port == PortState::Connected || m_seen.hasHooks;
    const bool isUnchanged = processId != 0 ? isRunning(processId) : isConnected || !m_seen.isLocal();
    if (isUnchanged && m_seen.doing == Doing::Nothing && !m_nextFullLook.hasExpired())
        review();
    else
        look();
}

void Launcher::look()
{
    if (std::exchange(m_isLooking, true))
        return;
    const QString chosen = m_settings.current().cursorPath;
    runInThread(
        this,
        [chosen, last = m_lastProgram, dataDir = m_settings.current().dataDir] {
            return findInstallation(chosen, last, dataDir);
        },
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
    m_nextFullLook = QDeadlineTimer(fullLookInterval);
    if (!found.program.isEmpty()) {
        m_lastProgram = found.program;
        renewShortcut();
    }
    if (m_givesUp.hasExpired() || (m_seen.doing == Doing::Starting && !found.running.isEmpty()))
        m_seen.doing = Doing::Nothing;
    if (m_seen.doing == Doing::Closing && found.running.isEmpty() && !found.program.isEmpty()) {
        // Quitting has applied an update. The user asked for the port, and is told why there is none.
        if (found.refusesDebugger())
            refusal::note(m_settings.current().dataDir, found.program);
        warnIfFailed(start());
    }
    if (const qint64 processId = firstProcessId(found);
        std::exchange(m_toldProcessId, processId) != processId)
        emit runningChanged(processId);
    review();
}

void Launcher::renewShortcut()
{
    const Shortcut shortcut = menuShortcut(m_settings, m_lastProgram);
    // Earlier versions of ours wrote the flag into it.
    const bool hasFlag =
        !std::exchange(m_hasReadShortcut, true) && shortcut.mentions("--remote-debugging-port");
    if ((std::exchange(m_hasOldShortcut, false) || hasFlag) && shortcut.exists())
        warnIfFailed(shortcut.write());
}

void Launcher::review()
{
    const bool expectsPort = m_seen.installation && m_seen.installation->requestedPort();
    m_seen.isNewProcess =
        m_sinceProcessChanged.isValid() &&
        !m_sinceProcessChanged.hasExpired((expectsPort ? slowestStart : usualStart).count());
    explain();
    m_nextPoll.start(m_seen.doing == Doing::Nothing ? 3000ms : 500ms);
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
    const bool hasStarted = m_starter.start(m_lastProgram, m_seen.portNumber());
    setDoing(hasStarted ? Doing::Starting : Doing::Nothing);
    if (!hasStarted)
        return Error{"launch_failed", tr("%1 could not be started; check its path in Settings.")
                                          .arg(QDir::toNativeSeparators(m_lastProgram))};
    qCInfo(launchLog) << "Started Cursor.";
    return {};
}

Result<> Launcher::restart()
{
    // Looked up afresh, since an old id may be another program's by now, and an update may have come.
    const Settings &settings = m_settings.current();
    const Installation now = findInstallation(settings.cursorPath, m_lastProgram, settings.dataDir);
    if (now.refusesDebugger()) {
        m_explainsUpdate = QDeadlineTimer(refusalIsNews);
        look();
        return {};
    }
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
    m_nextPoll.start(0);
    explain();
}

} // namespace cr::cursor
