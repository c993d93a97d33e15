#pragma once

#include <QHash>
#include <QList>
#include <QObject>

#include <functional>

namespace cr {

/// Lets one job at a time act in each window.
class Lanes : public QObject
{
    Q_OBJECT

public:
    /// Runs `job` now, or after the lane's earlier jobs. The job holds the lane until it calls release().
    void run(const QString &lane, std::function<void()> job);
    void release(const QString &lane);

    /// Prompts never queue here: they start only in a free lane, so everything else overtakes them.
    bool isFree(const QString &lane) const { return !m_waiting.contains(lane); }

signals:
    void freed();

private:
    QHash<QString, QList<std::function<void()>>> m_waiting; ///< Has a key for each lane that is held.
};

} // namespace cr
