#include "frontends/telegram/text/Split.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::telegram;

class SplitTest : public QObject
{
    Q_OBJECT

    static QString letters(qsizetype count, char16_t letter = u'a') { return QString(count, letter); }

private slots:
    void nothingBecomesMarkup()
    {
        QCOMPARE(toMessages("<b>&amp;" + Text::pre("</pre>", "\"><i>") + Text::link("x", "https://a.b/?\"&")),
                 QStringList{
                     "&lt;b&gt;&amp;amp;<pre>&lt;/pre&gt;</pre><a href=\"https://a.b/?&quot;&amp;\">x</a>"});
    }

    void keepsOnlyStylesThatMayNest()
    {
        const Text inner = Text::quote("a" + Text::code("b") + Text::link(Text::code("c"), "https://a.b"));
        QCOMPARE(toMessages(Text::quote(Text::bold(inner))),
                 QStringList{
                     "<blockquote><b>a</b><code>b</code><a href=\"https://a.b\"><b>c</b></a></blockquote>"});
    }

    void keepsOnlyTheLabelOfAnUnusableLink()
    {
        QVERIFY(Text::link("x", "tg://user?id=1") == Text("x"));
        QVERIFY(Text::link("x", "https://a.b/" + letters(10'000)) == Text("x"));
    }

    void holdsWhatTelegramWouldKeep()
    {
        const QString odd = QString("a\r\n\tb\x1B") + QChar::Null + QChar(0xD83D);
        QCOMPARE(Text(odd).plain(), "a\n b  \uFFFD");
        QCOMPARE(Text::pre(odd).plain(), "a\n    b  \uFFFD");
    }

    void sendsNothingBlank()
    {
        const Text blank = Text::bold(" \n\u200B") + Text::pre("\t\u2800");
        QVERIFY(blank.isEmpty());
        QCOMPARE(toMessages(blank), QStringList());
        QCOMPARE(joined({"a", blank, "b"}, "-").plain(), "a-b");
        QCOMPARE(toMessages("a" + Text(letters(20'000, u'\n')) + "b"), QStringList({"a", "b"}));
    }

    void cutsAtTheBestSeam()
    {
        const QString head = letters(2'500);
        const QString tail = letters(2'000, u'z');
        QCOMPARE(toMessages(QString(head + "\n\nb\nc d" + tail)).first(), head);
        QCOMPARE(toMessages(QString(head + "\nc d" + tail)).first(), head);
        QCOMPARE(toMessages(QString(head + " d" + tail)).first(), head);
        QCOMPARE(toMessages(head + "\n" + Text::pre("b\n\n" + tail)).first(), head);
    }

    void countsCodePointsAndCutsBetweenThem()
    {
        const QString faces = QString("😀").repeated(4'000);
        QCOMPARE(toMessages(faces).size(), 1);
        const QStringList messages = toMessages("a" + Text(faces) + faces);
        QCOMPARE(messages.size(), 2);
        QVERIFY(messages[0].isValidUtf16());
        QCOMPARE(messages.join(QString()), "a" + faces + faces);
    }

    void reopensABlockWithItsIndentation()
    {
        const QString line = "  " + letters(3'000);
        const QString block = "\u2060<pre><code class=\"language-c++\">" + line + "</code></pre>";
        QCOMPARE(toMessages(Text::pre(line + "\n" + line, "c++")), QStringList({block, block}));
    }

    void marksACutInVerbatimTextAndKeepsItsWhiteSpace()
    {
        const QString word = letters(3'000);
        QCOMPARE(toMessages(Text::verbatim(word + "  " + word + "\t\n")),
                 QStringList({"<pre>" + word + "  ⟨…⟩</pre>", "<pre>⟨…⟩" + word + "⟨U+0009⟩⟨U+000A⟩</pre>"}));
    }

    void appendingChangesOnlyTheLastMessage()
    {
        Text text;
        QStringList before;
        for (int step = 0; step < 300; ++step) {
            text += Text::bold(letters(step % 90)) + (step % 7 == 0 ? "\n" : " ");
            const QStringList now = toMessages(text);
            const qsizetype settled = std::max<qsizetype>(before.size() - 1, 0);
            QCOMPARE(now.mid(0, settled), before.mid(0, settled));
            before = now;
        }
        QVERIFY(before.size() > 2);
    }
};

const test::Registered<SplitTest> registeredSplitTest;

#include "SplitTest.moc"
