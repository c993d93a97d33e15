#include "Version.h"
#include "app/desktop/InstallerTask.h"
#include "app/desktop/Run.h"
#include "frontends/desktop/tray/Icons.h"
#include "platform/Console.h"
#include "platform/keychain/SystemKeychain.h"
#include "settings/SettingsStore.h"
#include "sources/cursor/launch/Starter.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QMessageBox>

namespace {

/// A shortcut's `program` and `port` fill in for settings that its process cannot know. Damaged settings must
/// not keep Cursor from starting.
cr::Settings settingsForStart(const QProcessEnvironment &environment, const QString &program, quint16 port)
{
    const auto loaded = cr::SettingsStore::load(environment);
    cr::Settings settings = loaded ? (*loaded)->current() : cr::defaultSettings(cr::dataDirFrom(environment));
    if (settings.cursorPath.isEmpty() && QFileInfo(program).isExecutable())
        settings.cursorPath = program;
    if (port != 0)
        settings.cdpUrl.setPort(port);
    return settings;
}

/// Help and the version need no display, without which a QApplication aborts.
bool onlyPrints(const QList<QByteArray> &arguments)
{
    static const QList<QByteArray> printing{"-h", "--help", "--help-all", "-v", "--version"};
    return !arguments.isEmpty() && printing.contains(arguments.first());
}

void showFailure(const QString &message)
{
    cr::console::printErrorLine(message);
    QMessageBox box(QMessageBox::Critical, QApplication::translate("main", "Cannot start"), message);
    box.setTextFormat(Qt::PlainText);
    // In the box's own event loop, a signal to quit would do nothing.
    QObject::connect(&box, &QDialog::finished, &QApplication::quit);
    box.show();
    QApplication::exec();
}

} // namespace

int main(int argc, char *argv[])
{
    const std::unique_ptr<QCoreApplication> application = onlyPrints({argv + 1, argv + argc})
                                                              ? std::make_unique<QCoreApplication>(argc, argv)
                                                              : std::make_unique<QApplication>(argc, argv);
    QApplication::setApplicationName("CursorRemote");
    QApplication::setApplicationVersion(cr::version);

    const QCommandLineOption background(
        "background", QApplication::translate("main", "Start in the tray, with no window."));
    const QCommandLineOption dataDir(
        "data-dir", QApplication::translate("main", "Keep settings and data here, as DATA_DIR does."),
        "folder");
    const QCommandLineOption startCursor(
        "start-cursor",
        QApplication::translate("main", "Also start Cursor: up to version 3.31, with its debugging port."));
    QCommandLineOption installerTask("installer-task", QString(), "task");
    QCommandLineOption cursorProgram("cursor-program", QString(), "file");
    QCommandLineOption debuggingPort("debugging-port", QString(), "port");
    for (QCommandLineOption *forOurOwnUse : {&installerTask, &cursorProgram, &debuggingPort})
        forOurOwnUse->setFlags(QCommandLineOption::HiddenFromHelp);
    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "Read and drive Cursor's agent chats from a phone."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({background, dataDir, startCursor, installerTask, cursorProgram, debuggingPort});
    parser.process(*application);
    QApplication::setApplicationDisplayName("CursorRemote");
    QApplication::setWindowIcon(cr::desktop::applicationIcon());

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
    cr::cursor::Starter starter(cr::dataDirFrom(environment));
    // Where Cursor is not started, our window opens and says why.
    if (parser.isSet(startCursor))
        inBackground = starter.startIfItHelps(settingsForStart(environment, parser.value(cursorProgram),
                                                               parser.value(debuggingPort).toUShort()));
    const cr::Result<> result = cr::desktop::run(environment, inBackground);
    if (!result)
        showFailure(result.error().message);
    starter.finish();
    return result ? 0 : 1;
}
