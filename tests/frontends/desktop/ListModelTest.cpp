#include "frontends/desktop/mirror/MessageModel.h"
#include "frontends/desktop/mirror/RichText.h"
#include "frontends/desktop/models/RowModel.h"
#include "support/Elements.h"
#include "support/TestMain.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>

using namespace cr;
using namespace cr::desktop;

class ListModelTest : public QObject
{
    Q_OBJECT

    /// Fills `steps` with what the model tells its views.
    static void record(const QAbstractItemModel &model, QStringList &steps)
    {
        const auto note = [&steps](const char *step) {
            return [&steps, step](const QModelIndex &, int first, int last) {
                steps.append(QString::asprintf("%s %d-%d", step, first, last));
            };
        };
        connect(&model, &QAbstractItemModel::rowsInserted, note("insert"));
        connect(&model, &QAbstractItemModel::rowsRemoved, note("remove"));
        connect(&model, &QAbstractItemModel::rowsMoved, note("move"));
        connect(&model, &QAbstractItemModel::modelReset, [&steps] { steps.append("reset"); });
        connect(&model, &QAbstractItemModel::dataChanged,
                [&steps](const QModelIndex &index) { steps.append(QString("change %1").arg(index.row())); });
    }

private slots:
    void touchesOnlyTheRowsThatChangedAmong5000()
    {
        Messages messages;
        for (int number = 0; number < 5000; ++number)
            messages.append(test::assistant(QString::number(number), "<p>Text</p>"));
        QStringList steps;
        MessageModel model;
        model.update(messages);
        record(model, steps);

        messages.last() = test::assistant("4999", "<p>Text and more</p>");
        model.update(messages);
        messages = Messages{test::human("a", "Older"), test::human("b", "Old")} + messages;
        model.update(messages);
        messages.remove(10, 3);
        model.update(messages);
        QCOMPARE(steps, QStringList({"change 4999", "insert 0-1", "remove 10-12"}));
        QCOMPARE(model.data(model.index(1), Qt::UserRole).toMap()["text"].toString(), "Old");
    }

    void reachesAnyListBySoundSteps()
    {
        RowModel model;
        const QAbstractItemModelTester tester(&model);
        QRandomGenerator random(7);
        for (int round = 0; round < 500; ++round) {
            QList<QVariantMap> rows;
            // Ids repeat in some rounds, which must not crash it either.
            for (int count = random.bounded(8); count > 0; --count)
                rows.append({{"id", random.bounded(round % 2 == 0 ? 4 : 12)}, {"value", random.bounded(2)}});
            model.setRows(rows);
            QCOMPARE(model.rows(), rows);
        }
    }

    void keepsCodeInItsPlace()
    {
        const QVariantList parts = proseParts(
            {"<p>One</p><pre data-code-block=\"1\"></pre><ol><li>Two<pre data-code-block=\"0\"></pre>"
             "</li></ol><pre data-code-block=\"9\"></pre>",
             {{"<img src=x>"}, {"second"}, {"unplaced"}}});
        QStringList shown;
        for (const QVariant &part : parts)
            shown.append(part.toMap().value("html", part.toMap()["block"].toMap()["code"]).toString());
        QCOMPARE(shown, QStringList({"<p>One</p>", "second",
                                     "<ol><li>Two<pre>&lt;img src=x&gt;</pre></li></ol>", "unplaced"}));
    }

    void cutsLongProseBetweenParagraphsAndSetsTablesApart()
    {
        const QString paragraph = "<p>" + QString(1500, u'a') + "</p>";
        const QVariantList parts =
            proseParts({paragraph.repeated(3) + "<table><tr><th>A</th><th>B</th></tr></table><p>End</p>"});
        QCOMPARE(parts.size(), 4);
        QCOMPARE(parts[0].toMap()["html"].toString(), paragraph.repeated(2));
        QCOMPARE(parts[2].toMap()["columns"].toInt(), 2);
    }
};

const test::Registered<ListModelTest> registeredListModelTest;

#include "ListModelTest.moc"
