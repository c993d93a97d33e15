#include "sources/cursor/launch/ProjectName.h"
#include "support/TestMain.h"

using namespace cr;

class ProjectNameTest : public QObject
{
    Q_OBJECT

private slots:
    void prefersTheWorkspace()
    {
        QCOMPARE(cursor::projectName({{"path", "/c:/work/my - shop/"}}, "a.js - other - Cursor"),
                 "my - shop");
        QCOMPARE(cursor::projectName({{"path", "/w/shop.v2.code-workspace"}, {"isFile", true}}, ""),
                 "shop.v2");
    }

    void fallsBackToTheTitle()
    {
        for (const QString &title :
             QStringList{"a.js - shop - Cursor", "shop — Cursor", "● a.js — shop (Workspace)", "a.js — shop",
                         "a.js - shop [WSL: Ubuntu] - Cursor", "shop [SSH: my - box] - Cursor"})
            QCOMPARE(cursor::projectName({}, title), "shop");
    }
};

const test::Registered<ProjectNameTest> registeredProjectNameTest;

#include "ProjectNameTest.moc"
