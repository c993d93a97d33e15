#include "libs/qr/TerminalQr.h"
#include "support/Probe.h"
#include "support/TestMain.h"

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

using namespace cr;

class ConsoleTest : public QObject
{
    Q_OBJECT

private slots:
    void writesUtf8ToAPipe()
    {
        const QString text = test::awkwardName() + QString::fromUtf8(" █▄▀ 🙂");
        test::Probe probe({"print", text});
        QCOMPARE(probe.nextLine(), text);
        QCOMPARE(probe.nextLine(), "no terminal");
    }

#ifdef Q_OS_WIN
    void showsUnicodeAndTheQrCodeOnAConsoleAndLeavesItsCodePage()
    {
        const test::AwkwardFolder folder;
        const QString text = QString::fromUtf8("Zoë Иванова http://192.0.2.1:23000/#pair=ABCD-EFGH");
        QProcess probe;
        probe.setCreateProcessArgumentsModifier([](QProcess::CreateProcessArguments *start) {
            start->flags |= CREATE_NO_WINDOW;
            start->startupInfo->dwFlags &= ~DWORD(STARTF_USESTDHANDLES);
        });
        probe.start(test::probeProgram(), {"draw", text, folder.filePath("screen")});
        QVERIFY(probe.waitForFinished());

        const QStringList code = qr::toTerminalText(text, false).split(u'\n');
        QCOMPARE(test::linesOf(folder.filePath("screen")),
                 QStringList{text} << code << "terminal 1, code page kept 1");
    }
#endif
};

const test::Registered<ConsoleTest> registeredConsoleTest;

#include "ConsoleTest.moc"
