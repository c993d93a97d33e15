#include "Project.h"
#include "support/TestMain.h"

using namespace cr;
using namespace std::chrono_literals;
using test::Project;

class UntrustedRepositoryTest : public QObject
{
    Q_OBJECT

    /// `~/mark` leaves `~/marker` when it is run.
    static void addMark(const Project &project)
    {
        project.run("printf '#!/bin/sh\\ntouch ~/marker; exit 1\\n' >~/mark; chmod +x ~/mark");
    }

    static bool isMarked(const Project &project) { return QFile::exists(project.home.filePath("marker")); }

    static constexpr char needsShell[] =
        "Git for Windows runs scripts in its own shell, which we do not build";

private slots:
    void runsNoProgram_data()
    {
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QString>("plainUse");
        const auto row = [](const char *name, const QString &setUp,
                            const QString &plainUse = "git diff HEAD") {
            QTest::newRow(name) << setUp << plainUse;
        };
        const QString attributes = "; echo '*.js diff=x filter=x' >.git/info/attributes";
        row("diff.external", "git config diff.external ~/mark");
        row("diff driver", "git config diff.x.command ~/mark" + attributes);
        row("textconv", "git config diff.x.textconv ~/mark" + attributes);
        row("clean", "git config filter.x.clean ~/mark" + attributes);
        row("smudge", "git config filter.x.smudge ~/mark" + attributes, "git checkout .");
        row("process", "git config filter.x.process ~/mark" + attributes);
        row("the user's filter", "git config --global filter.x.clean ~/mark" + attributes);
        row("included",
            "git config -f .git/more filter.x.clean ~/mark; git config include.path more" + attributes);
        row("fsmonitor", "git config core.fsmonitor ~/mark");
        row("hook", "cp ~/mark .git/hooks/post-index-change", "git add .");
        row("hooksPath", "cp ~/mark ~/post-index-change; git config core.hooksPath ~", "git add .");
        row("pager",
            "git config core.pager ~/mark; git config pager.config true; git config pager.rev-parse true",
            "env -u GIT_PAGER script -qc 'git diff' /dev/null");
        row("submodule",
            "git init -q sub; cd sub; touch a; git add a; git commit -qm A; git config core.fsmonitor ~/mark;"
            "cd ..; git add sub; git commit -qm Sub; rm -f ~/marker",
            "git status");
    }

    void runsNoProgram()
    {
        if (test::isWindows)
            QSKIP(needsShell);
        QFETCH(QString, setUp);
        QFETCH(QString, plainUse);
        for (const bool inWsl : {false, true}) {
            Project project(inWsl);
            addMark(project);
            project.run(setUp + "; echo 21 >>cart.js");
            QCOMPARE(project.lines("cart.js"), "+21");
            project.beginTurn();
            project.run("echo 22 >>cart.js; mv tax.js vat.js");
            QCOMPARE(project.changes(), "M cart.js +1 -0, R tax.js>vat.js +0 -0");
            QCOMPARE(project.lines("cart.js"), "+22");
            QVERIFY(project.patch()->text.contains("\n+22\n"));
            QVERIFY(!isMarked(project));
            project.run(plainUse + " || true");
            QVERIFY2(isMarked(project), "Plain git does not run it either, so this proves nothing.");
        }
    }

    void fetchesNothingForAPartialClone()
    {
        if (test::isWindows)
            QSKIP(needsShell);
        Project project;
        addMark(project);
        project.run("git config remote.origin.url ~/origin; git config remote.origin.promisor true;"
                    "git config remote.origin.uploadpack ~/mark; echo 21 >>cart.js;"
                    "rm -f .git/objects/$(git rev-parse HEAD:cart.js | sed 's|..|&/|')");
        QCOMPARE(project.list().error().code, "git_failed");
        QVERIFY(!isMarked(project));
        project.run("env -u GIT_NO_LAZY_FETCH git diff || true");
        QVERIFY(isMarked(project));
    }

    void refusesAWorkTreeElsewhere()
    {
        Project project;
        project.run("mkdir ~/private; echo secret >~/private/cart.js; git config core.worktree ~/private;"
                    "git diff | grep secret");
        QCOMPARE(project.lines("cart.js"), "no_git");
        project.run("git config core.worktree ~");
        QCOMPARE(project.lines("cart.js"), "no_git");
    }

