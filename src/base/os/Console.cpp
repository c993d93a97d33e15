#include "base/os/Console.h"

#include <QRegularExpression>

#include <cstdio>

#ifdef Q_OS_WIN
#include <io.h>
#include <qt_windows.h>
#else
#include <unistd.h>
#endif

namespace cr::console {
namespace {

void writeLine(std::FILE *stream, const QString &text)
{
    const QByteArray line = text.toUtf8() + '\n';
    // There is nowhere to report a closed terminal.
    (void)std::fwrite(line.constData(), 1, static_cast<size_t>(line.size()), stream);
    (void)std::fflush(stream);
}

} // namespace

void prepare()
{
#ifdef Q_OS_WIN
    SetConsoleOutputCP(CP_UTF8);
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(output, &mode))
        SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
#endif
}

bool isTerminal()
{
#ifdef Q_OS_WIN
    return _isatty(_fileno(stdout)) != 0;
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
