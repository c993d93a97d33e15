#include "sources/agent/AgentScene.h"
#include "support/Match.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::test;

class IndexingTest : public QObject
{
    Q_OBJECT

    static QList<IndexHit> search(AgentScene &scene, const QString &query)
    {
        return AgentScene::onWorker<QList<IndexHit>>([&](Worker &worker) {
            return agent::Indexing(scene.root, scene.model.settings, scene.model.client, worker)
                .search(query, 20, true);
        });
    }

    static QString pathsFound(AgentScene &scene, const QString &query)
    {
        QStringList paths;
        for (const IndexHit &hit : search(scene, query))
            paths.append(hit.path);
        paths.sort();
        return paths.join(u' ');
    }

    static QString update(AgentScene &scene)
    {
        const auto job = [&scene](Worker &worker) {
            return agent::Indexing(scene.root, scene.model.settings, scene.model.client, worker)
                .update([](const QString &) {});
        };
        return AgentScene::onWorker<agent::Indexing::UpdateSummary>(job).sentence;
    }

private slots:
    void findsIdentifiersByTheirPartsAndWordsInAnyScript()
    {
        AgentScene scene(
            {{"camel.js", QByteArray("// filler\n").repeated(100) + "function parseHTTPHeader() {}\n"},
             {"snake.py", "def load_user_name(): EVP_DigestInit()\n"},
             {"de.md", "Größe der Übersicht, café"},
             {"ru.md", "Корзина пуста"},
             {"zh.md", "这是购物车的总价。"},
             {"ja.md", "ユーザーを削除するgetToken"},
             {"wide.txt", QByteArray("\xFF\xFEw\0a\0l\0r\0u\0s\0", 14)},
             {"src/PaymentGateway.txt", "nothing"}});
        const QMap<QString, QStringList> expected{
            {"camel.js", {"parseHTTPHeader", "http", "parse_http", "HTTPHeader"}},
            {"snake.py", {"user", "loadUserName", "load_user_name", "EVP_DigestInit", "digest"}},
            {"de.md", {"GRÖßE", "ubersicht", "cafe"}},
            {"ru.md", {"корзина"}},
            {"zh.md", {"购物车", "总价", "车"}},
            {"ja.md", {"ユーザー", "削除", "token"}},
            {"wide.txt", {"walrus", "walrus\" OR NEAR( * ^x: -"}},
            {"src/PaymentGateway.txt", {"gateway"}},
            {"", {"zebra", "\"", "___"}}};
        for (auto file = expected.begin(); file != expected.end(); ++file) {
            for (const QString &query : file.value())
                QVERIFY2(pathsFound(scene, query) == file.key(), qPrintable(query));
        }
        const QJsonObject hit = toJson(search(scene, "header").value(0));
        QCOMPARE((QJsonArray{hit["start_line"], hit["end_line"], hit["source"]}),
                 (QJsonArray{81, 101, "text"}));
        VERIFY_MATCH(hit["excerpt"].toString(), "(?m)^101: function parseHTTPHeader");
    }

    void leavesOutWhatIsIgnoredSecretBinaryHugeOrBehindALinkAndItselfOutOfGit()
    {
        AgentScene scene({{".gitignore", "dist/\n"},
                          {"sub/.gitignore", "*.tmp\n!keep.tmp\n"},
                          {".cursorignore", "private\n"}});
        for (const QString &name :
             QStringList{"dist/a.js", "sub/a.tmp", "private/a.md", ".env", ".env.local", "deploy/prod.pem",
                         "id_rsa", "secrets.yaml", "node_modules/a/b.js", ".env.example", "sub/keep.tmp",
                         "a.tmp", "../outside.txt"})
            scene.write({{name, "walrus"}});
        scene.write({{"image.js", QByteArray("walrus\0", 7)},
                     {"huge.txt", QByteArray("walrus ").repeated(200'000)},
                     {"notes.txt", QByteArray("walrus\n-----BEGIN RSA PRIVATE ") + "KEY-----\n" +
                                       QByteArray(64, 'A') + '\n'}});
        if (!test::isWindows) // Wine would show it as a plain file.
            scene.shell("ln -s ../outside.txt link.txt");
        QCOMPARE(pathsFound(scene, "walrus"), ".env.example a.tmp sub/keep.tmp");
        QVERIFY(!scene.shell("git status --porcelain").contains("agency"));
    }

    void redoesOnlyWhatHasChangedAndMakesADamagedIndexAnew()
    {
        AgentScene scene({{"a.txt", "apple"}, {"b.txt", "banana"}, {"c.txt", "cherry"}});
        QCOMPARE(update(scene), "Files: 3. Passages: 3. Changed: 3. Removed: 0.");
        scene.shell("touch -d @1 c.txt");
        QCOMPARE(update(scene), "Files: 3. Passages: 3. Changed: 0. Removed: 0.");
        scene.shell("printf melon >a.txt; rm b.txt");
        QCOMPARE(update(scene), "Files: 2. Passages: 2. Changed: 1. Removed: 1.");
        QCOMPARE(pathsFound(scene, "apple banana"), "");
        QCOMPARE(pathsFound(scene, "melon"), "a.txt");
        scene.write({{".agency/index.sqlite", scene.read(".agency/index.sqlite").fill('x')}});
        QCOMPARE(pathsFound(scene, "cherry"), "c.txt");
    }
};

const test::Registered<IndexingTest> registeredIndexingTest;

#include "IndexingTest.moc"
