#include "sources/cursor/disk/ChatDatabase.h"
#include "sources/cursor/disk/KeyValueFile.h"
#include "support/TestMain.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QScopeGuard>
#include <QSqlError>
#include <QSqlQuery>
#include <QTemporaryDir>

using namespace cr;
using namespace cr::cursor;

class ChatDatabaseTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QSqlDatabase m_cursor; ///< Cursor's own connection.

    QString path() const { return m_folder->filePath("state #1 100% é.vscdb"); }

    QSqlQuery run(const QString &sql, const QVariantList &parameters = {})
    {
        QSqlQuery query(m_cursor);
        query.prepare(sql);
        for (const QVariant &parameter : parameters)
            query.addBindValue(parameter);
        if (!query.exec())
            qFatal("%s", qPrintable(query.lastError().text()));
        return query;
    }

    static QString json(const QJsonObject &object)
    {
        return QString::fromUtf8(QJsonDocument(object).toJson());
    }

    void put(const QString &key, const QVariant &value)
    {
        run("INSERT OR REPLACE INTO cursorDiskKV VALUES (?, ?)", {key, value});
    }

    void putBubble(const QString &id, const QJsonObject &bubble) { put("bubbleId:chat:" + id, json(bubble)); }

    void putOrder(const QStringList &ids)
    {
        QJsonArray headers;
        for (const QString &id : ids)
            headers.append(QJsonObject{{"bubbleId", id}, {"type", 1}});
        put("composerData:chat", json({{"name", "Fix cart"}, {"fullConversationHeadersOnly", headers}}));
    }

    void putChat(const QStringList &ids)
    {
        putOrder(ids);
        for (const QString &id : ids)
            putBubble(id, {{"type", 2}, {"text", id}});
    }

    Result<StoredPage> read(const QString &beforeId = {}, int count = 50) const
    {
        return ChatDatabase(path()).read("chat", beforeId, count).result();
    }

    /// The ids, after a "+" if there are older ones; or the error's code.
    static QString outline(const Result<StoredPage> &page)
    {
        if (!page)
            return page.error().code;
        QString ids = page->hasOlder ? QString("+") : QString();
        for (const ChatEntry &message : page->messages)
            ids += message.id;
        return ids;
    }

    void verifyRefusal(const QString &code) const
    {
        QCOMPARE(outline(read()), code);
        const auto checked = ChatDatabase(path()).check().result();
        QVERIFY(!checked);
        QCOMPARE(checked.error().code, code);
        QVERIFY(checked.error().message.contains(".vscdb"));
    }

