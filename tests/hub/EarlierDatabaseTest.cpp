#include "hub/PromptStore.h"
#include "storage/Schema.h"

#include "support/TestMain.h"

#include <QTemporaryDir>

using namespace cr;

class EarlierDatabaseTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsAPromptOfTheFirstSchema()
    {
        const QTemporaryDir folder;
        const Migration first{
            "CREATE TABLE events (sequence INTEGER PRIMARY KEY, at, kind, actor, chat_id, detail, result)",
            "CREATE TABLE prompts (sequence INTEGER PRIMARY KEY, command_id UNIQUE, chat_id, actor, text, "
            "state, reason, waiting_since, mark, actor_id, edit_handle, images)",
            "INSERT INTO prompts VALUES (1, 'a', 'chat', 'Phone', 'Hello', 'queued', '', '', '', '', '', "
            "'[]')"};
        QVERIFY(Database::open(stateDatabasePath(folder.path()), {first}));

        const auto database = openStateDatabase(folder.path());
        QVERIFY(database);
        const QList<Prompt> prompts = *PromptStore(**database).load();
        QCOMPARE(prompts.size(), 1);
        QCOMPARE(prompts.first().text, "Hello");
        QCOMPARE(prompts.first().state, Prompt::State::Queued);
        QVERIFY(!prompts.first().onlyIfIdle);
    }
};

const test::Registered<EarlierDatabaseTest> registeredEarlierDatabaseTest;

#include "EarlierDatabaseTest.moc"
