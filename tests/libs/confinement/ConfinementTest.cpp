#include "libs/confinement/Confinement.h"
#include "support/Files.h"
#include "support/ShellScript.h"
#include "support/TestMain.h"

#include <QDir>
#include <QTemporaryDir>

using namespace cr;

class ConfinementTest : public QObject
{
    Q_OBJECT

    /// On Windows a junction, which any user can make.
    static bool linkFolder(const QString &target, const QString &link)
    {
        if (test::isWindows)
            QProcess::execute("cmd.exe", {"/c", "mklink", "/J", QDir::toNativeSeparators(link),
                                          QDir::toNativeSeparators(target)});
        else
            QFile::link(target, link);
        return confinement::isLink(link);
    }

    static QString resolve(const QString &root, const QString &path)
    {
        const auto found = confinement::resolveInside(root, path, confinement::Use::Read);
        return found ? found->relative : found.error().code;
    }

private slots:
    void followsALinkedFolderOnlyInsideTheProject()
    {
        const QTemporaryDir top;
        const QString root = top.filePath("shop");
        QVERIFY(QDir().mkpath(root + "/src") && QDir().mkpath(top.filePath("outside/deep")));
        if (!linkFolder(top.filePath("outside"), root + "/out") && test::isWindows)
            QSKIP("Wine has no junctions");
        QVERIFY(linkFolder(root + "/src", root + "/in"));
        QCOMPARE(resolve(root, "in/new.js"), "src/new.js");
        QCOMPARE(resolve(root, "out/deep"), "refused_path");
        QCOMPARE(resolve(root, "out/deep/new.js"), "refused_path");
    }

    void tellsSecretFilesByName_data()
    {
        QTest::addColumn<bool>("isSecret");
        for (const char *path : {".env",
                                 "api/.env.production",
                                 ".env.bak",
                                 "prod.env",
                                 "token.json",
                                 "kubeconfig",
                                 "ops/staging.kubeconfig",
                                 ".mcp.json",
                                 ".vscode/mcp.json",
                                 "terraform.tfstate.backup",
                                 "prod.auto.tfvars.json",
                                 "deploy/id_rsa",
                                 "id_ed25519_work",
                                 "tls/site.KEY",
                                 ".ssh/config",
                                 ".docker/config.json",
                                 "client_secret_12.json",
                                 "service-account.json",
                                 "gcp-credentials.json",
                                 "secrets.prod.yaml",
                                 "server.pem~",
                                 ".config/gh/hosts.yml",
                                 "AuthKey_A1.p8",
                                 "credentials"})
            QTest::newRow(path) << true;
        for (const char *path :
             {".env.example", ".env.local.sample", "secrets.example.yaml", "src/token.js",
              "design/tokens.json", "src/credentials/store.js", "docs/secrets.md", "id_rsa.pub", "main.tf",
              "kubeconfig.go", "src/keys/index.js", "environment.ts", "package.json", "auth.test.js"})
            QTest::newRow(path) << false;
    }

    void tellsSecretFilesByName()
    {
        const QFETCH(bool, isSecret);
        QCOMPARE(confinement::isSecretPath(QString::fromLatin1(QTest::currentDataTag())), isSecret);
    }

    void refusesWhatACursorignoreAtAnyLevelNames()
    {
        const QTemporaryDir top;
        const QString root = top.filePath("shop");
        QVERIFY(QDir().mkpath(top.filePath(".git")) && QDir().mkpath(root + "/data"));
        test::putFile(top.filePath(".cursorignore"), "\xEF\xBB\xBF/shop/private/\r\n*.csv\r\n");
        test::putFile(root + "/data/.cursorignore", "!open.csv\n");
        for (const QString &path : QStringList{"private/deep/plans.md", "a.csv", "data/a.csv", "open.csv"})
            QCOMPARE(resolve(root, path), "refused_path");
        for (const QString &path : QStringList{".", "data", "data/open.csv", "data/private/a.md"})
            QCOMPARE(resolve(root, path), path);
    }

    void takesAFullPathInsideTheProject()
    {
        const QTemporaryDir root;
        QVERIFY(QDir().mkpath(root.filePath("src")));
        QCOMPARE(resolve(root.path(), root.filePath("src/new.js")), "src/new.js");
        QCOMPARE(resolve(root.path(), root.filePath("../new.js")), "refused_path");
    }
};

const test::Registered<ConfinementTest> registeredConfinementTest;

#include "ConfinementTest.moc"