private slots:
    void init()
    {
        m_folder.emplace();
        m_cursor = QSqlDatabase::addDatabase("QSQLITE", "cursor");
        m_cursor.setDatabaseName(path());
        QVERIFY(m_cursor.open());
        run("PRAGMA synchronous = OFF");
        run("PRAGMA journal_mode = WAL");
        run("CREATE TABLE ItemTable (key TEXT UNIQUE, value BLOB)");
        run("CREATE TABLE cursorDiskKV (key TEXT UNIQUE, value BLOB)");
    }

    void readsOnlyTheChunksThatAChatDeclares()
    {
        putChat({"a", "b", "c", "d"});
        put("composerData:chat", json({{"fullConversationHeadersOnly", QJsonArray()},
                                       {"headerLog", QJsonObject{{"chunkCount", 2}}}}));
        put("composerConvHeaders:chat:000000", QString(R"([{"bubbleId":"a"}])"));
        QCOMPARE(outline(read()), "unknown_chat");
        put("composerConvHeaders:chat:000001", QString(R"([{"bubbleId":"b"},{"bubbleId":"c"}])"));
        put("composerConvHeaders:chat:000002", QString(R"([{"bubbleId":"d"}])"));
        QCOMPARE(outline(read()), "abc");
        QCOMPARE(outline(read("c/s:2")), "ab");
    }

    void takesAWorktreeForTheFolder()
    {
        run("CREATE TABLE composerHeaders (composerId TEXT PRIMARY KEY, value TEXT)");
        const auto headerWith = [this](const QString &uri, const QString &worktree) {
            run("INSERT OR REPLACE INTO composerHeaders VALUES ('chat', ?)",
                {QString(
                     R"({"workspaceIdentifier":{"uri":%1},"agentLocation":{"type":"worktree","worktreePath":"%2"}})")
                     .arg(uri, worktree)});
            return ChatDatabase(path()).overview({"chat"}, 0).result()->headers.value("chat");
        };
        const ChatHeader local = headerWith(R"({"fsPath":"c:\\src\\shop"})", R"(c:\\trees\\k3x)");
        QCOMPARE(local.folder, (Folder{Folder::Kind::Local, "c:/trees/k3x"}));
        QCOMPARE(local.project, "shop");
        QCOMPARE(headerWith(R"({"authority":"wsl+Debian","path":"/src/shop"})", "/trees/k3x").folder,
                 (Folder{Folder::Kind::Wsl, "/trees/k3x", "Debian"}));
        QCOMPARE(headerWith(R"({"fsPath":"/src/shop"})", {}).folder, Folder());
    }

    void cleanup()
    {
        m_cursor = {};
        QSqlDatabase::removeDatabase("cursor");
        QCOMPARE(QSqlDatabase::connectionNames(), QStringList());
    }

    void pagesBackInTheChatsOrder()
    {
        putChat({"e", "d", "c", "d", "b", "a"});
        QVERIFY(ChatDatabase(path()).check().result());
        QCOMPARE(read()->title, "Fix cart");
        QCOMPARE(outline(read({}, 2)), "+ba");
        QCOMPARE(outline(read("b", 2)), "+dc");
        QCOMPARE(outline(read("d", 1)), "e");
        QCOMPARE(outline(read("e")), "");
        QCOMPARE(outline(read({}, -1)), "+");
        QCOMPARE(outline(read("z")), "unknown_anchor");
    }

    void readsTextAndBytesAndMissingTypes()
    {
        putOrder({"a", "b"});
        putBubble("a", {{"text", "Größe?"}});
        put("bubbleId:chat:b", json({{"type", 2}, {"text", "**größer**"}}).toUtf8());
        const auto messages = read()->messages;
        QCOMPARE(messages.size(), 2);
        QCOMPARE(messages[0].kind, ChatEntry::Kind::Human);
        QCOMPARE(messages[0].text, "Größe?");
        QCOMPARE(messages[1].kind, ChatEntry::Kind::Assistant);
        QCOMPARE(messages[1].text, "**größer**");
    }

    void describesTools()
    {
        const auto describe = [this](QJsonObject tool) {
            tool["toolCallId"] = "call";
            putBubble("a", {{"type", 2}, {"toolFormerData", tool}});
            const ChatEntry message = read()->messages.value(0);
            const bool isTool = message.kind == ChatEntry::Kind::Tool && message.toolCallId == "call";
            return isTool ? QString("%1|%2").arg(message.action, message.details) : QString();
        };
        putOrder({"a"});
        QCOMPARE(describe({{"name", "run_terminal_command_v2"}, {"params", json({{"command", "ctest"}})}}),
                 "Shell|ctest");
        QCOMPARE(describe({{"name", "read_file_v2"}, {"params", "{"}, {"rawArgs", json({{"path", "a.h"}})}}),
                 "Read|a.h");
        QCOMPARE(describe({{"name", "mcp-shop-list"}}), "MCP|shop-list");
        QCOMPARE(describe({{"name", "new_tool"}}), "new_tool|");
        QCOMPARE(describe({}), "Tool|");
    }

    void skipsBubblesWithNothingToShow()
    {
        putChat({"a", "b"});
        putOrder({"missing", "empty", "a", "thought", "null", "b"});
        putBubble("empty", {{"text", " "}, {"toolFormerData", QJsonObject()}});
        putBubble("thought", {{"type", 2}, {"thinking", QJsonObject{{"text", "Hmm"}}}});
        put("bubbleId:chat:null", {});
        QCOMPARE(outline(read({}, 2)), "ab");
        QCOMPARE(outline(read("thought")), "a");
    }

    void marksWhatItCannotShowWhole()
    {
        putOrder({"a", "b", "c", "d"});
        putBubble("a", {{"text", QString(200'000, u'x')}});
        put("bubbleId:chat:b", QString(2'000'001, u'é'));
        put("bubbleId:chat:c", QByteArray(4'000'001, '\0'));
        put("bubbleId:chat:d", QString("not JSON"));
        const auto messages = read()->messages;
        QCOMPARE(messages.size(), 4);
        QCOMPARE(messages[0].text, QString(100'000, u'x') + u'…');
        QVERIFY(messages[1].text.contains("too large"));
        QVERIFY(messages[2].text.contains("too large"));
        QVERIFY(messages[3].text.contains("cannot be read"));

        run("UPDATE cursorDiskKV SET value = zeroblob(32000001) WHERE key = 'composerData:chat'");
        QCOMPARE(outline(read()), "chat_too_large");
    }

    void matchesKeysExactly()
    {
        putChat({"a"});
        for (const QString &id : QStringList{"%", "cha_", "CHAT", "' OR ''='", ""})
            QCOMPARE(outline(ChatDatabase(path()).read(id, {}, 1).result()), "unknown_chat");
    }

    void searchesOneIndexHoweverLargeTheFile()
    {
        QSqlQuery plan = run("EXPLAIN QUERY PLAN " + QString(KeyValueFile::lookup), {1, QString("key")});
        QVERIFY(plan.next());
        const QString step = plan.value(3).toString();
        QVERIFY2(step.startsWith("SEARCH cursorDiskKV USING INDEX") && step.endsWith("(key=?)"),
                 qPrintable(step));
        QVERIFY(!plan.next());
    }

    void seesOnlyCommitsWhileCursorWrites()
    {
        putChat({"a"});
        run("BEGIN IMMEDIATE");
        putChat({"a", "b"});
        QCOMPARE(outline(read()), "a");
        run("COMMIT");
        QCOMPARE(outline(read()), "ab");
    }

    void leavesNoTraceWhileCursorIsClosed()
    {
        putChat({"a"});
        m_cursor.close();
        const QDateTime modified = QFileInfo(path()).lastModified();
        QCOMPARE(outline(read()), "a");
        QCOMPARE(QDir(m_folder->path()).entryList(QDir::Files).size(), 1);
        QCOMPARE(QFileInfo(path()).lastModified(), modified);
    }

    void finishesAfterItsOwnerDies()
    {
        putChat({"a"});
        QList<QFuture<Result<StoredPage>>> futures(20);
        for (auto &future : futures)
            future = ChatDatabase(path()).read("chat", {}, 1);
        for (const auto &future : futures)
            QCOMPARE(outline(future.result()), "a");
    }

    void reportsAMissingFile()
    {
        m_cursor.close();
        QVERIFY(QFile::remove(path()));
        verifyRefusal("database_missing");
        QVERIFY(QDir(m_folder->path()).isEmpty());
    }

    void reportsALockUntilItIsGone()
    {
        run("PRAGMA locking_mode = EXCLUSIVE");
        putChat({"a"});
        verifyRefusal("database_locked");
        m_cursor.close();
        QCOMPARE(outline(read()), "a");
    }

    void reportsDamage()
    {
        putChat({"a"});
        m_cursor.close();
        QFile file(path());
        QVERIFY(file.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
        // First all but the schema's page, then that too.
        for (const qint64 start : {4096, 0}) {
            file.seek(start);
            file.write(QByteArray(file.size() - start, 'x'));
            verifyRefusal("database_damaged");
        }
    }

    void reportsUnknownTables()
    {
        run("DROP TABLE cursorDiskKV");
        verifyRefusal("unknown_layout");
        run("CREATE TABLE cursorDiskKV (key TEXT, body BLOB)");
        verifyRefusal("unknown_layout");
        // Now it lacks only the index.
        run("ALTER TABLE cursorDiskKV RENAME body TO value");
        verifyRefusal("unknown_layout");
    }

    void tellsAnUnknownRecordFromAnEmptyChat()
    {
        for (const QString &record : {QString("binary"), json({{"messages", QJsonArray()}}),
                                      json({{"fullConversationHeadersOnly", QJsonArray{"a"}}})}) {
            put("composerData:chat", record);
            QCOMPARE(outline(read()), "unknown_layout");
        }
        putOrder({});
        QCOMPARE(outline(read()), "");
    }

    void findsTheDefaultPath()
    {
#if defined(Q_OS_WIN)
        const char *variable = "APPDATA";
#elif defined(Q_OS_MACOS)
        const char *variable = "HOME";
#else
        const char *variable = "XDG_CONFIG_HOME";
#endif
        const auto restore = qScopeGuard([variable, old = qgetenv(variable)] { qputenv(variable, old); });
        qputenv(variable, m_folder->path().toLocal8Bit());
        QVERIFY(defaultCursorDatabasePath().startsWith(m_folder->path()));
        QVERIFY(defaultCursorDatabasePath().endsWith("/Cursor/User/globalStorage/state.vscdb"));
        qunsetenv(variable);
        QVERIFY(defaultCursorDatabasePath().startsWith(QDir::homePath()));
    }
};

const test::Registered<ChatDatabaseTest> registeredChatDatabaseTest;

#include "ChatDatabaseTest.moc"
