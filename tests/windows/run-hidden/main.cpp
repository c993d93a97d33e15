// run_hidden PROGRAM ARGUMENT...: runs it as Cursor runs a hook's PowerShell, with pipes and a hidden
// console. What Wine starts from Linux has neither, and PowerShell then ends at once.
#include <QCoreApplication>
#include <QProcess>

#include <qt_windows.h>

namespace {

void pass(const QByteArray &bytes, DWORD stream)
{
    DWORD written = 0;
    WriteFile(GetStdHandle(stream), bytes.constData(), static_cast<DWORD>(bytes.size()), &written, nullptr);
}

} // namespace

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    QProcess process;
    // At once, since it matters how long a hook lives on after its reply.
    QObject::connect(&process, &QProcess::readyReadStandardOutput,
                     [&process] { pass(process.readAllStandardOutput(), STD_OUTPUT_HANDLE); });
    QObject::connect(&process, &QProcess::readyReadStandardError,
                     [&process] { pass(process.readAllStandardError(), STD_ERROR_HANDLE); });
    process.start(words.value(1), words.mid(2));
    process.closeWriteChannel();
    return process.waitForFinished(-1) ? process.exitCode() : 127;
}
