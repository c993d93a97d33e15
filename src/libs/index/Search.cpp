#include "libs/index/Index.h"

#include "base/Masking.h"
#include "libs/index/Words.h"

#include <QMap>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace cr::index {
namespace {

/// The usual constant of reciprocal rank fusion. Ranks can be added where BM25 and cosines cannot.
constexpr double rankOffset = 60;
constexpr qsizetype excerptLines = 8;
constexpr qsizetype maxExcerptLineLength = 200;

/// Chunks that have every word come before those that have some.
QList<qint64> rankByText(IndexFile &index, const Query &query, int maxCount)
{
    QStringList expressions{query.clauses.join(" AND "), query.clauses.join(" OR ")};
    expressions.removeDuplicates();
    expressions.removeAll(QString());
    QList<qint64> ranked;
    for (const QString &expression : std::as_const(expressions)) {
        if (ranked.size() >= maxCount)
            break;
        for (QSqlQuery &row = index.run("SELECT rowid FROM chunks WHERE chunks MATCH ? "
                                        "ORDER BY bm25(chunks, 2, 1, 1) LIMIT ?",
                                        {expression, maxCount});
             row.next();) {
            if (!ranked.contains(row.value(0).toLongLong()))
                ranked.append(row.value(0).toLongLong());
        }
    }
    return ranked;
}

QList<qint64> rankByMeaning(IndexFile &index, const Vector &wanted, const QString &model, int maxCount)
{
    std::multimap<double, qint64, std::greater<>> nearest;
    Vector stored(wanted.size());
    for (QSqlQuery &row = index.run("SELECT chunk, vector FROM vectors WHERE model = ?", {model});
         row.next();) {
        const QByteArray bytes = row.value(1).toByteArray();
        if (bytes.size() != wanted.size() * qsizetype(sizeof(float)))
            continue;
        std::memcpy(stored.data(), bytes.constData(), static_cast<size_t>(bytes.size()));
        const auto timesStored = [&stored](const Vector &other) {
            return std::inner_product(stored.cbegin(), stored.cend(), other.cbegin(), 0.0);
        };
        // The query's own length is the same for all.
        if (const double likeness = timesStored(wanted) / std::sqrt(timesStored(stored)); likeness > 0)
            nearest.emplace(likeness, row.value(0).toLongLong());
        if (std::ssize(nearest) > maxCount)
            nearest.erase(std::prev(nearest.end()));
    }
    QList<qint64> ranked;
    for (const auto &[likeness, chunk] : nearest)
        ranked.append(chunk);
    return ranked;
}

QString excerptOf(const QStringList &lines, int firstLine, const Query &query)
{
    const auto best = std::ranges::max_element(lines, {}, [&query](const QString &line) {
        return std::ranges::count_if(
            query.parts, [&line](const QString &part) { return line.contains(part, Qt::CaseInsensitive); });
    });
    const qsizetype start = std::max<qsizetype>(0, best - lines.begin() - 2);
    QStringList numbered;
    for (const QString &line : lines.mid(start, excerptLines))
        numbered.append(QString::number(firstLine + start + numbered.size()) + ": " +
                        line.left(maxExcerptLineLength));
    return numbered.join(u'\n');
}

} // namespace

Result<QList<Passage>> searchIndex(IndexFile &index, const QString &query, int limit,
                                   const Embedder &embedder)
{
    const Query parsed = parseQuery(query);
    QMap<qint64, Passage> found;
    const auto fuse = [&found](const QList<qint64> &ranked, bool Passage::*matches) {
        for (qsizetype rank = 0; rank < ranked.size(); ++rank) {
            found[ranked[rank]].score += 1 / (rankOffset + static_cast<double>(rank + 1));
            found[ranked[rank]].*matches = true;
        }
    };
    const bool hasModel = !embedder.model.isEmpty();
    fuse(rankByText(index, parsed, hasModel ? 2 * limit : limit), &Passage::matchesText);
    if (const auto wanted = hasModel ? embedder.embed({query}) : QList<Vector>();
        wanted && !wanted->isEmpty())
        fuse(rankByMeaning(index, wanted->first(), embedder.model, 2 * limit), &Passage::matchesMeaning);

    QList<qint64> best = found.keys();
    std::ranges::stable_sort(best, std::greater<>(), [&found](qint64 chunk) { return found[chunk].score; });
    QList<Passage> passages;
    for (const qint64 chunk : best.mid(0, limit)) {
        QSqlQuery &row = index.run("SELECT path, first_line, text FROM files, chunks "
                                   "WHERE files.id = ? AND chunks.rowid = ?",
                                   {chunk >> chunkNumberBits, chunk});
        if (!row.next())
            continue;
        // Files that have not changed since an earlier release indexed them are stored unmasked.
        const QString text = maskSecrets(row.value(2).toString());
        const QStringList lines = text.chopped(text.endsWith(u'\n') ? 1 : 0).split(u'\n');
        Passage &passage = passages.emplace_back(found[chunk]);
        passage.path = row.value(0).toString();
        passage.firstLine = row.value(1).toInt();
        passage.lastLine = passage.firstLine + static_cast<int>(lines.size()) - 1;
        passage.excerpt = excerptOf(lines, passage.firstLine, parsed);
        row.finish();
    }
    const Result<> state = index.state();
    return state ? Result<QList<Passage>>(passages) : state.error();
}

} // namespace cr::index
