#include "model/LastLine.h"

#include "support/Elements.h"
#include "support/TestMain.h"

using namespace cr;

class LastLineTest : public QObject
{
    Q_OBJECT

private slots:
    void isOneLineOfPlainText()
    {
        QCOMPARE(lastLineOf(*test::assistant("a", "<h2>Done</h2><p>a &lt;b&gt;<br>c<em>d</em></p>")),
                 "Done a <b> cd");
        QCOMPARE(lastLineOf(*test::assistant("a", "<pre></pre>", {{"npm\ntest"}})), "npm test");
        QCOMPARE(lastLineOf(*test::human("h", "Fix\nit")), "You: Fix it");
        QCOMPARE(lastLineOf({"t", ToolCall{.action = "Edited", .filename = "cart.js"}}), "Edited cart.js");
    }

    void isCutBetweenCharacters()
    {
        const QString line = lastLineOf(*test::assistant("a", QString("🛒").repeated(100)));
        QCOMPARE(line, QString("🛒").repeated(69) + "…");
    }
};

const test::Registered<LastLineTest> registeredLastLineTest;

#include "LastLineTest.moc"
