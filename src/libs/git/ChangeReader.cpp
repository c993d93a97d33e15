#include "libs/git/ChangeReader.h"

#include "base/Random.h"
#include "libs/git/Comparison.h"

#include <QOperatingSystemVersion>

#include <future>

namespace cr::git {

struct Baseline {
    std::shared_future<Result<std::shared_ptr<WorkCopy>>> copy;
};

namespace {
constexpr int maxUnanswered = 32;
}

ChangeReader::ChangeReader(QString scratchFolder, std::chrono::milliseconds deadline)
    : m_scratchFolder(std::move(scratchFolder)), m_run(QString::fromLatin1(randomBytes(4).toHex())),
      m_deadline(deadline)
{
    m_copying.setMaxThreadCount(4);
    m_queries.setMaxThreadCount(2);
    m_cleaning.start([this] { removeLeftovers({m_scratchFolder, m_run}); });
}

ChangeReader::~ChangeReader()
{
    m_isClosing = true;
    m_queries.clear();
    for (QThreadPool *pool : {&m_queries, &m_copying, &m_cleaning})
        pool->waitForDone();
}

BaselinePtr ChangeReader::takeBaseline(const Location &location)
{
    const auto promise = std::make_shared<std::promise<Result<std::shared_ptr<WorkCopy>>>>();
    auto baseline = std::make_shared<const Baseline>(Baseline{promise->get_future().share()});
    m_copying.start([this, location, promise] {
        auto copy =
            WorkCopy::take(location, {m_scratchFolder, m_run}, {QDeadlineTimer(m_deadline), &m_isClosing});
        if (!copy) {
            promise->set_value(copy.error());
            return;
        }
        // The event loop may be the last to hold it, and must not wait for its folder to be removed.
        promise->set_value(std::shared_ptr<WorkCopy>(
            copy->release(), [this](WorkCopy *unused) { m_cleaning.start([unused] { delete unused; }); }));
    });
    return baseline;
}

template <typename Value>
void ChangeReader::compare(const Location &location, const BaselinePtr &baseline,
                           std::function<Result<Value>(const Comparison &, const Timeout &)> read,
                           Reply<Value> reply)
{
    if (m_unanswered >= maxUnanswered) {
        reply(Error{failure::busy, "Git is still busy with earlier requests. Try again in a moment."});
        return;
    }
    ++m_unanswered;
    const auto work = [this, location, baseline, read]() -> Result<Value> {
        if (baseline && !baseline->copy.get())
            return baseline->copy.get().error();
        const Timeout timeout{QDeadlineTimer(m_deadline), &m_isClosing};
        auto now = WorkCopy::take(location, {m_scratchFolder, m_run}, timeout);
        if (!now)
            return now.error();
        const auto comparison =
            Comparison::make(std::move(*now), baseline ? baseline->copy.get()->get() : nullptr, timeout);
        return comparison ? read(*comparison, timeout) : comparison.error();
    };
    m_queries.start([this, work, reply = std::move(reply)] {
        QMetaObject::invokeMethod(this, [this, reply, result = work()] {
            --m_unanswered;
            reply(result);
        });
    });
}

void ChangeReader::list(const Location &location, const BaselinePtr &baseline, Reply<ChangeList> reply)
{
    compare<ChangeList>(
        location, baseline, [](const Comparison &comparison, const Timeout &) { return comparison.list(); },
        std::move(reply));
}

void ChangeReader::diff(const Location &location, const BaselinePtr &baseline, const QString &path,
                        Reply<FileDiff> reply)
{
    compare<FileDiff>(
        location, baseline,
        [path](const Comparison &comparison, const Timeout &timeout) {
            return comparison.diff(path, timeout);
        },
        std::move(reply));
}

void ChangeReader::patch(const Location &location, const BaselinePtr &baseline, Reply<Patch> reply)
{
    const bool isInWsl = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows &&
                         !location.wslDistribution.isEmpty();
    const QString root = isInWsl ? "//wsl$/" + location.wslDistribution + location.path : location.path;
    compare<Patch>(
        location, baseline,
        [root](const Comparison &comparison, const Timeout &timeout) {
            return comparison.patch(confinement::SecretFiles(root), timeout);
        },
        std::move(reply));
}

} // namespace cr::git
