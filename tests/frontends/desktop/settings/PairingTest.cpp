#include "frontends/desktop/settings/Pairing.h"
#include "frontends/desktop/Announcer.h"
#include "frontends/desktop/DesktopScene.h"
#include "frontends/desktop/QrView.h"
#include "support/ShellScript.h"
#include "support/TestMain.h"

#include <QPainter>
#include <QProcess>

using namespace cr;
using namespace cr::desktop;

class PairingTest : public QObject
{
    Q_OBJECT

    /// What a camera reads from the code, drawn at 150%.
    static QString scan(const Pairing &pairing)
    {
        QrView view;
        view.setSize({300, 300});
        view.setContent(pairing.url());
        QImage picture(450, 450, QImage::Format_RGB32);
        picture.setDevicePixelRatio(1.5);
        QPainter painter(&picture);
        view.paint(&painter);

        const QTemporaryDir folder;
        picture.save(folder.filePath("code.png"));
        QProcess camera;
        camera.setWorkingDirectory(folder.path());
        camera.start(test::linuxProgram("zbarimg"), {"--quiet", "--raw", "--nodbus", "code.png"});
        camera.waitForFinished();
        return QString::fromUtf8(camera.readAllStandardOutput().trimmed());
    }

private slots:
    void advertisesWifiAndFollowsItsAddress()
    {
        const Adapter wsl{"vEthernet (WSL)", QHostAddress(QString("192.0.2.1"))};
        const Adapter unplugged{"Ethernet", QHostAddress(QString("192.0.2.2")), false, false, false, 5};
        Adapter wifi{"Wi-Fi", QHostAddress(QString("192.0.2.3")), true, true, false, 50};
        test::DesktopScene scene;
        Shell shell(scene.context);
        const Announcer announcer(scene.context, shell);
        scene.setAdapters({wsl, unplugged, wifi});
        scene.address.setPort(81);
        Pairing pairing(scene.context);
        pairing.setShown(true);
        QVERIFY(pairing.obstacle().contains("no network"));
        QTRY_COMPARE(pairing.obstacle(), QString());
        QCOMPARE(scan(pairing), "http://192.0.2.3:81/#pair=" + pairing.code());
        QVERIFY(scene.pair(pairing.code()));
        pairing.pairAnother();
        QCOMPARE(test::column(shell.notices(), "title"), "Phone has been paired");

        wifi.address = QHostAddress(QString("192.0.2.4"));
        scene.setAdapters({wsl, unplugged, wifi});
        QTRY_COMPARE(pairing.address(), "http://192.0.2.4:81");
        QCOMPARE(scan(pairing), "http://192.0.2.4:81/#pair=" + pairing.code());
        QVERIFY(test::column(shell.notices(), "text").contains("It is now http://192.0.2.4:81."));

        QCOMPARE(pairing.adapters().size(), 3);
        pairing.chooseAdapter(wsl.name);
        QCOMPARE(scan(pairing), "http://192.0.2.1:81/#pair=" + pairing.code());
        scene.setAdapters({wifi});
        QTRY_COMPARE(pairing.address(), "http://192.0.2.4:81");
    }

    void renewsItsCodeInTimeAndOnlyWhileShown()
    {
        test::DesktopScene scene;
        Pairing pairing(scene.context, [&scene] { return scene.now; });
        QCOMPARE(pairing.code(), QString());
        pairing.setShown(true);
        const QString first = pairing.code();
        QVERIFY(!pairing.property("isOverdue").toBool());

        scene.now = scene.now.addSecs(250);
        QTRY_VERIFY(pairing.code() != first);
        QVERIFY(pairing.property("isOverdue").toBool());
        QVERIFY(scene.pair(first, "Slow typist"));
        QCOMPARE(pairing.property("pairedName").toString(), "Slow typist");
        QCOMPARE(pairing.code(), QString());

        pairing.setShown(false);
        pairing.pairAnother();
        QCOMPARE(pairing.code(), QString());
    }

    void opensTheFirewallOnceAndAgainOnlyAfterARefusal()
    {
        test::DesktopScene scene;
        QVERIFY(!Pairing(scene.context, systemTime, {}).canOpenFirewall());

        const auto asked = std::make_shared<std::atomic<int>>();
        Pairing pairing(scene.context, systemTime, [asked] {
            return ++*asked == 1 ? Result<>(Error{"firewall_declined", "Declined."}) : Result<>();
        });
        const auto news = [&pairing] { return pairing.property("firewallNews").toString(); };
        pairing.openFirewall();
        pairing.openFirewall();
        QTRY_COMPARE(news(), "Declined.");
        QVERIFY(pairing.canOpenFirewall());

        pairing.openFirewall();
        QTRY_VERIFY(news().contains("now lets phones in"));
        QVERIFY(!pairing.canOpenFirewall());
        QCOMPARE(asked->load(), 2);
    }

    void offersNoCodeWhileThePortIsTaken()
    {
        test::DesktopScene scene;
        scene.checks = {{check_name::port, Check::State::Unavailable, "Taken.", "Free it."}};
        Pairing pairing(scene.context);
        pairing.setShown(true);
        QCOMPARE(pairing.url() + pairing.obstacle(), "Taken. Free it.");
    }
};

const test::Registered<PairingTest> registeredPairingTest;

#include "PairingTest.moc"
