#include "libs/confinement/Confinement.h"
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
