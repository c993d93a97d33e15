#include "sources/cursor/state/Transcript.h"

#include <QSet>

#include <algorithm>

namespace cr::cursor {
namespace {

/// A sticky row stays mounted far from the others, with unmounted ones in between.
bool isGapBetween(const RowPlace &row, const RowPlace &next)
{
    return row.index && next.index && *next.index > *row.index + 1;
}

} // namespace

void Transcript::apply(const ChatChange &change, bool endIsMounted)
{
    if (change.keptRows) {
        m_mountedRows = m_mountedRows.mid(0, *change.keptRows) + change.rows;
        QHash<QString, Item> items;
        for (const Item &item : change.items)
            items.insert(item.element->id, item);
        rearrange(std::move(items));
    } else {
        for (const Item &item : change.items) {
            // From the end, which is where text streams.
            const auto entry =
                std::find_if(m_entries.rbegin(), m_entries.rend(),
                             [&item](const Entry &known) { return known.element->id == item.element->id; });
            if (entry != m_entries.rend())
                static_cast<Item &>(*entry) = item;
        }
    }

    const auto lastMounted =
        std::find_if(m_entries.rbegin(), m_entries.rend(), std::mem_fn(&Entry::isMounted));
    if (endIsMounted && lastMounted != m_entries.rend())
        m_entries.erase(lastMounted.base(), m_entries.end());
    if (m_entries.size() > maxEntries)
        m_entries.remove(0, m_entries.size() - maxEntries);
}

void Transcript::unmountAll()
{
    m_mountedRows.clear();
    for (Entry &entry : m_entries)
        entry.isMounted = false;
}

void Transcript::rearrange(QHash<QString, Item> items)
{
    QSet<QString> mountedIds;
    for (const RowPlace &row : std::as_const(m_mountedRows))
        mountedIds.unite({row.itemIds.begin(), row.itemIds.end()});
    for (Entry &entry : m_entries) {
        entry.isMounted = false;
        if (mountedIds.contains(entry.element->id) && !items.contains(entry.element->id))
            items.insert(entry.element->id, entry);
    }

    std::span<const RowPlace> rest(m_mountedRows.constData(), static_cast<size_t>(m_mountedRows.size()));
    while (!rest.empty()) {
        const auto gap = std::adjacent_find(rest.begin(), rest.end(), isGapBetween);
        const size_t length = gap == rest.end() ? rest.size() : static_cast<size_t>(gap - rest.begin()) + 1;
        placeRun(rest.first(length), items);
        rest = rest.subspan(length);
    }
    // What is left of an item that has moved.
    m_entries.removeIf(
        [&](const Entry &entry) { return !entry.isMounted && mountedIds.contains(entry.element->id); });
}

/// Replaces what we held for a run of neighbouring rows with what is there now.
void Transcript::placeRun(std::span<const RowPlace> run, QHash<QString, Item> &unplaced)
{
    const auto [from, to] = rangeCoveredBy(run);
    QList<Entry> placed;
    for (const Entry &entry : m_entries.mid(from, to - from)) {
        if (entry.isMounted) // By an earlier run.
            placed.append(entry);
    }
    for (const RowPlace &row : run) {
        for (const QString &id : row.itemIds) {
            if (unplaced.contains(id))
                placed.append({unplaced.take(id), row.index, true});
        }
    }
    m_entries = m_entries.mid(0, from) + placed + m_entries.mid(to);
}

/// From the first item of the run that we know to the last, and beyond them as far as the run's indexes
/// reach.
std::pair<qsizetype, qsizetype> Transcript::rangeCoveredBy(std::span<const RowPlace> run) const
{
    QHash<QString, std::optional<int>> indexNow;
    for (const RowPlace &row : run) {
        for (const QString &id : row.itemIds)
            indexNow.insert(id, row.index);
    }
    const auto isInRun = [&](const Entry &entry) {
        return !entry.isMounted && indexNow.contains(entry.element->id);
    };
    // Folding a turn or loading history renumbers the rows after it.
    const auto shiftAt = [&](const Entry &entry) {
        const auto now = indexNow.value(entry.element->id);
        return now && entry.index ? *now - *entry.index : 0;
    };
    const auto reaches = [&run](const Entry &entry, int shift) {
        const auto first = run.front().index;
        const auto last = run.back().index;
        return entry.index && first && last && *entry.index + shift >= *first &&
               *entry.index + shift <= *last;
    };

    auto from = std::find_if(m_entries.begin(), m_entries.end(), isInRun);
    auto to = std::find_if(m_entries.rbegin(), m_entries.rend(), isInRun).base();
    int shiftBefore = 0;
    int shiftAfter = 0;
    if (from == m_entries.end()) {
        from = to = std::find_if(m_entries.begin(), m_entries.end(), [&run](const Entry &entry) {
            return !entry.isMounted && run.front().index && entry.index >= run.front().index;
        });
    } else {
        shiftBefore = shiftAt(*from);
        shiftAfter = shiftAt(*std::prev(to));
    }
    while (from != m_entries.begin() && reaches(*std::prev(from), shiftBefore))
        --from;
    while (to != m_entries.end() && reaches(*to, shiftAfter))
        ++to;
    return {from - m_entries.begin(), to - m_entries.begin()};
}

} // namespace cr::cursor
