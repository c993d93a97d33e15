#include "platform/power/SystemPower.h"

#include "support/TestMain.h"

#include <QTemporaryDir>

#ifdef Q_OS_WIN
#include "PowerRequests.h"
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
    void holdsARequestUntilSleepIsAllowed()
    {
        const test::PowerRequests requests;
        SystemPower power;
        for (const QString &why : {QString::fromUtf8("Zoë's agent is working"), QString("Again")}) {
            power.stayAwake(why);
            QVERIFY(!power.wasRefused() && requests.isOpen());
            QCOMPARE(requests.reason, why);
            QVERIFY((requests.types == QList{PowerRequestSystemRequired, PowerRequestExecutionRequired}));
            power.allowSleep();
            QVERIFY(!requests.isOpen());
        }
    }

    void knowsWhenItsRequestIsNotGranted()
    {
        test::PowerRequests requests;
        requests.grants = false;
        SystemPower power;
        power.stayAwake("Testing");
        QVERIFY(power.wasRefused());
    }

    void isGrantedByWindowsAndRefusedByWine8()
    {
        using Version = const char *(*)();
        const auto wineVersion = reinterpret_cast<Version>(
            reinterpret_cast<void (*)()>(GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version")));
        SystemPower power;
        power.stayAwake("Testing");
        QCOMPARE(power.wasRefused(), wineVersion && QByteArray(wineVersion()).startsWith("8.0"));
    }
#endif

    void isOnMainsUnlessTheSystemSaysOtherwise()
    {
#ifdef Q_OS_WIN
        SYSTEM_POWER_STATUS status{};
        QVERIFY(GetSystemPowerStatus(&status));
        SystemPower power;
        QCOMPARE(isOnMains(power), std::optional(status.ACLineStatus != AC_LINE_OFFLINE));
#else
        // With no bus, it is also refused. The tray app's tests have mocks of logind and UPower.
        const QTemporaryDir folder;
        qputenv("DBUS_SYSTEM_BUS_ADDRESS", "unix:path=" + folder.filePath("none").toUtf8());
        SystemPower power;
        QCOMPARE(isOnMains(power), std::optional(true));
        power.stayAwake("Testing");
        QTRY_VERIFY(power.wasRefused());
#endif
    }
};

const test::Registered<SystemPowerTest> registeredSystemPowerTest;

#include "SystemPowerTest.moc"
