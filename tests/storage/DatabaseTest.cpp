#include "storage/Database.h"
#include "support/TestMain.h"

#include <QTemporaryDir>

using namespace cr;

class DatabaseTest : public QObject
{
    Q_OBJECT

    const Migration m_first{"CREATE TABLE notes (text TEXT NOT NULL)"};
    const Migration m_second{"ALTER TABLE notes ADD COLUMN done INTEGER DEFAULT 7"};

private slots:
    void migratesAndKeepsRows()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("db");
        QVERIFY((*Database::open(path, {m_first}))->run("INSERT INTO notes VALUES (?)", {QString("it's")}));

        const auto rows = (*Database::open(path, {m_first, m_second}))->query("SELECT * FROM notes");
        QCOMPARE(rows->first().value("text").toString(), "it's");
        QCOMPARE(rows->first().value("done").toInt(), 7);

        const auto older = Database::open(path, {m_first});
        QVERIFY(!older && older.error().message.contains("newer"));
    }

    void leavesNoHalfOfAFailedMigration()
    {
        const QTemporaryDir folder;
        QVERIFY(!Database::open(folder.filePath("db"), {m_first, {"NONSENSE"}}));
        QVERIFY(Database::open(folder.filePath("db"), {m_first, m_second}));
    }

    void undoesAFailedTransaction()
    {
        const QTemporaryDir folder;
        const auto opened = Database::open(folder.filePath("db"), {m_first});
        Database &database = **opened;
        QVERIFY(!database.transaction([&database] {
            const auto inserted = database.run("INSERT INTO notes VALUES (?)", {QString()});
            return inserted ? database.run("INSERT INTO notes VALUES (NULL)") : Result<>();
        }));
        QVERIFY(database.query("SELECT * FROM notes")->isEmpty());
    }
};

const test::Registered<DatabaseTest> registeredDatabaseTest;

#include "DatabaseTest.moc"
