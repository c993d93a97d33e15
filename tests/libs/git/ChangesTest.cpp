#include "Project.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::git;
using test::Project;

/// Each test runs twice: on this system, and through wsl.exe.
class ChangesTest : public QObject
{
    Q_OBJECT

    static bool inWsl()
    {
        QFETCH_GLOBAL(bool, isInWsl);
        return isInWsl;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isInWsl");
        QTest::newRow("local") << false;
        QTest::newRow("wsl") << true;
    }

    void listsChanges_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const QString &script, const QString &expected) {
            QTest::newRow(name) << script << expected;
        };
        row("nothing", "touch cart.js", "");
        row("each status", "echo 21 >>cart.js; rm tax.js; mkdir a; echo new >a/b.js",
            "A a/b.js +1 -0, M cart.js +1 -0, D tax.js +0 -31");
        row("staged and not", "echo 21 >>cart.js; git add .; echo 22 >>cart.js", "M cart.js +2 -0");
        row("unstaged rename", "mv tax.js vat.js; echo 131 >>vat.js", "R tax.js>vat.js +1 -0");
        row("odd names", "echo 1 >':(top)*'; echo 2 >--output=x; echo 3 >'a\nb\tc'; echo 4 >'z é'",
            "A --output=x +1 -0, A :(top)* +1 -0, A a\nb\tc +1 -0, A z é +1 -0");
        row("no commit", "rm -rf .git tax.js; git init -q; git add cart.js",
            "A .gitignore +1 -0, A cart.js +20 -0");
        row("not text", "printf 'a\\0b' >logo.png; ln -s cart.js link; truncate -s 5M log; git init -q inner",
            "A inner submodule, A link symlink, A log too large, A logo.png binary");
        row("file becomes folder", "rm cart.js; mkdir cart.js; echo x >cart.js/a",
            "D cart.js +0 -20, A cart.js/a +1 -0");
        row("ignored in any way",
            "echo b >.git/info/exclude; echo c >~/ignore; git config --global core.excludesFile '~/ignore';"
            "touch .env b c d",
            "A d +0 -0");
        row("autocrlf",
            "git config core.autocrlf true; rm *.js; git checkout -q .; printf '21\\r\\n' >>cart.js",
            "M cart.js +1 -0");
        row("committed with CRLF",
            "sed -i 's/$/\\r/' *.js; git commit -qam CRLF; git config core.autocrlf true; touch -d tomorrow "
            "tax.js;"
            "printf '21\\r\\n' >>cart.js",
            "M cart.js +1 -0");
        row("conflict",
            "git checkout -qb other; echo a >>cart.js; git commit -qam A; git checkout -q main;"
            "echo b >>cart.js; git commit -qam B; ! git merge other",
            "M cart.js +4 -0");
        row("split index", "git update-index --split-index; echo 21 >>cart.js", "M cart.js +1 -0");
        row("sparse index",
            "mkdir a b; echo 1 >a/x; echo 2 >b/x; git add .; git commit -qm AB;"
            "git sparse-checkout set --sparse-index a; echo 3 >>a/x",
            "M a/x +1 -0");
        row("SHA-256",
            "rm -rf .git; git init -q --object-format=sha256; git add .; git commit -qm A; rm tax.js; echo 1 "
            ">n",
            "A n +1 -0, D tax.js +0 -31");
        row("linked work tree",
            "here=$PWD; mv \"$here\" ~/main; cd ~/main; git worktree add -q --detach \"$here\";"
            "echo 21 >>\"$here/cart.js\"",
            "M cart.js +1 -0");
    }

    void listsChanges()
    {
        QFETCH(QString, script);
        QFETCH(QString, expected);
        Project project(inWsl());
        if (const char *obstacle = project.obstacleIn(script))
            QSKIP(obstacle);
        project.run(script);
        QCOMPARE(project.changes(), expected);
        QVERIFY(!project.list()->isTruncated);
        project.beginTurn();
        QCOMPARE(project.changes(), "");
    }

    void numbersTheLinesOfEachHunk()
    {
        Project project(inWsl());
        project.run("sed -i -e 2d -e 's/^18$/--- @@ -1 +1 @@/' cart.js; printf last >new.js; rm .gitignore");
        const QList<Hunk> hunks = project.diff("cart.js")->hunks;
        QCOMPARE(hunks.size(), 2);
        QCOMPARE(hunks[1].header, "@@ -15,6 +14,6 @@");
        QStringList numbered;
        for (const HunkLine &line : hunks[1].lines)
            numbered << QString("%1/%2").arg(line.oldLine.value_or(0)).arg(line.newLine.value_or(0));
        QCOMPARE(numbered.join(u' '), "15/14 16/15 17/16 18/0 0/17 19/18 20/19");
        QCOMPARE(project.lines("cart.js"), "-2 -18 +--- @@ -1 +1 @@");
        QCOMPARE(project.lines("new.js"), "+last");
        QCOMPARE(project.lines(".gitignore"), "-.env");
    }

    void showsOnlyWhatChangedSinceTheBaseline()
    {
        Project project(inWsl());
        project.run("echo before >>cart.js; echo before >>tax.js; echo note >notes; truncate -s 5M big same");
        project.beginTurn();
        project.run("echo after >>cart.js; git commit -qm Mid cart.js; rm notes; echo x >>big");
        QCOMPARE(project.changes(), "M big too large, M cart.js +1 -0, D notes +0 -1");
        QCOMPARE(project.lines("cart.js"), "+after");
        QCOMPARE(project.lines("notes"), "-note");
    }

    void staysInsideASubfolder()
    {
        Project project(inWsl());
        project.run(
            "mkdir app apple; seq 5 >app/a.js; git add .; git commit -qm App; git checkout -qb other;"
            "echo a >>cart.js; git commit -qam A; git checkout -q main; echo b >>cart.js;"
            "git commit -qam B; ! git merge other; echo 6 >>app/a.js; mv tax.js app; echo x >apple/x");
        project.location.path += "/app";
        QCOMPARE(project.changes(), "M a.js +1 -0, A tax.js +31 -0");
        QCOMPARE(project.lines("a.js"), "+6");
        QCOMPARE(project.lines("../cart.js"), "unknown_file");
        project.beginTurn();
        project.run("echo 7 >>app/a.js; echo y >>apple/x");
        QCOMPARE(project.changes(), "M a.js +1 -0");
    }

    void servesNothingButChangedFiles()
    {
        if (test::isWindows && !inWsl())
            QSKIP(test::needsLinks);
        Project project(inWsl());
        project.run(
            "mkdir lib ~/private; echo old >lib/key; git add .; git commit -qm Lib; echo secret >.env;"
            "echo secret >~/private/key; rm -r lib; ln -s ~/private lib; ln -sf ~/private/key tax.js;"
            "echo 21 >>cart.js");
        QCOMPARE(project.changes(), "M cart.js +1 -0, A lib symlink, D lib/key +0 -1, M tax.js symlink");
        QCOMPARE(project.lines("lib/key"), "-old");
        QCOMPARE(project.lines("tax.js"), "");
        for (const QString &path : QStringList{".env", ".gitignore", ".git/config", "../private/key", "", ".",
                                               "*", ":/cart.js", "--output=x", project.root + "/cart.js"})
            QCOMPARE(project.lines(path), "unknown_file");
    }

    void forgetsAFileOnceItIsIgnored()
    {
        Project project(inWsl());
        project.run("echo secret >keys; seq 500 530 >local.conf");
        project.beginTurn();
        project.run("ls keys local.conf tax.js >>.gitignore; seq 501 530 >sample.conf; rm tax.js");
        QCOMPARE(project.changes(), "M .gitignore +3 -0, A sample.conf text, D tax.js +0 -31");
        QCOMPARE(project.lines("keys"), "unknown_file");
        QVERIFY(project.lines("sample.conf").startsWith("+501 +502"));
    }

    void capsItsOutput()
    {
        Project project(inWsl());
        project.run("seq 6000 >long; head -c 900000 /dev/zero | tr '\\0' x >wide");
        QCOMPARE(project.diff("long")->file.content, FileChange::Content::TooLarge);
        QCOMPARE(project.diff("wide")->file.content, FileChange::Content::TooLarge);

        project.run("mkdir a; cd a; seq 2100 | xargs touch; echo 21 >>../cart.js");
        const auto list = project.list();
        QVERIFY(list->isTruncated);
        QCOMPARE(list->files.size(), 1000);
        // A file that was left out of one side is neither added nor deleted.
        project.beginTurn();
        project.run("rm a/1; echo 22 >>cart.js");
        QCOMPARE(project.changes(), "D a/1 text, M cart.js +1 -0");
    }

    void saysWhyItCannot()
    {
        Project project(inWsl());
        project.run("mkdir -p out/app; echo out >>.gitignore; touch out/app/new.js");
        const QString top = project.location.path;
        project.location.path += "/out/app";
        QCOMPARE(project.changes().left(6), "no_git");
        project.location.path = top;

        project.run("rm -rf .git");
        QCOMPARE(project.list().error().code, "no_git");
        project.beginTurn();
        project.run("git init -q");
        QCOMPARE(project.list().error().code, "no_git");
        project.baseline.reset();

        project.location.path += "/gone";
        QCOMPARE(project.list().error().code, "no_folder");
        project.run("mkdir ~/bin; ln -s $(command -v env) ~/bin");
        const test::ScopedVariable withoutGit(inWsl() ? "FAKE_WSL_PATH" : "PATH",
                                              project.home.filePath("bin"));
        QCOMPARE(project.list().error().code, "git_missing");
    }

    void removesItsCopies()
    {
        Project project(inWsl());
        project.beginTurn();
        const QStringList kept = project.copies();
        QCOMPARE(kept.size(), 1);
        const auto ofOthers = QFile::ReadGroup | QFile::ExeGroup | QFile::ReadOther | QFile::ExeOther;
        if (!test::isWindows) // There the profile's folder keeps others out.
            QCOMPARE(QFile::permissions(kept[0]) & ofOthers, QFile::Permissions());
        project.baseline.reset();
        QTRY_VERIFY(!QFile::exists(kept[0]));

        // As a crash would leave it.
        project.run(
            QString("cd; mkdir %1; touch %1/HEAD").arg(QDir(project.home.path()).relativeFilePath(kept[0])));
        project.reader.emplace(project.home.filePath("scratch"));
        project.baseline = project.reader->takeBaseline(project.location);
        project.changes();
        project.baseline.reset();
        project.reader.reset();
        QCOMPARE(project.copies(), QStringList());
    }
};

const test::Registered<ChangesTest> registeredChangesTest;

#include "ChangesTest.moc"
