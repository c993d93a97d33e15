#include "base/TextFile.h"
#include "libs/git/Project.h"
#include "libs/index/ProjectWalk.h"
#include "support/Files.h"
#include "support/TestMain.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStringEncoder>

using namespace cr;

class IgnoreTest : public QObject
{
    Q_OBJECT

private slots:
    void leavesOutWhatGitDoes()
    {
        const test::Project project;
        project.run(
            R"(git rm -qf cart.js tax.js; for folder in . a a/b a/b/a b/c "d e"; do mkdir -p "$folder";
            for name in x.log y.js ab '#z' '!n' 'k '; do echo . >"$folder/$name"; done; done)");
        const QStringList patterns{"*.log",     "/x.log", "!x.log", "a",        "a/",        "/a/b",
                                   "a/*",       "!a/b",   "!*/",    "**/b",     "a/**",      "a/**/y.js",
                                   "**/a/*.js", "?b",     "[xy].*", "[!x].log", "[a-c]",     "\\#z",
                                   "#z",        "\\!n",   "k\\ ",   "y.js  ",   "d e",       "*",
                                   "!*.js",     "b/c/",   "ab/",    "a*b*",     "*/y.js",    "[",
                                   "**",        "*x*.*",  "*a*b* ", "* *e*",    "*[*.]l*g*", "!*y*j*"};
        QRandomGenerator random(1);
        const std::atomic_bool isStopped = false;
        for (int round = 0; round < 150; ++round) {
            QString rules;
            for (const QString &file : QStringList{".gitignore", "a/.gitignore", ".git/info/exclude"}) {
                QString text;
                for (int count = random.bounded(4); count > 0; --count)
                    text += patterns[random.bounded(patterns.size())] + u'\n';
                QVERIFY(writeTextFile(project.root + u'/' + file, text));
                rules += file + ":\n" + text;
            }
            project.run("git rm -qf --cached --ignore-unmatch .gitignore; git ls-files -co "
                        "--exclude-standard >../listed");
            QStringList expected =
                readTextFile(project.home.filePath("listed"))->split(u'\n', Qt::SkipEmptyParts);
            QStringList found;
            for (const index::ProjectFile &file : index::listProjectFiles(project.root, isStopped))
                found.append(file.path);
            found.sort();
            expected.sort();
            QVERIFY2(found == expected, qPrintable(rules + found.join(u' ') + u'\n' + expected.join(u' ')));
        }
    }

    void isQuickWithRulesThatBacktrack()
    {
        const test::Project project;
        // On Windows, libgit2 judges no path of 260 characters.
        const QString name = QString(test::isWindows ? 190 : 200, u'a') + u'b';
        const QString deep = QString("a/").repeated(30);
        project.run(QString("rm *.js; mkdir -p %1; touch %1%2 %1%2a").arg(deep, name));
        QVERIFY(writeTextFile(project.root + "/.gitignore",
                              QString("*a").repeated(30) + u'\n' + QString("**/").repeated(40) + "x\n.*\n"));
        project.run("echo '!*/' >>.gitignore");
        const auto files = index::listProjectFiles(project.root, std::atomic_bool(false));
        QCOMPARE(files.size(), 1);
        QCOMPARE(files.first().path, deep + name);
    }

    void keepsTheOtherRulesWhereALineIsNotUtf8AndSaysSo()
    {
        const test::Project project;
        // What Windows PowerShell's >> leaves.
        const QByteArray appended = QStringEncoder(QStringEncoder::Utf16LE)(QString("*.log\r\n"));
        test::putFile(project.root + "/.gitignore", ".*\n" + appended + "\ntax.js\n");
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("^Line 2 of .*gitignore is not UTF-8 text"));
        const auto files = index::listProjectFiles(project.root, std::atomic_bool(false));
        QCOMPARE(files.size(), 1);
        QCOMPARE(files.first().path, "cart.js");
    }

    void takesTheRulesAboveAProjectThatIsPartOfARepository()
    {
        const test::Project project;
        project.run("mkdir -p web/out; echo '/web/out' >.gitignore; echo . >web/out/a; echo . >web/b");
        const auto files = index::listProjectFiles(project.root + "/web", std::atomic_bool(false));
        QCOMPARE(files.size(), 1);
        QCOMPARE(files.first().path, "b");
    }
};

const test::Registered<IgnoreTest> registeredIgnoreTest;

#include "IgnoreTest.moc"
