#include "sources/cursor/disk/FolderUri.h"

#include "support/TestMain.h"

using namespace cr;

class FolderUriTest : public QObject
{
    Q_OBJECT

    static Folder at(const QString &scheme, const QString &authority, const QString &path)
    {
        return cursor::folderAt({{"scheme", scheme}, {"authority", authority}, {"path", path}});
    }

private slots:
    void tellsTheKindsApart()
    {
        using enum Folder::Kind;
        const Folder inWsl{Wsl, "/home/dev", "Ubuntu"};
        QCOMPARE(at("file", "", "/home/dev"), Folder({Local, "/home/dev"}));
        QCOMPARE(at("file", "", "/c:/shop"), Folder({Local, "c:/shop"}));
        QCOMPARE(at("file", "nas", "/code/shop"), Folder({Local, "//nas/code/shop"}));
        QCOMPARE(cursor::folderAt({{"fsPath", "c:\\shop"}}), Folder({Local, "c:/shop"}));
        QCOMPARE(at("vscode-remote", "wsl+Ubuntu", "/home/dev"), inWsl);
        QCOMPARE(at("vscode-remote", "wsl%2BUbuntu", "/home/dev"), inWsl);
        QCOMPARE(at("file", "wsl.localhost", "/Ubuntu/home/dev"), inWsl);
        QCOMPARE(at("vscode-remote", "ssh-remote+7b", "/home/dev").kind, Remote);
        QCOMPARE(at("", "dev-container+7b", "/home/dev").kind, Remote);
        QCOMPARE(at("file", "", "--help"), Folder());
        QCOMPARE(cursor::folderAt({}), Folder());
    }
};

const test::Registered<FolderUriTest> registeredFolderUriTest;

#include "FolderUriTest.moc"
