#include "sources/cursor/disk/PlanFile.h"
#include "support/TestMain.h"

#include <QTemporaryDir>

#include <filesystem>

using namespace cr;
using namespace cr::cursor;

class PlanFileTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_root;

    void write(const QString &name, const QByteArray &bytes, int ageInHours = 0)
    {
        const QString path = m_root->filePath(name);
        QVERIFY(QDir().mkpath(QFileInfo(path).path()));
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        file.write(bytes);
        QVERIFY(file.setFileTime(QDateTime::currentDateTime().addSecs(ageInHours * -3600LL),
                                 QFile::FileModificationTime));
    }

    Result<PlanDocument> read(const QString &fileName, const QString &title = {}) const
    {
        return readPlan({m_root->filePath("home"), m_root->filePath("project")}, fileName, title);
    }

    static QString bodyOrCode(const Result<PlanDocument> &plan)
    {
        return plan ? plan->markdown : plan.error().code;
    }

    static QStringList todosOf(const Result<PlanDocument> &plan)
    {
        QStringList todos;
        for (const auto &todo : plan->todos)
            todos.append(todo.text + u'=' + todo.status);
        return todos;
    }

private slots:
    void init() { m_root.emplace(); }

    void readsFrontMatterWithQuotesCrlfAndABom()
    {
        write("home/a.plan.md",
              QByteArray("\xEF\xBB\xBF---\nname: 'Bob''s cart'\noverview: >\n  Round\n  once.\n"
                         "todos:\n  - id: t\n    content: \"Test: größe\"\n"
                         "    status: completed\n---\n\n# Heading\n---\nBody")
                  .replace("\n", "\r\n"));
        const auto plan = read("a.plan.md");
        QCOMPARE(bodyOrCode(plan), "# Heading\n---\nBody");
        QCOMPARE(plan->title, "Bob's cart");
        QCOMPARE(plan->overview, "Round once.");
        QCOMPARE(todosOf(plan), QStringList{"Test: größe=completed"});
    }

    void joinsPhasesAndSkipsOddTodos()
    {
        write("home/a.plan.md",
              "---\ntodos: [plain, {id: x}, [y]]\nphases:\n- odd\n- todos: [{content: one}]\n"
              "- todos: [{content: two, status: cancelled}]\n---");
        QCOMPARE(todosOf(read("a.plan.md")), (QStringList{"plain=pending", "one=pending", "two=cancelled"}));
    }

    void boundsWhatAliasesRepeat()
    {
        write("home/a.plan.md", "---\np: &p {todos: [" + QByteArray("a,").repeated(100) + "a]}\nphases: [" +
                                    QByteArray("*p, ").repeated(100) + "*p]\n---\n");
        QCOMPARE(read("a.plan.md")->todos.size(), 1000);
    }

    void showsAllOfAFileWithoutUsableFrontMatter()
    {
        for (const QByteArray &start :
             QByteArrayList{"", "---\nname: x\n", "---\nname: a: b\n---\n", "---\nProse\n---\n",
                            "---\na: " + QByteArray(5000, '[') + "\n---\n"}) {
            write("home/a.plan.md", start + "# Old plan\nBody");
            const auto plan = read({}, "Old plan");
            QCOMPARE(bodyOrCode(plan), QString::fromUtf8(start + "# Old plan\nBody"));
            QCOMPARE(plan->title, "Old plan");
        }
    }

    void refusesNamesThatAreNotPlainPlans()
    {
        write("outside.plan.md", "outside");
        write("home/notes.md", "notes");
        write("home/sub/a.plan.md", "nested");
        for (const QString &name :
             QStringList{"../outside.plan.md", "..\\outside.plan.md", m_root->filePath("outside.plan.md"),
                         "sub/a.plan.md", "C:a.plan.md", "notes.md", "notes.md:a.plan.md", "a.plan.md\n",
                         QString("notes.md") + QChar(0) + ".plan.md"})
            QCOMPARE(bodyOrCode(read(name)), "bad_plan_name");
        for (const QString &name : QStringList{"a.plan.md", "*.plan.md", "CON.plan.md"})
            QCOMPARE(bodyOrCode(read(name)), "plan_not_found");
        for (const QString &title : QStringList{"../outside", "notes", "a", " "})
            QCOMPARE(bodyOrCode(read({}, title)), "plan_not_found");
    }

    void opensNoFolder()
    {
        write("home/folder.plan.md/a", "");
        QCOMPARE(bodyOrCode(read("folder.plan.md")), "plan_not_found");
    }

    void opensNoLink()
    {
        write("outside.plan.md", "# Link");
        write("home/other", "");
        // On Windows, QFile::link() makes a shortcut, which is an ordinary file.
        const auto pathOf = [this](const QString &name) { return m_root->filePath(name).toStdU16String(); };
        std::error_code refusal;
        std::filesystem::create_symlink(pathOf("outside.plan.md"), pathOf("home/link.plan.md"), refusal);
#ifdef Q_OS_WIN
        if (refusal)
            QSKIP("This Windows lets us make no symbolic link.");
#endif
        QVERIFY(!refusal);
        QCOMPARE(bodyOrCode(read("link.plan.md")), "plan_not_found");
        QCOMPARE(bodyOrCode(read({}, "Link")), "plan_not_found");
    }

    void refusesAHugeFile()
    {
        write("home/big_0123abcd.plan.md", QByteArray(1'000'001, 'x'));
        write("home/small.plan.md", "# Small");
        QCOMPARE(bodyOrCode(read("big_0123abcd.plan.md")), "unreadable_file");
        QCOMPARE(bodyOrCode(read({}, "Big")), "unreadable_file");
        QCOMPARE(bodyOrCode(read({}, "Small")), "# Small");
    }

    void usesTheTitleOnlyWithoutAFileName()
    {
        write("project/renamed.plan.md", "---\nname: Fix cart\n---\nright");
        write("home/fix_cart_0123abcd.plan.md", "---\nname: Other\n---\nwrong");
        write("home/no_title_0123abcd.plan.md", "bare");
        QCOMPARE(bodyOrCode(read({}, " fix  Cart")), "right");
        QCOMPARE(bodyOrCode(read({}, "No title!")), "bare");
        QCOMPARE(read("no_title_0123abcd.plan.md")->title, "no title");
        QCOMPARE(bodyOrCode(read("gone.plan.md", "Fix cart")), "plan_not_found");
    }

    void takesTheNewestCopyOfOneFile()
    {
        write("home/a_11111111.plan.md", "# A\nold", 1);
        write("project/a_11111111.plan.md", "# A\nnew");
        QCOMPARE(bodyOrCode(read({}, "A")), "# A\nnew");
        QCOMPARE(bodyOrCode(read("a_11111111.plan.md")), "# A\nnew");
    }

    void tellsVersionsFromDifferentPlans()
    {
        write("home/a_11111111.plan.md", "---\ntodos: [{content: x}]\n---\n# A", 1);
        write("home/a_22222222.plan.md", "---\ntodos: [{content: x, status: completed}]\n---\n# A");
        QCOMPARE(todosOf(read({}, "A")), QStringList{"x=completed"});
        write("home/a_33333333.plan.md", "# A\nAnother", 2);
        QCOMPARE(bodyOrCode(read({}, "A")), "ambiguous_plan");
    }
};

const test::Registered<PlanFileTest> registeredPlanFileTest;

#include "PlanFileTest.moc"
