#pragma once

#include "libs/index/IndexFile.h"

#include <atomic>
#include <functional>

// A project's search index. Every call blocks.
namespace cr::index {

using Vector = QList<float>;

struct Embedder {
    QString model; ///< Empty for none.
    std::function<Result<QList<Vector>>(const QStringList &texts)> embed;
};

using IndexProgress = std::function<void(qint64 done, qint64 total)>;

struct IndexUpdate {
    qint64 files = 0; ///< That can be searched.
    qint64 chunks = 0;
    qint64 changed = 0;
    qint64 removed = 0;
};

struct Passage {
    QString path;
    int firstLine = 0;
    int lastLine = 0;
    bool matchesText = false;
    bool matchesMeaning = false;
    double score = 0;
    QString excerpt; ///< Its best lines, numbered.
};

/// Reads only the files whose size or time has changed. What it has done stays if it is stopped.
Result<IndexUpdate> updateText(IndexFile &index, const std::atomic_bool &isStopped,
                               const IndexProgress &progress);
/// Embeds the chunks that lack a vector of this model, and gives their number.
Result<qint64> updateVectors(IndexFile &index, const Embedder &embedder, const IndexProgress &progress);

/// Best first. Without an embedder, or if that fails, the text alone answers.
Result<QList<Passage>> searchIndex(IndexFile &index, const QString &query, int limit,
                                   const Embedder &embedder);

} // namespace cr::index
