#include "services/guard/integration/HooksSetup.h"

#include "base/Clock.h"
#include "base/InThread.h"
#include "services/guard/integration/UserHooks.h"
#include "storage/KeyValueStore.h"

#include <QDir>

namespace cr {
namespace {

/// Emptied when the hooks are installed anew.
constexpr char lastCallName[] = "hooks/lastCall";
constexpr char knownInstallName[] = "hooks/installedAt";
/// Longer than WSL waits before it stops an idle distribution, so that looking keeps none running.
constexpr std::chrono::seconds wslLookInterval{30};

} // namespace

HooksSetup::HooksSetup(QString dataDir, Database &database)
    : m_dataDir(std::move(dataDir)), m_database(database)
{
    lookAtWsl();
}

QList<Check> HooksSetup::checks()
{
    lookAtWsl();
    QList<Check> found{localCheck()};
    for (auto each = m_distributions.cbegin(); each != m_distributions.cend(); ++each) {
        if (!each->status || each->status->hasCursor)
            found.append(wslCheck(each.key(), each.value()));
    }
    return found;
}

void HooksSetup::hear(const HookCall &call)
{
    if (!call.isUserHook || !call.wslDistribution.isEmpty() || call.event.isFromCli ||
        call.event.kind == HookEvent::Kind::Unreadable)
        return;
    // One write for each run is enough to outlast it.
    const bool isFirst = !std::exchange(m_lastCallAt, call.startedAt).isValid();
    if (isFirst || recall(m_database, lastCallName).isEmpty())
        remember(m_database, lastCallName, toIsoTime(call.startedAt));
}

/// Never unavailable: the debugger may do without them, and the check `cursor` fails when nothing does.
Check HooksSetup::localCheck()
{
    const UserIntegration user(m_dataDir);
    const auto status = user.status();
    if (!status)
        return {check_name::hooks, Check::State::Degraded, tr("Our hooks cannot be added to Cursor."),
                status.error().message};
    if (status->state == Status::State::Current && wasCalledSince(status->installedAt))
        return {check_name::hooks, Check::State::Works, tr("SSH windows are not covered.")};
    if (status->state == Status::State::Current)
        return {check_name::hooks, Check::State::Degraded,
                tr("Our hooks are installed. Cursor has not called them yet."),
                tr("Send a prompt in any chat, except in an SSH window. If nothing changes, see Hooks in "
                   "Cursor's Output panel.")};

    QString reason = tr("Our hooks are not installed yet. They cover every project, but not SSH windows.");
    if (status->state == Status::State::Outdated)
        reason = tr("Some of our hooks are missing or out of date.");
    else if (status->state == Status::State::Elsewhere)
        reason = tr("Our hooks name a program that has moved, or another data folder.");
    return {check_name::hooks, Check::State::Degraded, reason,
            tr("To put them into %1, run: cursor-remote-cli integrate --user")
                .arg(QDir::toNativeSeparators(user_hooks::path())),
            Remedy{tr("Connect to Cursor"), {}, [user] { return user.install(); }}};
}

bool HooksSetup::wasCalledSince(const QDateTime &installedAt)
{
    // Compared once for each install, so that a clock that is set back does no harm.
    if (recall(m_database, knownInstallName) != toIsoTime(installedAt)) {
        if (std::max(m_lastCallAt, fromIsoTime(recall(m_database, lastCallName))) < installedAt)
            remember(m_database, lastCallName, "");
        remember(m_database, knownInstallName, installedAt.isValid() ? toIsoTime(installedAt) : QString(""));
    }
    return !recall(m_database, lastCallName).isEmpty();
}

Check HooksSetup::wslCheck(const QString &name, const Distribution &distribution)
{
    Check check{"hooks in " + name, Check::State::Degraded,
                tr("Cursor's windows in WSL's %1 are not connected.").arg(name)};
    if (distribution.isInstalling) {
        check.fix = tr("Connecting them.");
    } else if (!distribution.status) {
        check.fix = distribution.status.error().message;
    } else if (distribution.status->state == Status::State::Current) {
        check = {check.name};
    } else {
        check.fix =
            distribution.failure.isEmpty()
                ? tr("They have hooks of their own: cursor-remote-cli integrate --user --wsl %1").arg(name)
                : distribution.failure;
        check.remedy = Remedy{tr("Connect %1").arg(name), {}, [this, name] {
                                  installInWsl(name);
                                  return Result<>();
                              }};
    }
    return check;
}

/// Only when asked, and only into those that are running, as one with a window of Cursor's is.
void HooksSetup::lookAtWsl()
{
    // Inside WSL, wsl.exe is on the PATH too, but ours is not the Windows program that the others could run.
    if (!m_nextWslLook.hasExpired() || qEnvironmentVariableIsSet("WSL_DISTRO_NAME"))
        return;
    m_nextWslLook = QDeadlineTimer::Forever;
    const auto look = [dataDir = m_dataDir] {
        QMap<QString, Distribution> found;
        for (const QString &name : integration::runningWslDistributions()) {
            // One that has no shell, or does not answer, is none that Cursor uses.
            if (auto status = UserIntegration(dataDir, name).status();
                status || status.error().code == integration::refusalCode)
                found[name].status = status;
        }
        return found;
    };
    runInThread(this, look, [this](const QMap<QString, Distribution> &found) {
        for (auto each = found.begin(); each != found.end(); ++each)
            m_distributions[each.key()].status = each->status;
        m_nextWslLook = QDeadlineTimer(wslLookInterval);
    });
}

void HooksSetup::installInWsl(const QString &name)
{
    m_distributions[name].isInstalling = true;
    runInThread(
        this, [user = UserIntegration(m_dataDir, name)] { return user.install(); },
        [this, name](const Result<> &installed) {
            Distribution &distribution = m_distributions[name];
            distribution.isInstalling = false;
            distribution.failure = installed ? QString() : installed.error().message;
            if (installed)
                distribution.status = Status{Status::State::Current, true};
        });
}

} // namespace cr
