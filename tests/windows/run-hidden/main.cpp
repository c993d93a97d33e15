// run_hidden PROGRAM ARGUMENT...: runs it as Cursor runs a hook's PowerShell, with pipes and a hidden
// console. What Wine starts from Linux has neither, and PowerShell then ends at once.
#include <QCoreApplication>
#include <QProcess>

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    QProcess process;
    process.start(words.value(1), words.mid(2));
    process.closeWriteChannel();
    if (!process.waitForFinished(-1))
        return 127;
    for (const auto &[stream, bytes] : {std::pair(stdout, process.readAllStandardOutput()),
                                        std::pair(stderr, process.readAllStandardError())})
        (void)std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    return process.exitCode();
}
