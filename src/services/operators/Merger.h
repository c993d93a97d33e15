#pragma once

#include "services/operators/OperatorContext.h"

namespace cr {

/// Sends one operator's summary to another, and retires the first. No files are merged.
class Merger
{
public:
    explicit Merger(const OperatorContext &context) : m_context(context) {}

    void merge(const Operator &source, const Operator &target, const Director &director,
               const OnDirected &done);

private:
    struct Job {
        Operator source;
        Operator target;
        Director director;
        OnDirected done;
        QString shownBefore;
    };

    void summarise(const Job &job);
    void send(const Job &job, const QString &summary);
    QString reportOf(const Operator &source, const QString &summary) const;
    void finish(const Job &job, const Result<Directed> &result);

    const OperatorContext &m_context;
    QSet<QString> m_mergingIds;
};

} // namespace cr
