// The other process in the tests of the operating system's seams.
//   hold DATA_DIR          takes the lock, prints "locked" or why not, and stays until it is asked to quit
//   ask DATA_DIR COMMAND   prints the running instance's answer, or the error's code
//   print TEXT             prints it, then whether that was to a terminal
//   draw TEXT FILE         on Windows, prints it and its QR code, and saves what the console then shows
//   record FILE WORD...    saves the words
// A copy that is called cursor stands in for Cursor.
#include "base/TextFile.h"
#include "frontends/control/ControlClient.h"
#include "libs/qr/TerminalQr.h"
#include "platform/Console.h"
#include "platform/ShutdownSignal.h"
#include "storage/DataDir.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonDocument>
#include <QThread>
#include <QTimer>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace {

using namespace cr;

int saveLines(const QString &path, const QStringList &lines)
{
    return writeTextFile(path, lines.join(u'\n')) ? 0 : 1;
}

#ifdef Q_OS_WIN

LRESULT CALLBACK quitOnClose(HWND window, UINT message, WPARAM first, LPARAM second)
{
    if (message == WM_CLOSE)
        QCoreApplication::quit();
    return DefWindowProcW(window, message, first, second);
}

/// Like Chromium, it also has windows that the user would not count.
void becomeClosable(int windows)
{
    WNDCLASSW type{};
    type.lpfnWndProc = quitOnClose;
    type.lpszClassName = L"Probe";
    RegisterClassW(&type);
    const auto open = [&type](DWORD style, DWORD extraStyle) {
        CreateWindowExW(extraStyle, type.lpszClassName, L"Probe", style, 0, 0, 200, 100, nullptr, nullptr,
                        nullptr, nullptr);
    };
    open(WS_POPUP, 0);
    open(WS_POPUP | WS_VISIBLE, WS_EX_TOOLWINDOW);
    for (int count = 0; count < windows; ++count)
        open(WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0);
}

QStringList screenLines()
{
    HANDLE screen = GetStdHandle(STD_OUTPUT_HANDLE);
    CONSOLE_SCREEN_BUFFER_INFO layout{};
    GetConsoleScreenBufferInfo(screen, &layout);
    QStringList lines;
    for (SHORT row = 0; row < layout.dwCursorPosition.Y; ++row) {
        std::wstring line(static_cast<size_t>(layout.dwSize.X), L' ');
        DWORD length = 0;
        ReadConsoleOutputCharacterW(screen, line.data(), static_cast<DWORD>(line.size()), {0, row}, &length);
        lines.append(QString::fromWCharArray(line.data(), length).trimmed());
    }
    return lines;
}

int draw(const QString &text, const QString &file)
{
    const UINT codePage = GetConsoleOutputCP();
    console::prepare();
    console::printLine(text);
    console::printLine(qr::toTerminalText(text, false));
    const QString state = QString("terminal %1, code page kept %2")
                              .arg(console::isTerminal() ? 1 : 0)
                              .arg(GetConsoleOutputCP() == codePage ? 1 : 0);
    return saveLines(file, screenLines() << state);
}

#else

void becomeClosable(int)
{
    quitOnShutdownSignal();
}

#endif

/// Once it is ready, the file `started` beside it has its arguments. If there is a file `refusals`, it
/// refuses the debugging flag, and counts that there.
int standInForCursor(QStringList words)
{
    QFile refusals(QCoreApplication::applicationDirPath() + "/refusals");
    if (words.value(0).startsWith("--remote-debugging-port") &&
        refusals.open(QIODevice::Append | QIODevice::ExistingOnly)) {
        refusals.write("x");
        QThread::msleep(200);
        return 1;
    }
    becomeClosable(words.contains("--two-windows") ? 2 : 1);
    if (qEnvironmentVariableIsSet("ELECTRON_RUN_AS_NODE"))
        words.append("as Node");
    if (saveLines(QCoreApplication::applicationDirPath() + "/started", words) != 0)
        return 1;
    // It is started detached, so a test that fails could not end it.
    QTimer::singleShot(std::chrono::minutes(2), &QCoreApplication::quit);
    return QCoreApplication::exec();
}

int hold(const QString &dataDir)
{
    quitOnShutdownSignal();
    const auto lock = lockDataDir(dataDir);
    console::printLine(lock ? QString("locked") : lock.error().code);
    return lock ? QCoreApplication::exec() : 1;
}

int ask(const QString &dataDir, const QString &command)
{
    const auto answer = control::askInstance(dataDir, {{"command", command}});
    console::printLine(
        answer ? QString::fromUtf8(QJsonDocument(answer->toObject()).toJson(QJsonDocument::Compact))
               : answer.error().code);
    return answer ? 0 : 1;
}

} // namespace

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments().mid(1);
    if (QFileInfo(QCoreApplication::applicationFilePath()).baseName().toLower() == "cursor")
        return standInForCursor(words);

    const QString command = words.value(0);
    if (command == "hold")
        return hold(words.value(1));
    if (command == "ask")
        return ask(words.value(1), words.value(2));
    if (command == "record")
        return saveLines(words.value(1), words.mid(2));
#ifdef Q_OS_WIN
    if (command == "draw")
        return draw(words.value(1), words.value(2));
#endif
    if (command != "print")
        return 2;
    console::prepare();
    console::printLine(words.value(1));
    console::printLine(console::isTerminal() ? QString("terminal") : QString("no terminal"));
    return 0;
}
