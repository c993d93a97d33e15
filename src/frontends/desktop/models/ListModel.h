#pragma once

#include <QAbstractListModel>
#include <QSet>
#include <QtQml/qqmlregistration.h>

#include <algorithm>

namespace cr::desktop {

/// A list whose delegates get one role, `row`, a map. It changes row by row, so that a view keeps its place,
/// its focus and its selection. Subclasses name it in full, or qmllint cannot find their base.
class ListModel : public QAbstractListModel
{
    Q_OBJECT
    QML_ANONYMOUS
    Q_PROPERTY(int count READ rowCount NOTIFY countChanged)

public:
    using QAbstractListModel::QAbstractListModel;

    QHash<int, QByteArray> roleNames() const override { return {{Qt::UserRole, "row"}}; }

signals:
    void countChanged();

protected:
    /// Turns `rows` into `wanted`, and tells the views of each step. `idOf` must be unique within a list.
    template <typename Row, typename IdOf>
    void reconcile(QList<Row> &rows, const QList<Row> &wanted, IdOf idOf)
    {
        const qsizetype countBefore = rows.size();
        // Nearly every change is at the end.
        const auto first = static_cast<int>(
            std::mismatch(rows.cbegin(), rows.cend(), wanted.begin(), wanted.end()).first - rows.cbegin());
        const auto idsOf = [&](const QList<Row> &list) {
            QSet<QString> ids;
            std::for_each(list.begin() + first, list.end(), [&](const Row &row) { ids.insert(idOf(row)); });
            return ids;
        };
        const QSet<QString> wantedIds = idsOf(wanted);
        removeFrom(rows, first, [&](const Row &row) { return !wantedIds.contains(idOf(row)); });

        const QSet<QString> keptIds = idsOf(rows);
        const auto isKept = [&](const Row &row) { return keptIds.contains(idOf(row)); };
        for (int at = first; at < wanted.size();) {
            const auto added =
                std::find_if(wanted.begin() + at, wanted.end(), isKept) - (wanted.begin() + at);
            const auto found = std::find_if(rows.cbegin() + at, rows.cend(), [&](const Row &row) {
                return added == 0 && idOf(row) == idOf(wanted[at]);
            });
            if (found == rows.cend())
                at += insertInto(rows, at, wanted.mid(at, std::max<qsizetype>(added, 1)));
            else
                at += bringTo(rows, at, static_cast<int>(found - rows.cbegin()), wanted[at]);
        }
        removeFrom(rows, static_cast<int>(wanted.size()), [](const Row &) { return true; });
        if (rows.size() != countBefore)
            emit countChanged();
    }

private:
    template <typename Row, typename IsGone>
    void removeFrom(QList<Row> &rows, int first, IsGone isGone)
    {
        for (auto end = static_cast<int>(rows.size()); end > first; --end) {
            int start = end;
            while (start > first && isGone(rows.at(start - 1)))
                --start;
            if (start < end) {
                beginRemoveRows({}, start, end - 1);
                rows.remove(start, end - start);
                endRemoveRows();
                end = start;
            }
        }
    }

    // These two return how many rows they have settled.
    template <typename Row>
    int insertInto(QList<Row> &rows, int at, const QList<Row> &added)
    {
        const auto count = static_cast<int>(added.size());
        beginInsertRows({}, at, at + count - 1);
        rows.insert(at, count, Row());
        std::copy(added.begin(), added.end(), rows.begin() + at);
        endInsertRows();
        return count;
    }

    template <typename Row>
    int bringTo(QList<Row> &rows, int at, int from, const Row &content)
    {
        if (from != at) {
            beginMoveRows({}, from, from, {}, at);
            rows.move(from, at);
            endMoveRows();
        }
        if (std::exchange(rows[at], content) != content)
            emit dataChanged(index(at), index(at));
        return 1;
    }
};

} // namespace cr::desktop
