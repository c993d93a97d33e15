// Stands in for both programs, with their real lock, way of quitting, installer tasks and resources.
// It appends what it does to the file that STAND_IN_LOG names.
#include "app/desktop/InstallerTask.h"
#include "platform/ShutdownSignal.h"
#include "settings/SettingsStore.h"
#include "storage/DataDir.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLockFile>

#include <qt_windows.h>

namespace {

void note(const QString &event)
{
    QFile log(qEnvironmentVariable("STAND_IN_LOG"));
    // On Windows, Qt appends by seeking, so two that start together would overwrite each other.
    QLockFile turn(log.fileName() + ".lock");
    turn.lock();
    if (log.open(QIODevice::Append))
        log.write(event.toUtf8() + '\n');
    log.close();
}

struct NotingKeychain : cr::Keychain {
    void read(const QString &, Reply reply) override { reply(Status::Missing, {}); }
    void write(const QString &, const QString &, Reply reply) override { reply(Status::Missing, {}); }
    void erase(const QString &key, Reply reply) override
    {
        note("erased " + key);
        QTimer::singleShot(0, [reply] { reply(Status::Done, {}); });
    }
};

} // namespace

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments().mid(1);
    const auto valueOf = [&words](const char *option) {
        return words.contains(QLatin1String(option)) ? words.value(words.indexOf(QLatin1String(option)) + 1)
                                                     : QString();
    };
    const QString dataDir = cr::defaultSettings(valueOf("--data-dir")).dataDir;
    if (const QString task = valueOf("--installer-task"); !task.isEmpty()) {
        NotingKeychain keychain;
        return cr::desktop::runInstallerTask(task, dataDir, keychain) ? 0 : 1;
    }
    if (words.contains("--code-page"))
        return static_cast<int>(GetACP());

    if (!words.contains("--deaf"))
        cr::quitOnShutdownSignal();
    const auto lock = cr::lockDataDir(dataDir);
    if (!lock)
        return 1;
    const QString name = QFileInfo(QCoreApplication::applicationFilePath()).baseName();
    note((QStringList{name, "started"} + words).join(u' '));
    // Tidying up takes a real one some time too, which the installer must wait out.
    QCoreApplication::exec();
    Sleep(500);
    note(name + " quit");
    return 0;
}
