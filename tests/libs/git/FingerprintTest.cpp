#include "libs/git/Fingerprint.h"
#include "Project.h"
#include "support/TestMain.h"

using namespace cr;
using test::Project;

class FingerprintTest : public QObject
{
    Q_OBJECT

    static git::Fingerprint take(const Project &project)
    {
        const std::atomic_bool isCancelled = false;
        const auto taken =
            git::Fingerprint::take(project.location, {project.home.filePath("scratch"), "run"}, isCancelled);
        if (!taken)
            qFatal("%s", qPrintable(taken.error().message));
        return *taken;
    }

private slots:
    void followsTheContent_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const QString &before, const QString &change,
                            const QString &expected) { QTest::newRow(name) << before << change << expected; };
        const QString nested = "git init -q lib; echo 1 >lib/a; git -C lib add a; git -C lib commit -qm A";
        row("edits", "echo 1 >>cart.js", "sed -i s/1/2/ cart.js; mv tax.js vat.js", "cart.js tax.js vat.js");
        row("a commit", "echo 1 >>cart.js; rm tax.js; echo 1 >new", "git add .; git commit -qm A", "");
        row("another branch", "git checkout -qb other; echo 1 >>cart.js; git commit -qam A",
            "git checkout -q main", "cart.js");
        row("a touch, and an ignored file", "echo 1 >new", "touch -d 2020-01-01 cart.js new; echo 1 >.env",
            "");
        row("a link", "ln -s cart.js new", "ln -sf tax.js new", "new");
        row("a large file", "truncate -s 5M big", "echo 1 >>big", "big");
        row("beyond the files that are read", "seq 1000 3010 | xargs touch", "echo 1 >3010", "3010");
        row("assumed to be unchanged", "git update-index --assume-unchanged cart.js", "echo 1 >>cart.js",
            "cart.js");
        row("a nested repository", nested, "echo 2 >>lib/a", "lib/a");
        row("a submodule", nested + "; git add lib; git commit -qm Lib", "echo 2 >>lib/a", "lib/a");
        row("a submodule that is not checked out", nested + "; git add lib; rm -rf lib/.git lib/a",
            "echo 1 >>cart.js", "cart.js");
        row("no repository", "rm -rf .git", "echo 1 >>cart.js; echo 1 >.env", "cart.js");
        row("a repository that ignores it", "rm -rf .git; git init -q ~; echo 'my *' >~/.gitignore",
            "echo 1 >>cart.js", "cart.js");
        row("a part of a repository", "rm -rf .git; git init -q ~; git add .", "echo 1 >>cart.js; touch ~/a",
            "cart.js");
    }

    void followsTheContent()
    {
        QFETCH(QString, before);
        QFETCH(QString, change);
        QFETCH(QString, expected);
        for (const bool inWsl : {false, true}) {
            const Project project(inWsl);
            if (const char *obstacle = project.obstacleIn(before))
                QSKIP(obstacle);
            project.run(before);
            const git::Fingerprint earlier = take(project);
            project.run(change);
            const git::Fingerprint later = take(project);
            QCOMPARE(later.pathsChangedSince(earlier).join(u' '), expected);
            QCOMPARE(later.digest() == earlier.digest(), expected.isEmpty());
            QCOMPARE(project.copies(), QStringList());
        }
    }

    void needsNoGit()
    {
        const Project project;
        const auto takeWithoutGit = [&project] {
            const test::ScopedVariable path("PATH", project.home.path());
            return take(project);
        };
        const git::Fingerprint earlier = takeWithoutGit();
        project.run("echo 1 >>cart.js; git add cart.js");
        QCOMPARE(takeWithoutGit().pathsChangedSince(earlier), QStringList{"cart.js"});
    }
};

const test::Registered<FingerprintTest> registeredFingerprintTest;

#include "FingerprintTest.moc"
