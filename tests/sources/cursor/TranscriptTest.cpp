#include "sources/cursor/state/Transcript.h"
#include "support/Elements.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::cursor;

class TranscriptTest : public QObject
{
    Q_OBJECT

    /// "a0 b1 $": rows a and b are mounted at indexes 0 and 1, and nothing follows them.
    static void mount(Transcript &transcript, const QString &rows)
    {
        ChatChange change{.keptRows = 0};
        for (const QString &row : QString(rows).remove(u'$').split(u' ', Qt::SkipEmptyParts)) {
            const QString id = row.left(1);
            change.rows.append({row.size() > 1 ? std::optional(row.mid(1).toInt()) : std::nullopt, {id}});
            change.items.append({test::human(id, id)});
        }
        transcript.apply(change, rows.endsWith(u'$'));
    }

private slots:
    void tellsUnmountedFromDeleted_data()
    {
        QTest::addColumn<QStringList>("views");
        QTest::addColumn<QString>("held");
        const auto row = [](const char *name, const QStringList &views, const QString &held) {
            QTest::newRow(name) << views << held;
        };
        row("scrolling down", {"a0 b1", "b1 c2", "c2 d3 $"}, "abcd");
        row("scrolling up", {"c2 d3 $", "b1 c2", "a0 b1"}, "abcd");
        row("jumping about", {"y8 z9 $", "a0 b1", "m4 n5"}, "abmnyz");
        row("a sticky row", {"a0 b1 c2", "a0 d3 e4", "a0 e4 f5 $"}, "abcdef");
        row("a sticky row first seen late", {"e4 f5 $", "a0 e4 f5 $", "a0 c2 d3"}, "acdef");
        row("deleted in the middle", {"a0 b1 c2 $", "a0 c1 $"}, "ac");
        row("deleted at the end", {"a0 b1 c2 $", "a0 $"}, "a");
        row("reverted and replaced", {"a0 b1 c2", "a0 x1 $"}, "ax");
        row("replaced while away", {"a0 b1 c2 $", "a0", "x1 y2 $"}, "axy");
        row("history loaded above", {"c0 d1 e2 $", "a0 b1 c2"}, "abcde");
        row("rows above folded", {"a0 b1 c2 d3", "c2 d3 e4 $", "d1 e2 $"}, "abcde");
        row("reordered", {"a0 b1 c2 $", "c0 a1 b2 $"}, "cab");
        row("drawn twice", {"a0 b1", "a0 a0 b1 $"}, "ab");
        row("nothing mounted", {"a0 b1 $", "$"}, "ab");
        row("no indexes", {"a b c $", "b d $"}, "abd");
    }

    void tellsUnmountedFromDeleted()
    {
        QFETCH(QStringList, views);
        QFETCH(QString, held);
        Transcript transcript;
        for (const QString &view : std::as_const(views))
            mount(transcript, view);
        QString ids;
        for (const Transcript::Entry &entry : transcript.entries())
            ids += entry.element->id;
        QCOMPARE(ids, held);
    }
};

const test::Registered<TranscriptTest> registeredTranscriptTest;

#include "TranscriptTest.moc"
