#include "libs/edit/Document.h"
#include "libs/edit/LineDiff.h"
#include "libs/edit/UnifiedPatch.h"
#include "libs/git/Project.h"
#include "support/TestMain.h"

#include <QRandomGenerator>

using namespace cr;

class EditTest : public QObject
{
    Q_OBJECT

    static QString randomText(QRandomGenerator &random)
    {
        QString text;
        for (int count = random.bounded(25); count > 0; --count)
            text += QStringList{"a", "b", "", "-- c", "++ d", " e"}.at(random.bounded(6)) + u'\n';
        return text + (random.bounded(3) == 0 ? QString("end") : QString());
    }

    static QString patched(const QString &text, const QString &patch)
    {
        const auto result = edit::applyUnifiedPatch(text, patch);
        return result ? *result : result.error().message.left(24);
    }

    static QString textOf(const test::Project &project, const QString &name)
    {
        return edit::Document::read(project.root, name, confinement::Use::Read)->text();
    }

    static edit::Edit editOf(const test::Project &project, const QString &name, const QString &text)
    {
        return *edit::Edit::of(*edit::Document::read(project.root, name, confinement::Use::Write), text);
    }

private slots:
    void writesDiffsThatGitAndOurPatcherBothApply()
    {
        const test::Project project;
        QRandomGenerator random(1);
        QString diffs;
        QStringList expected;
        for (int number = 0; number < 200; ++number) {
            const QString before = randomText(random);
            expected.append(randomText(random) + (number % 2 == 0 ? before : QString()));
            const QString diff = edit::unifiedDiff(QString::number(number), before, expected.last());
            QCOMPARE(diff.isEmpty() ? before : patched(before, diff), expected.last());
            QVERIFY(edit::applyEdits(project.root, {editOf(project, QString::number(number), before)}));
            diffs += diff;
        }
        QVERIFY(edit::applyEdits(project.root, {editOf(project, "all.patch", diffs)}));
        project.run("git apply --whitespace=nowarn all.patch");
        for (int number = 0; number < expected.size(); ++number)
            QCOMPARE(textOf(project, QString::number(number)), expected[number]);
    }

    void putsAMiscountedHunkWhereItsLinesAre()
    {
        QCOMPARE(patched("x\na\ny\nz\na\n", "@@ -9,7 +9,7 @@\n-a\n+b"), "x\na\ny\nz\nb\n");
        QCOMPARE(patched("a\n\nb", "@@ @@\n a\n\n-b\n+c\n"), "a\n\nc");
        QCOMPARE(patched("a\na\n", "@@\n-a\n+b"), "Hunk 1 fits no one place");
        QCOMPARE(patched("a\n", "-a\n+b"), "The patch has no hunk. S");
        QCOMPARE(patched("a\n", "@@ -1 +1 @@\n-a\n+b\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-c\n+d"),
                 "The patch is for several");
    }

    void undoesItsWritesIfALaterOneFails()
    {
        const test::Project project;
        const QString before = textOf(project, "cart.js");
        // The last cannot be written, since the second takes the name of its folder.
        const auto applied =
            edit::applyEdits(project.root, {editOf(project, "cart.js", "new"), editOf(project, "a", "new"),
                                            editOf(project, "a/b", "new")});
        QVERIFY(!applied);
        QCOMPARE(textOf(project, "cart.js"), before);
        QVERIFY(!QFile::exists(project.root + "/a"));
    }
};

const test::Registered<EditTest> registeredEditTest;

#include "EditTest.moc"
