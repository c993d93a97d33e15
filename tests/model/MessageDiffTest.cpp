#include "model/MessageDiff.h"
#include "libs/text/Prose.h"
#include "support/Elements.h"
#include "support/TestMain.h"

#include <QRandomGenerator>

using namespace cr;
using test::assistant;

class MessageDiffTest : public QObject
{
    Q_OBJECT

    /// As docs/protocol.md tells a client to.
    static QList<Element> applyOps(const Messages &before, const MessageOps &ops)
    {
        QList<Element> list = valuesOf(before);
        const auto find = [&list](const QString &id) { return std::ranges::find(list, id, &Element::id); };
        const auto remove = [&list](const QString &id) {
            list.removeIf([&id](const Element &one) { return one.id == id; });
        };
        for (const MessageOp &op : ops) {
            if (const auto *gone = std::get_if<RemoveMessage>(&op)) {
                remove(gone->id);
            } else if (const auto *put = std::get_if<PutMessage>(&op)) {
                remove(put->element->id);
                list.insert(put->afterId.isEmpty() ? 0 : find(put->afterId) - list.begin() + 1,
                            *put->element);
            } else {
                const auto &splice = std::get<SpliceMessage>(op);
                auto &message = std::get<AssistantMessage>(find(splice.id)->content);
                QString &field = splice.codeBlock ? message.codeBlocks[*splice.codeBlock].code : message.html;
                field.replace(splice.at, splice.count, QString::fromUtf8(splice.text.toUtf8()));
            }
        }
        return list;
    }

    static QList<Element> valuesOf(const Messages &messages)
    {
        QList<Element> values;
        for (const ElementPtr &element : messages)
            values.append(*element);
        return values;
    }

    static Messages randomMessages(QRandomGenerator &random)
    {
        const QStringList pieces{"a", "ab", "😀", "😁", "<p>", ""};
        const auto text = [&] {
            return pieces[random.bounded(6)] + pieces[random.bounded(6)] + pieces[random.bounded(6)];
        };
        Messages messages;
        for (int id = 0; id < 7; ++id) {
            if (random.bounded(4) == 0)
                continue;
            const QList<CodeBlock> blocks(random.bounded(2), {text()});
            const ElementPtr element = random.bounded(5) == 0
                                           ? test::human(QString::number(id), text())
                                           : assistant(QString::number(id), text(), blocks);
            messages.insert(random.bounded(4) == 0 ? random.bounded(messages.size() + 1) : messages.size(),
                            element);
        }
        return messages;
    }

private slots:
    void sendsOnlyTheNewWordsOfStreamedText()
    {
        const ElementPtr first = test::human("h", "Hi");
        const MessageOps ops = diffMessages({first, assistant("a", "<p>Hello</p>")},
                                            {first, assistant("a", "<p>Hello you</p>")});
        QCOMPARE(ops.size(), 1U);
        const auto &splice = std::get<SpliceMessage>(ops.front());
        QCOMPARE(splice.text, " you");
        QCOMPARE(splice.at, 8);
        QCOMPARE(splice.count, 0);
    }

    void saysNothingAboutEqualContent()
    {
        QVERIFY(diffMessages({test::human("h", "Hi"), assistant("a", "x")},
                             {test::human("h", "Hi"), assistant("a", "x")})
                    .empty());
    }

    void alwaysRebuildsTheNewList()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 5'000; ++round) {
            const Messages before = randomMessages(random);
            const Messages after = randomMessages(random);
            QVERIFY2(applyOps(before, diffMessages(before, after)) == valuesOf(after),
                     qPrintable(QString::number(round)));
        }
    }

    void decodesEntitiesOnce()
    {
        QCOMPARE(proseText("<p>a &lt;b&gt; &amp;lt; &quot;</p>\n<p>c</p>"), "a <b> &lt; \"\nc");
    }
};

const test::Registered<MessageDiffTest> registeredMessageDiffTest;

#include "MessageDiffTest.moc"
