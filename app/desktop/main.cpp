#include "Version.h"
#include "app/desktop/InstallerTask.h"
#include "app/desktop/Run.h"
#include "base/SettingsStore.h"
#include "base/keychain/SystemKeychain.h"
#include "base/os/Console.h"
#include "frontends/desktop/tray/Icons.h"
#include "sources/cursor/launch/Start.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    QApplication::setApplicationName("CursorRemote");
    QApplication::setApplicationDisplayName("CursorRemote");
    QApplication::setApplicationVersion(cr::version);
    QApplication::setWindowIcon(cr::desktop::applicationIcon());

    const QCommandLineOption background(
        "background", QApplication::translate("main", "Start in the tray, with no window."));
    const QCommandLineOption dataDir(
        "data-dir", QApplication::translate("main", "Keep settings and data here, as DATA_DIR does."),
        "folder");
    const QCommandLineOption startCursor(
        "start-cursor", QApplication::translate("main", "Also start Cursor, with its debugging port."));
    QCommandLineOption installerTask("installer-task", QString(), "task");
    installerTask.setFlags(QCommandLineOption::HiddenFromHelp);
    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "Read and drive Cursor's agent chats from a phone."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({background, dataDir, startCursor, installerTask});
    parser.process(application);

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (parser.isSet(dataDir))
        environment.insert("DATA_DIR", parser.value(dataDir));
    if (parser.isSet(installerTask)) {
        cr::SystemKeychain keychain;
        const auto done = cr::desktop::runInstallerTask(parser.value(installerTask),
                                                        cr::dataDirFrom(environment), keychain);
        if (!done)
            cr::console::printErrorLine(done.error().message);
        return done ? 0 : 1;
    }

    bool inBackground = parser.isSet(background);
    if (parser.isSet(startCursor)) {
        // Where Cursor is not started, our window opens and says why.
        const auto settings = cr::SettingsStore::load(environment);
        inBackground = settings && cr::cursor::startIfItHelps((*settings)->current());
    }
    const cr::Result<> result = cr::desktop::run(environment, inBackground);
    if (result)
        return 0;

    cr::console::printErrorLine(result.error().message);
    QMessageBox box(QMessageBox::Critical, QApplication::translate("main", "Cannot start"),
                    result.error().message);
    box.setTextFormat(Qt::PlainText);
    // In the box's own event loop, a signal to quit would do nothing.
    QObject::connect(&box, &QDialog::finished, &QApplication::quit);
    box.show();
    QApplication::exec();
    return 1;
}
