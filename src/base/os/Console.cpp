#include "base/os/Console.h"

#include <QRegularExpression>

#include <cstdio>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include <unistd.h>
#endif

namespace cr::console {
namespace {

#ifdef Q_OS_WIN
/// Null for a file, a pipe or NUL, which _isatty() would take for a terminal.
HANDLE consoleOf(std::FILE *stream)
{
    HANDLE handle = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) ? handle : nullptr;
}
#endif

void writeLine(std::FILE *stream, const QString &text)
{
#ifdef Q_OS_WIN
    // As UTF-16 it needs no change of code page, which would outlast us in the user's shell.
    if (HANDLE screen = consoleOf(stream)) {
        const QString wide = QString(text).replace(u'\n', "\r\n") + "\r\n";
        DWORD written = 0;
        WriteConsoleW(screen, wide.utf16(), static_cast<DWORD>(wide.size()), &written, nullptr);
        return;
    }
#endif
    const QByteArray line = text.toUtf8() + '\n';
    // There is nowhere to report a closed terminal.
    (void)std::fwrite(line.constData(), 1, static_cast<size_t>(line.size()), stream);
    (void)std::fflush(stream);
}

} // namespace

void prepare()
{
#ifdef Q_OS_WIN
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(output, &mode))
        SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
#endif
}

bool isTerminal()
{
#ifdef Q_OS_WIN
    return consoleOf(stdout) != nullptr;
#else
    return isatty(STDOUT_FILENO) != 0;
#endif
}

void printLine(const QString &text)
{
    writeLine(stdout, text);
}

void printErrorLine(const QString &text)
{
    writeLine(stderr, text);
}

QString plain(const QString &text)
{
    static const QRegularExpression controls(R"([\p{Cc}\x{2028}-\x{202E}\x{2066}-\x{2069}]+)");
    return QString(text).replace(controls, " ");
}

} // namespace cr::console
