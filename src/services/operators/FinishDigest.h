#pragma once

#include "services/operators/OperatorContext.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace cr {

/// Gathers the finishes of background operators, and tells them together once there is a lull.
class FinishDigest : public QObject
{
    Q_OBJECT

public:
    explicit FinishDigest(const OperatorContext &context);

    bool covers(const QString &chatId) const;
    void noteFinish(const QString &chatId);

signals:
    void ready(const cr::Project &project, const QString &text);

private:
    void tell();

    const OperatorContext &m_context;
    QStringList m_finishedIds;
    QTimer m_lull;
    QDeadlineTimer m_latest;
};

} // namespace cr
