#include "RelayScene.h"
#include "hub/HubScene.h"
#include "ops/ChatOperations.h"
#include "support/TestMain.h"

using namespace cr;
using ops::Effect;
using ops::Operation;

/// Walks the product's own table, so a new operation is tested as soon as it is declared.
class OperationsTest : public QObject
{
    Q_OBJECT

    struct ShownChat : ops::Viewer {
        QStringList approvals;

        void send(const QString &, const QJsonValue &) override {}
        QStringList shownApprovals(const QString &) const override { return approvals; }
        Result<QString> chatTitled(const QString &) const override { return QString("chat"); }
        Result<> show(const ChatOrWindow &) override { return {}; }
        void followWindow() override {}
        bool showOlder(const QString &) override { return false; }
    };

    static inline const QList<Actor> everyone{Actor::desk(),
                                              test::HubScene::phone(),
                                              {Actor::Kind::TelegramUser, "Dev", "telegram:1"},
                                              {Actor::Kind::Agent, "An agent", "agent"},
                                              {Actor::Kind::Automatic, "Patrol", "patrol"}};

    static QJsonValue sampleOf(const Parameter &parameter)
    {
        if (!parameter.choices.isEmpty())
            return parameter.choices.first();
        return parameter.type == Parameter::Type::Flag ? QJsonValue(true) : QJsonValue("x");
    }

    static ops::Call sampleCall(const Operation &operation, const Actor &actor, const QString &id = {})
    {
        ops::Call call{.actor = actor, .id = id, .shown = {"chat"}};
        for (const Parameter &parameter : operation.parameters) {
            if (parameter.isRequired)
                call.arguments.insert(parameter.name, sampleOf(parameter));
        }
        return call;
    }

    static Actor lastCallerOf(const Operation &operation)
    {
        return *std::find_if(everyone.rbegin(), everyone.rend(),
                             [&](const Actor &actor) { return operation.callers.testFlag(actor.kind); });
    }

    /// "ok", a code, or "nothing" if no reply has come by the time that the call returns.
    static QString outcomeOf(ops::Table &table, const QString &name, const ops::Call &call)
    {
        QObject listener;
        QString outcome = "nothing";
        table.call(name, call, &listener, [&](const ops::Response &response) {
            // A notification's buttons get their result as data.
            const bool isWrapped = name == "POST /api/answer" && response.ok;
            outcome = isWrapped     ? response.data["code"].toString("ok")
                      : response.ok ? QString("ok")
                                    : response.code;
        });
        return outcome;
    }

    QList<Operation> withEffect(Effect effect) const
    {
        QList<Operation> found = m_scene->table().operations();
        found.removeIf([effect](const Operation &operation) { return operation.effect != effect; });
        return found;
    }

    void addRows(Effect effect) const
    {
        QTest::addColumn<QString>("name");
        for (const Operation &operation : withEffect(effect))
            QTest::newRow(qPrintable(operation.name)) << operation.name;
    }

    Operation named(const QString &name) const
    {
        return *std::ranges::find(m_scene->table().operations(), name, &Operation::name);
    }

    std::optional<test::RelayScene> m_scene;

private slots:
    void initTestCase() { m_scene.emplace(); }
    void cleanupTestCase() { m_scene.reset(); }

    void declaresEachNameOnce()
    {
        QStringList names;
        for (const Operation &operation : m_scene->table().operations())
            names.append(operation.name);
        QCOMPARE(names.removeDuplicates(), 0);
    }

    /// Whatever is added here escapes the pause, so it has to be named on purpose.
    void knowsWhichOperationsChangeNothing()
    {
        QStringList names;
        for (const Operation &operation : withEffect(Effect::None)) {
            if (!operation.name.startsWith("GET ") && operation.callers != ops::desk)
                names.append(operation.name);
        }
        names.sort();
        QCOMPARE(names.join(", "),
                 "DELETE /api/dictation/rewrite, POST /api/dictation, POST /api/guard/prompt, alert:seen, "
                 "command:get_diff, command:get_plan, command:list_activity, command:list_changes, "
                 "command:ping, command:screenshot, command:switch_window, notifications/cancelled, "
                 "speech:listen, tool:agent_screen_activity, tool:agent_screen_decision, "
                 "tool:agent_screen_file, tool:ask_user, tool:drive_set_mode, tool:notify_user, "
                 "tool:operator_list, tool:search_index, tool:tts_speak, tool:tts_stop");
    }

    void refusesOtherCallersAndWrongArguments()
    {
        ops::Table &table = m_scene->table();
        for (const Operation &operation : table.operations()) {
            for (const Actor &actor : everyone) {
                if (!operation.callers.testFlag(actor.kind))
                    QCOMPARE(outcomeOf(table, operation.name, sampleCall(operation, actor)), "unsupported");
            }
            for (const Parameter &parameter : operation.parameters) {
                ops::Call call = sampleCall(operation, lastCallerOf(operation));
                call.arguments.insert(parameter.name, QJsonArray{QJsonArray{1}});
                QVERIFY2(outcomeOf(table, operation.name, call) == "bad_request",
                         qPrintable(operation.name + u' ' + parameter.name));
            }
        }
    }

