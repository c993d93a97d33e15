#include "services/awake/KeepAwake.h"
#include "hub/Roster.h"
#include "support/TestMain.h"
#include "support/TestSettings.h"

#include <QTemporaryDir>

using namespace cr;

namespace {

struct Laptop : Power {
    QTemporaryDir folder;
    std::unique_ptr<SettingsStore> settings = std::move(*test::loadSettings(folder.path()));
    Roster roster;
    QDateTime now = systemTime();
    bool isOnMains = true;
    bool refuses = false;
    int requests = 0;
    KeepAwake service{roster, *settings, *this, [this] { return now; }};

    void show(const QString &id, AgentStatus status)
    {
        roster.put(nullptr, {.id = id, .status = status}, {});
    }

    void askIsOnMains(std::function<void(bool)> reply) override { reply(isOnMains); }
    void stayAwake(const QString &) override { ++requests; }
    void allowSleep() override { --requests; }
    bool wasRefused() const override { return refuses; }
};

} // namespace

class KeepAwakeTest : public QObject
{
    Q_OBJECT

private slots:
    void holdsOneRequestWhileAnyAgentWorks()
    {
        Laptop laptop;
        laptop.show("a", AgentStatus::Idle);
        QCOMPARE(laptop.requests, 0);
        laptop.show("a", AgentStatus::Generating);
        laptop.show("b", AgentStatus::RunningTool);
        laptop.show("a", AgentStatus::Idle);
        QCOMPARE(laptop.requests, 1);
        laptop.show("b", AgentStatus::Unknown);
        QCOMPARE(laptop.requests, 0);
    }

    void waitsAnHourForAnAnswer()
    {
        Laptop laptop;
        laptop.show("a", AgentStatus::WaitingApproval);
        laptop.now = laptop.now.addSecs(3599);
        laptop.show("b", AgentStatus::Idle);
        QCOMPARE(laptop.requests, 1);
        laptop.now = laptop.now.addSecs(2);
        laptop.show("c", AgentStatus::Idle);
        QCOMPARE(laptop.requests, 0);
    }

    void waitsAnHourForAnAgentThatFallsSilent()
    {
        Laptop laptop;
        laptop.roster.put(nullptr, {.id = "old", .health = {Health::State::Stale}}, {});
        QCOMPARE(laptop.requests, 0);
        laptop.show("a", AgentStatus::RunningTool);
        laptop.roster.put(nullptr, {.id = "a", .health = {Health::State::Stale}, .isSilent = true}, {});
        QCOMPARE(laptop.requests, 1);
        laptop.now = laptop.now.addSecs(3601);
        laptop.show("b", AgentStatus::Idle);
        QCOMPARE(laptop.requests, 0);
    }

    void letsALaptopOnBatterySleep()
    {
        Laptop laptop;
        laptop.isOnMains = false;
        laptop.show("a", AgentStatus::Thinking);
        QCOMPARE(laptop.requests, 0);
    }

    void followsItsSettingAndReportsARefusal()
    {
        Laptop laptop;
        laptop.refuses = true;
        laptop.show("a", AgentStatus::Thinking);
        QCOMPARE(laptop.service.check().state, Check::State::Degraded);
        QVERIFY(laptop.settings->set("KEEP_AWAKE", "off"));
        QCOMPARE(laptop.requests, 0);
        QCOMPARE(laptop.service.check().state, Check::State::Works);
    }
};

const test::Registered<KeepAwakeTest> registeredKeepAwakeTest;

#include "KeepAwakeTest.moc"
