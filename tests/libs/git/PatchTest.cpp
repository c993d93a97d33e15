#include "Project.h"
#include "support/TestMain.h"

using namespace cr;
using test::Project;

/// Each test runs twice: on this system, and through wsl.exe.
class PatchTest : public QObject
{
    Q_OBJECT

    static bool inWsl()
    {
        QFETCH_GLOBAL(bool, isInWsl);
        return isInWsl;
    }

    /// Applies the patch to `~/base`, and returns the paths in which that still differs from the project.
    static QStringList differencesAfter(const Project &project, const git::Patch &patch)
    {
        QFile file(project.home.filePath("patch"));
        if (!file.open(QIODevice::WriteOnly) || file.write(patch.text) < 0)
            qFatal("The patch could not be written.");
        file.close();
        project.run("git -C ~/base apply --check ~/patch; git -C ~/base apply ~/patch;"
                    "tree() { git add -A; git ls-files -s; }; tree >~/trees; cd ~/base; tree >>~/trees;"
                    "sort ~/trees | uniq -u | cut -f2 | sort -u >~/differences");
        QFile differences(project.home.filePath("differences"));
        if (!differences.open(QIODevice::ReadOnly))
            qFatal("The differences could not be read.");
        return QString::fromUtf8(differences.readAll()).split(u'\n', Qt::SkipEmptyParts);
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isInWsl");
        QTest::newRow("local") << false;
        QTest::newRow("wsl") << true;
    }

    void rebuildsTheProject_data()
    {
        QTest::addColumn<QString>("base");
        QTest::addColumn<QString>("edits");
        QTest::addColumn<QStringList>("leftOut");
        const auto row = [](const char *name, const QString &base, const QString &edits,
                            const QStringList &leftOut = {}) {
            QTest::newRow(name) << base << edits << leftOut;
        };
        const QString commit = "; git add .; git commit -qm Base";
        row("each status", "true", "echo 21 >>cart.js; rm tax.js; mkdir a; printf new >a/b.js; touch empty");
        row("rename, mode and link", "true",
            "mv tax.js vat.js; echo 1 >>vat.js; chmod +x cart.js; ln -s /etc l");
        row("odd names", "true", "echo 1 >':(top)*'; echo 2 >--output=x; echo 3 >'a\nb\tc'; echo 4 >'z é'");
        row("not UTF-8", "true", "printf 'caf\\351\\n' >>cart.js");
        row("CRLF", "sed -i 's/$/\\r/' cart.js" + commit, "printf '21\\r\\n' >>cart.js");
        row("file becomes folder", "true", "rm cart.js; mkdir cart.js; echo x >cart.js/a");
        row("no commit", "rm -rf .git *.js .gitignore; git init -q", "echo 1 >a");
        row("SHA-256", "rm -rf .git; git init -q --object-format=sha256" + commit, "echo 21 >>cart.js");
        row("binary and large", "seq 1 700000 >old.log" + commit,
            "printf 'a\\0b' >logo.png; truncate -s 5M log; rm old.log; echo 21 >>cart.js",
            {"log", "logo.png", "old.log"});
        row("small edits to large files", "for f in a b c; do seq -f $f%060g 1 48000 >$f; done" + commit,
            "echo 1 | tee -a a b c");
        row("too long", "true", "for f in a b c d; do seq -f $f%060g 1 48000 >$f; done; echo 21 >>tax.js",
            {"d"});
    }

    void rebuildsTheProject()
    {
        QFETCH(QString, base);
        QFETCH(QString, edits);
        QFETCH(QStringList, leftOut);
        Project project(inWsl());
        if (const char *obstacle = project.obstacleIn(edits))
            QSKIP(obstacle);
        project.run(base + "; cp -a . ~/base;" + edits);
        const auto patch = project.patch();
        QVERIFY2(patch, patch ? "" : qPrintable(patch.error().message));
        QVERIFY(patch->text.size() <= 10'000'000);
        QCOMPARE(patch->leftOut, leftOut);
        QCOMPARE(differencesAfter(project, *patch), patch->leftOut);
    }

    void namesAndLeavesOutWhatIsSecret()
    {
        Project project(inWsl());
        project.run(
            "echo 'db: postgres://me:walrus@host/db' >gone.yml; seq 30 >moved.pem; git add .; git commit -qm "
            "Base;"
            "cp -a . ~/base; mkdir deploy; echo A=walrus >.env.local; echo walrus >deploy/id_rsa; rm "
            "gone.yml;"
            "mv moved.pem notes.txt; echo 'const password = \"walrus\";' >>tax.js; echo 21 >>cart.js");
        const auto patch = project.patch();
        QVERIFY(patch);
        QCOMPARE(patch->secret,
                 (QStringList{".env.local", "deploy/id_rsa", "gone.yml", "notes.txt", "tax.js"}));
        QVERIFY(!patch->text.contains("walrus"));
        QCOMPARE(differencesAfter(project, *patch), (QStringList{".env.local", "deploy/id_rsa", "gone.yml",
                                                                 "moved.pem", "notes.txt", "tax.js"}));
    }

    void leavesOutWhatCursorignoreNames()
    {
        if (test::isWindows && inWsl())
            QSKIP("Wine has no share for a WSL distribution");
        Project project(inWsl());
        project.run("echo private/ >.cursorignore; mkdir private; echo walrus >private/plans.md");
        const auto patch = project.patch();
        QVERIFY(patch);
        QCOMPARE(patch->secret, QStringList{"private/plans.md"});
        QVERIFY(!patch->text.contains("walrus"));
    }

    void isEmptyWithoutChanges()
    {
        Project project(inWsl());
        const auto patch = project.patch();
        QVERIFY(patch);
        QCOMPARE(patch->text, "");
        QVERIFY(patch->list.files.isEmpty());
    }

    void coversOnlyTheTurn()
    {
        Project project(inWsl());
        project.run("echo earlier >>cart.js; cp -a . ~/base");
        project.beginTurn();
        project.run("echo later >>cart.js; mv tax.js vat.js; git add .; git commit -qm Later");
        const auto patch = project.patch();
        QVERIFY(patch);
        QCOMPARE(patch->list.files.size(), 2);
        QVERIFY(patch->text.contains("rename to vat.js"));
        QCOMPARE(differencesAfter(project, *patch), QStringList());
    }

    void holdsNothingIgnoredOrOutsideTheProject()
    {
        Project project(inWsl());
        project.run("mkdir app; echo 1 >app/a; echo secret >app/keys; cp -a . ~/base");
        project.location.path += "/app";
        project.beginTurn();
        project.run("echo 2 >>app/a; echo keys >>.gitignore; echo secret >>cart.js; echo secret >app/.env");
        const auto patch = project.patch();
        QVERIFY(patch);
        QVERIFY(!patch->text.contains("secret"));
        QCOMPARE(differencesAfter(project, *patch), QStringList({".gitignore", "app/keys", "cart.js"}));
    }
};

const test::Registered<PatchTest> registeredPatchTest;

#include "PatchTest.moc"
