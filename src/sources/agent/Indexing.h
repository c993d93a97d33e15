#pragma once

#include "base/Worker.h"
#include "libs/llm/Client.h"
#include "libs/workspace/index/Index.h"
#include "ports/BuiltInAgent.h"
#include "settings/Settings.h"

namespace cr::agent {

/// A project's index, with the model that embeds it. For a worker's thread.
class Indexing
{
public:
    struct UpdateSummary {
        QString sentence;
        bool hasNews = false;
    };

    Indexing(QString root, const Settings &settings, llm::Client &model, Worker &worker);

    /// `progress` gets a few words, at most ten times a second.
    Result<UpdateSummary> update(const std::function<void(const QString &)> &progress);
    /// With `catchesUp`, the text is brought up to date first.
    Result<QList<IndexHit>> search(const QString &query, int limit, bool catchesUp);

private:
    QString m_root;
    Worker &m_worker;
    workspace::Embedder m_embedder;
};

} // namespace cr::agent
