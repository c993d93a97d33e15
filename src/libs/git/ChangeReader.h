#pragma once

#include "base/Result.h"
#include "libs/git/Changes.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>

namespace cr::git {

class Comparison;

/// A project's files as they were at one moment. They take up disk space until the last pointer is gone,
/// which must be before their reader is.
struct Baseline;
using BaselinePtr = std::shared_ptr<const Baseline>;

/// Reads what has changed in projects' folders, on threads of its own. It writes nothing in a project or its
/// repository, and runs none of their programs. Its error codes are in Changes.h.
class ChangeReader : public QObject
{
public:
    /// Called once on this object's thread, unless the object is destroyed first.
    template <typename Value>
    using Reply = std::function<void(Result<Value>)>;

    /// `scratchFolder` is for this object alone: what an earlier one left there is removed.
    explicit ChangeReader(QString scratchFolder,
                          std::chrono::milliseconds deadline = std::chrono::seconds(30));
    ~ChangeReader() override;
    Q_DISABLE_COPY_MOVE(ChangeReader)

    /// Starts copying at once. If that fails, so does each comparison with the baseline.
    BaselinePtr takeBaseline(const Location &location);

    /// Against the baseline, or HEAD if it is null.
    void list(const Location &location, const BaselinePtr &baseline, Reply<ChangeList> reply);
    void diff(const Location &location, const BaselinePtr &baseline, const QString &path,
              Reply<FileDiff> reply);
    void patch(const Location &location, const BaselinePtr &baseline, Reply<Patch> reply);

private:
    template <typename Value>
    void compare(const Location &location, const BaselinePtr &baseline,
                 std::function<Result<Value>(const Comparison &, const Timeout &)> read, Reply<Value> reply);

    QString m_scratchFolder;
    QString m_run;
    std::chrono::milliseconds m_deadline;
    std::atomic_bool m_isClosing = false;
    int m_unanswered = 0;

    // Apart, since a baseline is wrong if it has to wait, and a query may wait for one.
    QThreadPool m_cleaning;
    QThreadPool m_copying;
    QThreadPool m_queries;
};

} // namespace cr::git
