#pragma once

#include "sources/cursor/state/PageReport.h"

#include <QHash>

#include <span>

namespace cr::cursor {

/// Every item of one chat that has been seen, in order. Cursor unmounts rows that are scrolled away, so an
/// item is forgotten only when its neighbours show that it is gone.
class Transcript
{
public:
    struct Entry : Item {
        std::optional<int> index;
        bool isMounted = false;
    };

    static constexpr qsizetype maxEntries = 10'000;

    void apply(const ChatChange &change, bool endIsMounted);
    /// For a chat that has left the screen.
    void unmountAll();

    const QList<Entry> &entries() const { return m_entries; }
    bool hasMountedRows() const { return !m_mountedRows.isEmpty(); }

private:
    void rearrange(QHash<QString, Item> items);
    void placeRun(std::span<const RowPlace> run, QHash<QString, Item> &unplaced);
    std::pair<qsizetype, qsizetype> rangeCoveredBy(std::span<const RowPlace> run) const;

    QList<Entry> m_entries;
    QList<RowPlace> m_mountedRows;
};

} // namespace cr::cursor
