#include "sources/agent/Indexing.h"

#include <QDeadlineTimer>

namespace cr::agent {

Indexing::Indexing(QString root, const Settings &settings, llm::Client &model, Worker &worker)
    : m_root(std::move(root)), m_worker(worker)
{
    const llm::Endpoint endpoint = llm::endpointFor(settings, llm::Tier::Embedding);
    m_embedder = {endpoint.model, [endpoint, &model, &worker](const QStringList &texts) {
                      return worker.await<llm::Vectors>(
                          std::bind_front(&llm::Client::embed, &model, &worker, endpoint, texts));
                  }};
}

Result<Indexing::UpdateSummary> Indexing::update(const std::function<void(const QString &)> &progress)
{
    QDeadlineTimer quiet(0);
    const auto telling = [&](const QString &words) {
        return [&, words](qint64 done, qint64 total) {
            if (!quiet.hasExpired())
                return;
            quiet.setRemainingTime(std::chrono::milliseconds(100));
            progress(words.arg(done).arg(total));
        };
    };
    const auto index = workspace::IndexFile::open(m_root);
    const auto text =
        index ? workspace::updateText(**index, m_worker.isStopped(), telling("Indexing file %1 of %2"))
              : index.error();
    if (!text)
        return text.error();
    UpdateSummary report{QString("Files: %1. Passages: %2. Changed: %3. Removed: %4.")
                             .arg(text->files)
                             .arg(text->chunks)
                             .arg(text->changed)
                             .arg(text->removed),
                         text->changed + text->removed > 0};
    if (m_embedder.model.isEmpty())
        return report;
    const auto vectors = workspace::updateVectors(**index, m_embedder, telling("Embedding passage %1 of %2"));
    report.sentence += vectors
                           ? QString(" Embedded: %1.").arg(*vectors)
                           : " Some passages can be found only by their words: " + vectors.error().message;
    if (!vectors)
        return Error{vectors.error().code, report.sentence};
    return report;
}

Result<QList<IndexHit>> Indexing::search(const QString &query, int limit, bool catchesUp)
{
    const auto index = workspace::IndexFile::open(m_root);
    if (!index)
        return index.error();
    if (catchesUp) {
        if (const auto text = workspace::updateText(**index, m_worker.isStopped(), [](qint64, qint64) {});
            !text)
            return text.error();
    }
    const auto passages = workspace::searchIndex(**index, query, limit, m_embedder);
    if (!passages)
        return passages.error();
    QList<IndexHit> hits;
    for (const workspace::Passage &passage : *passages) {
        const QString withText = passage.matchesMeaning ? QString("both") : QString("text");
        hits.append({passage.path, passage.firstLine, passage.lastLine,
                     passage.matchesText ? withText : QString("meaning"), passage.score, passage.excerpt});
    }
    return hits;
}

} // namespace cr::agent
