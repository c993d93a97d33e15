#include "sources/cursor/launch/Starter.h"

#include "sources/cursor/launch/DebugFlagRefusal.h"
#include "sources/cursor/launch/Diagnosis.h"
#include "sources/cursor/launch/InstalledVersion.h"

#include <QLoggingCategory>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

Q_LOGGING_CATEGORY(starterLog, "cr.cursor.launch")

constexpr int exitOfRefusal = 1;
/// A refusal takes 0.2 s, but an AppImage has to be mounted first.
constexpr std::chrono::seconds slowestRefusal = 8s;
constexpr std::chrono::seconds slowestScript = 3s;

} // namespace

Starter::Starter(QString dataDir) : m_dataDir(std::move(dataDir))
{
    m_watch.setInterval(100ms);
    connect(&m_watch, &QTimer::timeout, this, &Starter::watch);
}

bool Starter::start(const QString &program, std::optional<quint16> port)
{
    // Read now, since quitting can apply an update.
    const Installation now{program, {}, installedVersion(program), refusal::timeOf(m_dataDir, program)};
    m_program = program;
    m_hasFlag = port && !now.refusesDebugger();
    m_watch.stop();
    if (!spawn(m_hasFlag ? launchArguments(*port) : QStringList()))
        return false;
    if (m_hasFlag)
        m_watch.start();
    return true;
}

bool Starter::startIfItHelps(const Settings &settings)
{
    const Observation wanted{settings.cdpUrl};
    const Installation found = findInstallation(settings.cursorPath, {}, m_dataDir);
    if (found.program.isEmpty())
        return false;
    if (!wanted.isLocal() || found.refusesDebugger())
        return start(found.program, std::nullopt);
    return (found.running.isEmpty() || found.requestedPort() == wanted.portNumber()) &&
           start(found.program, wanted.portNumber());
}

void Starter::finish()
{
    while (m_watch.isActive())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

bool Starter::spawn(const QStringList &arguments)
{
    // Agents can read Cursor's environment.
    QProcessEnvironment environment = environmentWithoutSecrets();
    // With this, which Cursor's terminals can pass on, its program would run as Node.
    environment.remove("ELECTRON_RUN_AS_NODE");
    m_exitCode = startDetached(m_program, arguments, environment);
    m_firstMoments = QDeadlineTimer(slowestRefusal);
    return m_exitCode.valid();
}

void Starter::watch()
{
    if (m_exitCode.valid() && m_exitCode.wait_for(0s) == std::future_status::ready) {
        onEnded(m_exitCode.get());
    } else if (m_firstMoments.hasExpired()) {
        m_watch.stop();
        // A script that starts Cursor in the background ends well, whatever becomes of Cursor.
        if (m_hasFlag && !m_exitCode.valid() && !isAnyCursorRunning(m_program))
            startPlainly();
    }
}

void Starter::onEnded(int exitCode)
{
    // Any later, it is the user who has quit.
    if (exitCode == 0 && slowestRefusal - m_firstMoments.remainingTimeAsDuration() < slowestScript)
        return;
    m_watch.stop();
    if (exitCode == exitOfRefusal && !m_hasFlag) {
        refusal::forget(m_dataDir); // So the flag was not the trouble.
    } else if (exitCode == exitOfRefusal) {
        refusal::note(m_dataDir, m_program);
        startPlainly();
        m_watch.start();
    }
}

void Starter::startPlainly()
{
    qCInfo(starterLog) << "Cursor did not start with the debugging flag, so it is started without.";
    m_hasFlag = false;
    if (spawn({}))
        emit startedAgain();
}

} // namespace cr::cursor
