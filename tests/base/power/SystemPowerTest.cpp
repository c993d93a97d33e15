#include "base/power/SystemPower.h"

#include "support/TestMain.h"

#include <QTemporaryDir>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

using namespace cr;

class SystemPowerTest : public QObject
{
    Q_OBJECT

    static std::optional<bool> isOnMains(Power &power)
    {
        std::optional<bool> answer;
        power.askIsOnMains([&answer](bool isOn) { answer = isOn; });
        return QTest::qWaitFor([&answer] { return answer.has_value(); }) ? answer : std::nullopt;
    }

private slots:
#ifdef Q_OS_WIN
    void isGrantedEachTimeItAsks()
    {
        SystemPower power;
        for (int round = 0; round < 2; ++round) {
            power.stayAwake(QString::fromUtf8("Zoë's agent is working"));
            QVERIFY(!power.wasRefused());
            power.allowSleep();
        }
    }

    void isOnMainsUnlessWindowsSaysOtherwise()
    {
        SYSTEM_POWER_STATUS status{};
        QVERIFY(GetSystemPowerStatus(&status));
        SystemPower power;
        QCOMPARE(isOnMains(power), std::optional(status.ACLineStatus != AC_LINE_OFFLINE));
    }
#else
    // The tray app's tests have mocks of logind and UPower.
    void withNoSystemBusIsOnMainsAndRefused()
    {
        const QTemporaryDir folder;
        qputenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=" + folder.filePath("none").toUtf8());
        SystemPower power;
        QCOMPARE(isOnMains(power), std::optional(true));
        power.stayAwake("Testing");
        QTRY_VERIFY(power.wasRefused());
    }
#endif
};

const test::Registered<SystemPowerTest> registeredSystemPowerTest;

#include "SystemPowerTest.moc"
