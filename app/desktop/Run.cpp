#include "app/desktop/Run.h"

#include "app/Relay.h"
#include "base/Logging.h"
#include "frontends/control/ControlClient.h"
#include "frontends/desktop/Desktop.h"
#include "platform/FreePort.h"
#include "platform/ShutdownSignal.h"
#include "platform/power/SystemPower.h"
#include "platform/screen/SystemScreen.h"
#include "services/awake/KeepAwake.h"
#include "storage/DataDir.h"
#include "storage/DataDirRecovery.h"

#include <QCoreApplication>
#include <QDir>
#include <QQmlExtensionPlugin>
#include <QThread>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

Q_IMPORT_QML_PLUGIN(CursorRemotePlugin)

namespace cr::desktop {
namespace {

struct Wording {
    Q_DECLARE_TR_FUNCTIONS(Run)
};

/// The lock on `dataDir`, or null once the instance that holds it has answered. That one may be starting,
/// and not listening yet, or ending.
Result<std::unique_ptr<QLockFile>> lockOrRaise(const QString &dataDir, bool inBackground)
{
    for (const QDeadlineTimer timeout(std::chrono::seconds(10));; QThread::msleep(50)) {
        auto lock = lockDataDir(dataDir);
        if (lock || lock.error().code != code::dataDirInUse || timeout.hasExpired())
            return lock;
#ifdef Q_OS_WIN
        AllowSetForegroundWindow(ASFW_ANY); // Only the program that the user started may take the focus.
#endif
        const auto answer = control::askInstance(dataDir, {{"command", inBackground ? "status" : "open"}});
        if (answer)
            return std::unique_ptr<QLockFile>();
        if (answer.error().code != control::noInstance)
            return answer.error();
    }
}

/// Developers need port 3000 themselves, and we may start first.
Result<> keepAQuietPort(SettingsStore &settings)
{
    if (!settings.written(setting::serverPort).isEmpty())
        return {};
    return settings.set(setting::serverPort, QString::number(findQuietPort()));
}

QList<Check> checksFor(const QList<KeptAside> &damagedFiles)
{
    QList<Check> checks;
    for (const KeptAside &file : damagedFiles)
        checks.append({.name = "damaged " + QFileInfo(file.path).baseName(),
                       .state = Check::State::Degraded,
                       .reason = Wording::tr("A damaged file was set aside."),
                       .fix = Wording::tr("%1 The old file is kept as %2.")
                                  .arg(file.problem, QDir::toNativeSeparators(file.path)),
                       .isUrgent = true});
    return checks;
}

} // namespace

Result<> run(const QProcessEnvironment &environment, bool inBackground)
{
    quitOnShutdownSignal();
    const QString dataDir = dataDirFrom(environment);
    auto lock = lockOrRaise(dataDir, inBackground);
    if (!lock || !*lock)
        return lock ? Result<>() : lock.error();
    const auto damagedFiles = recoverDataDir(dataDir);
    if (!damagedFiles)
        return damagedFiles.error();
    const auto loaded = SettingsStore::load(environment);
    if (!loaded)
        return loaded.error();
    SettingsStore &settings = **loaded;
    if (auto kept = keepAQuietPort(settings); !kept)
        return kept;
    const auto started = Relay::start(std::move(*lock), settings);
    if (!started)
        return started.error();
    Relay &relay = **started;
    relay.useScreen(openSystemScreen);

    SystemPower power;
    const KeepAwake keepAwake(relay.hub().roster, settings, power);
    relay.addCheck([&] { return checksFor(*damagedFiles) << keepAwake.check(); });
    Desktop desktop({relay.hub(), relay.access(), relay.address(), relay.https(), relay.alerting(),
                     relay.guard(), relay.drive(), relay.patrol(), relay.verifier(), relay.agent(),
                     relay.telegramUsers(), relay.bot(), settings, [&relay] { return relay.checks(); }});
    relay.control().setOpener([&desktop] { desktop.present(); });
    warnIfFailed(relay.listen());
    if (!inBackground)
        QTimer::singleShot(0, &desktop, [&desktop] { desktop.present(); });
    QCoreApplication::exec();
    return {};
}

} // namespace cr::desktop
