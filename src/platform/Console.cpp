#include "platform/Console.h"

#include <QRegularExpression>

#include <cstdio>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#else
#include <poll.h>
#include <termios.h>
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

void writeTo(std::FILE *stream, const QString &text)
{
#ifdef Q_OS_WIN
    // As UTF-16 it needs no change of code page, which would outlast us in the user's shell.
    if (HANDLE screen = consoleOf(stream)) {
        const QString wide = QString(text).replace(u'\n', "\r\n");
        DWORD written = 0;
        WriteConsoleW(screen, wide.utf16(), static_cast<DWORD>(wide.size()), &written, nullptr);
        return;
    }
#endif
    const QByteArray line = text.toUtf8();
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

bool isOutputClosed()
{
#ifdef Q_OS_WIN
    return false;
#else
    pollfd output{STDOUT_FILENO, 0, 0};
    return poll(&output, 1, 0) > 0;
#endif
}

bool canAsk()
{
#ifdef Q_OS_WIN
    DWORD mode = 0;
    return isTerminal() && GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode);
#else
    return isTerminal() && isatty(STDIN_FILENO) != 0;
#endif
}

// Not through stdio, whose lock a waiting reader would hold while the program ends.
std::optional<QString> readLine()
{
    QByteArray bytes;
    char byte = 0;
#ifdef Q_OS_WIN
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    if (GetConsoleMode(input, &count)) {
        QString line;
        wchar_t unit = 0;
        while (ReadConsoleW(input, &unit, 1, &count, nullptr) && count == 1 && unit != L'\n')
            line += QChar(unit);
        return unit == L'\n' ? std::optional(line.remove(u'\r')) : std::nullopt;
    }
    while (ReadFile(input, &byte, 1, &count, nullptr) && count == 1 && byte != '\n')
        bytes += byte;
#else
    while (read(STDIN_FILENO, &byte, 1) == 1 && byte != '\n')
        bytes += byte;
#endif
    if (bytes.isEmpty() && byte != '\n')
        return std::nullopt;
    return QString::fromUtf8(bytes).remove(u'\r');
}

void discardTyped()
{
#ifdef Q_OS_WIN
    FlushConsoleInputBuffer(GetStdHandle(STD_INPUT_HANDLE));
#else
    tcflush(STDIN_FILENO, TCIFLUSH);
#endif
}

void print(const QString &text)
{
    writeTo(stdout, text);
}

void printLine(const QString &text)
{
    writeTo(stdout, text + u'\n');
}

void printErrorLine(const QString &text)
{
    writeTo(stderr, text + u'\n');
}

QString plain(const QString &text)
{
    static const QRegularExpression controls(R"([\p{Cc}\x{2028}-\x{202E}\x{2066}-\x{2069}]+)");
    return QString(text).replace(controls, " ");
}

} // namespace cr::console