    void refusesAnotherRepository_data()
    {
        QTest::addColumn<QString>("script");
        QTest::newRow("a .git file") << "echo \"gitdir: ../other/.git\" >.git";
        QTest::newRow("another's worktree")
            << "git -C ../other worktree add -q ../tree; echo 'gitdir: ../other/.git/worktrees/tree' >.git";
        QTest::newRow("commondir")
            << "mkdir .git; cp ../other/.git/HEAD .git; echo ../../other/.git >.git/commondir";
        QTest::newRow("a link") << "ln -s ../other/.git .git";
        QTest::newRow("links inside")
            << "git init -qb main; git config core.worktree \"$PWD\"; cd .git; rm -r objects refs;"
               "ln -s ../../other/.git/objects ../../other/.git/refs .";
    }

    void refusesAnotherRepository()
    {
        QFETCH(QString, script);
        for (const bool inWsl : {false, true}) {
            Project project(inWsl);
            if (const char *obstacle = project.obstacleIn(script))
                QSKIP(obstacle);
            project.run("mkdir ../other; mv .git * ../other; (" + script +
                        "); git diff HEAD | grep -x -e -130");
            QVERIFY2(project.changes().startsWith("no_git: This folder's .git leads to another repository"),
                     qPrintable(project.changes()));
            QCOMPARE(project.lines("tax.js"), "no_git");
        }
    }

    void readsASubmoduleAsAProject()
    {
        Project project;
        project.run("git clone -q . ~/lib; git -c protocol.file.allow=always submodule -q add ~/lib lib;"
                    "test -f lib/.git; echo 21 >>lib/cart.js");
        project.location.path += "/lib";
        QCOMPARE(project.changes(), "M cart.js +1 -0");
    }

    void ignoresAGitInTheProjectAndGitsVariables()
    {
        Project project;
        addMark(project);
        project.root = project.location.path = project.home.filePath("plain");
        QVERIFY(QDir().mkpath(project.root));
        project.run("git init -q; mkdir bin; cp ~/mark git; cp ~/mark bin/git; cp ~/mark git.exe");
        const test::ScopedVariable path(
            "PATH", QStringList{".", "", project.root + "/bin", qEnvironmentVariable("PATH")}.join(
                        QDir::listSeparator()));
        const test::ScopedVariable external("GIT_EXTERNAL_DIFF", project.home.filePath("mark"));
        const test::ScopedVariable index("GIT_INDEX_FILE", project.root + "/.git/index");
        const QString before = QDir::currentPath();
        QDir::setCurrent(project.root);
        const QString lines = project.lines("git");
        QDir::setCurrent(before);
        QVERIFY(lines.startsWith("+#!/bin/sh"));
        QVERIFY(!isMarked(project));
        QVERIFY(!QFile::exists(project.root + "/.git/index"));
    }

    void writesNothingInTheProject()
    {
        const QString record = "find . -printf '%p %s %T@ %C@\\n' | sort";
        for (const bool inWsl : {false, true}) {
            Project project(inWsl);
            // Git would refresh the index, and the times of the shared index and of objects that it has.
            project.run("git update-index --split-index; cp tax.js copy.js; touch cart.js; find . -exec "
                        "touch -d 2020-01-01 {} +;" +
                        record + " >~/before");
            QCOMPARE(project.changes(), "A copy.js +31 -0");
            QVERIFY(project.diff("copy.js"));
            QVERIFY(project.patch());
            project.beginTurn();
            project.run(record + " | diff ~/before - >&2");
        }
    }

    void givesUpWithoutBlocking()
    {
        Project project;
        // Git waits for ever to open this.
        project.run("mkfifo ~/ignore; git config core.excludesFile ~/ignore");
        project.reader.emplace(project.home.filePath("scratch"), 300ms);
        QVERIFY(project.changes().startsWith("git_failed: Git took too long"));

        project.reader.emplace(project.home.filePath("scratch"), 10min);
        QStringList codes;
        for (int asked = 0; asked < 33; ++asked)
            project.reader->list(project.location, {},
                                 [&codes](const auto &list) { codes << list.error().code; });
        QTRY_COMPARE(project.copies().size(), 2);
        project.reader.reset();
        QCOMPARE(codes, QStringList{"busy"});
        QCOMPARE(project.copies(), QStringList());
    }

    void quotesWslsOwnFailure()
    {
        Project project(true);
        project.location.wslDistribution = "Debian";
        QVERIFY(project.changes().contains("(There is no distribution with the supplied name.)"));
        project.location.wslDistribution = "--system";
        QCOMPARE(project.list().error().code, "no_folder");
    }
};

const test::Registered<UntrustedRepositoryTest> registeredUntrustedRepositoryTest;

#include "UntrustedRepositoryTest.moc"
