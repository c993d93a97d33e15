#pragma once

#include "services/operators/OperatorContext.h"

namespace cr {

/// Sends one operator's answer to another, and retires the first. No files are merged.
class Merger : public QObject
{
public:
    explicit Merger(const OperatorContext &context);

    /// If `source` is still working, it fails and asks the user in the inbox.
    void merge(const Operator &source, const Operator &target, const Actor &actor,
               const OperatorCallback &done);

private:
    struct Job {
        Operator source;
        Operator target;
        Actor actor;
        OperatorCallback done;
        bool isConfirmed = false; ///< The user knows that the source still works.
        QString shownBefore;
        bool isCut = false;
    };

    void begin(Job job);
    bool needsConfirmation(const Job &job) const;
    Error askFirst(const Job &job);
    Result<> mergeConfirmed(const Job &asked);
    void withdrawQuestionsOfRetired();
    void summarise(Job job);
    void send(const Job &job, const QString &summary);
    QString reportOf(const Operator &source, const QString &summary) const;
    void finish(const Job &job, const Result<OperatorResult> &result);

    const OperatorContext &m_context;
    QSet<QString> m_mergingIds;
    QHash<QString, QString> m_decisionIds; ///< By the source's id.
};

} // namespace cr
