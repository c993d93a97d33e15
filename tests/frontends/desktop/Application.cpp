#include "support/TestMain.h"

#include <QApplication>

namespace {

std::unique_ptr<QObject> makeOffscreenApplication(int &argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
#ifdef Q_OS_WIN
    // There, this platform has only the fonts of one folder.
    qputenv("QT_QPA_FONTDIR", qEnvironmentVariable("QT_QPA_FONTDIR", "C:/Windows/Fonts").toLocal8Bit());
#endif
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    return std::make_unique<QApplication>(argc, argv);
}

[[maybe_unused]] const auto installedFactory = cr::test::applicationFactory() = makeOffscreenApplication;

} // namespace