    void refusesEachChangeWhilePaused()
    {
        ShownChat viewer;
        Hub &hub = m_scene->relay->hub();
        hub.outbox.setRemotePaused(true);
        QStringList taken;
        int calls = 0;
        for (const Operation &operation : withEffect(Effect::Change) + withEffect(Effect::ChatCommand)) {
            for (const Actor &actor : everyone.mid(1)) {
                ops::Call call = sampleCall(operation, actor, QString::number(++calls));
                call.viewer = &viewer;
                if (operation.callers.testFlag(actor.kind) &&
                    outcomeOf(m_scene->table(), operation.name, call) != "paused")
                    taken.append(operation.name);
            }
        }
        hub.outbox.setRemotePaused(false);
        taken.removeDuplicates();
        QCOMPARE(taken.join(", "), "DELETE /api/devices/ID, command:discard");
        QVERIFY(hub.events.recent(1)->isEmpty());
    }

    void makesAChangeOnceForEachIdAndLogsIt_data() { addRows(Effect::Change); }

    /// With the product's declaration and a handler that counts, since most real ones need Cursor or a model.
    void makesAChangeOnceForEachIdAndLogsIt()
    {
        QFETCH(QString, name);
        const Operation operation = named(name);
        const Actor actor = lastCallerOf(operation);
        const QString repeated = operation.exception == Operation::Exception::RefusesRepeats
                                     ? QString("in_progress")
                                     : QString("ok");
        test::HubScene scene;
        QList<ops::Reply> begun;
        const auto declare = [&](ops::Table &table) {
            table.add(operation, [&](const ops::Call &, const ops::Reply &reply) { begun.append(reply); });
        };
        {
            ops::Table table(*scene.hub);
            declare(table);
            table.call(name, sampleCall(operation, actor, "one"));
            table.call(name, sampleCall(operation, actor, "one"));
            QCOMPARE(begun.size(), 1);
            begun.first()({});
            QCOMPARE(outcomeOf(table, name, sampleCall(operation, actor, "one")), repeated);
        }
        scene.restart();
        ops::Table table(*scene.hub);
        declare(table);
        QCOMPARE(outcomeOf(table, name, sampleCall(operation, actor, "one")), repeated);
        QCOMPARE(begun.size(), 1);
        table.call(name, sampleCall(operation, actor, "two"));
        QCOMPARE(begun.size(), 2);

        const QList<Event> logged = *scene.hub->events.recent(9);
        QCOMPARE(logged.size(), 1);
        QVERIFY(!logged.first().kind.isEmpty());
        QCOMPARE(logged.first().actor, actor.name);
    }

    void takesAnIdAgainOnlyIfItWasRefusedAtOnce()
    {
        test::HubScene scene;
        ops::Table table(*scene.hub);
        QList<ops::Reply> begun;
        table.add({"change", ops::users},
                  [&](const ops::Call &, const ops::Reply &reply) { begun.append(reply); });
        const ops::Call call{.actor = test::HubScene::phone(), .id = "one"};
        scene.hub->outbox.setRemotePaused(true);
        QCOMPARE(outcomeOf(table, "change", call), "paused");

        scene.hub->outbox.setRemotePaused(false);
        table.call("change", call);
        QCOMPARE(begun.size(), 1);
        begun.first()(Error{code::notConfirmed, "It may have happened."});
        QCOMPARE(outcomeOf(table, "change", call), "not_confirmed");
        QCOMPARE(begun.size(), 1);
    }

    void sendsAChatCommandOnceForEachIdAndLogsIt_data() { addRows(Effect::ChatCommand); }

    void sendsAChatCommandOnceForEachIdAndLogsIt()
    {
        QFETCH(QString, name);
        test::HubScene scene;
        ops::Table table(*scene.hub);
        ops::addChatOperations(table, *scene.hub);
        ShownChat viewer;
        ops::Call call = sampleCall(named(name), test::HubScene::phone(), "one");
        call.viewer = &viewer;
        const bool isEdit = name == "command:edit_queued";
        const Action action{"Press", name == "command:reject" ? Action::Type::Reject : Action::Type::Approve,
                            isEdit ? QString("edit") : QString()};
        const Request request{
            .chatId = "chat", .key = "key", .kind = Request::Kind::Approval, .actions = {action}};
        if (call.arguments.contains("selectorPath") || name == "command:approve_all") {
            scene.hub->inbox.post(&scene, "chat", {request});
            viewer.approvals = {scene.hub->inbox.assignHandles(request).actions.first().handle};
            call.arguments.insert("selectorPath", viewer.approvals.first());
        }
        if (name == "command:discard")
            scene.submit("x", SendPrompt{"Hi"});

        int successes = 0;
        call.wantsUpdates = true;
        const auto count = [&](const ops::Response &response) {
            successes += response.ok && response.code.isEmpty();
        };
        table.call(name, call, this, count);
        table.call(name, call);
        if (call.arguments.contains("text")) {
            QTRY_COMPARE(scene.jobs.size(), 1);
            QVERIFY(scene.pressEnter());
            scene.show({test::human("row", "x")});
        } else if (name != "command:discard") {
            QTRY_COMPARE(scene.clicks.size(), 1);
            scene.clicks.takeFirst()(EffectCheck([] { return true; }));
        }
        QTRY_COMPARE(successes, 1);
        table.call(name, call, this, count);
        QTRY_COMPARE(successes, 2);

        QVERIFY(scene.jobs.isEmpty() && scene.clicks.isEmpty());
        QList<Event> logged = *scene.hub->events.recent(9);
        logged.removeIf([](const Event &event) { return event.result != "ok"; });
        QCOMPARE(logged.size(), 1);
        QCOMPARE(logged.first().actor, "Phone");
    }
};

const test::Registered<OperationsTest> registeredOperationsTest;

#include "OperationsTest.moc"
