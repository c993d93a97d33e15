#include "Version.h"
#include "app/desktop/Run.h"
#include "base/os/Console.h"
#include "frontends/desktop/tray/Icons.h"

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
    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "Read and drive Cursor's agent chats from a phone."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({background, dataDir});
    parser.process(application);

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (parser.isSet(dataDir))
        environment.insert("DATA_DIR", parser.value(dataDir));
    const cr::Result<> result = cr::desktop::run(environment, parser.isSet(background));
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
