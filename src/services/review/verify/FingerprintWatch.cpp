#include "services/review/verify/FingerprintWatch.h"

#include "libs/git/Fingerprint.h"
#include "libs/process/Wsl.h"
#include "platform/FolderWatch.h"

#include <QElapsedTimer>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr {
namespace {

/// A wait that grows with the time that a fingerprint takes, which bounds its share of a core.
struct Pause {
    int timesCost;
    std::chrono::milliseconds least;
    std::chrono::milliseconds most;

    QDeadlineTimer after(std::chrono::milliseconds cost) const
    {
        return QDeadlineTimer(std::clamp(cost * timesCost, least, most));
    }
};

constexpr Pause pauseDespiteNews{10, 200ms, 4s};
constexpr Pause pauseIfUnwatched{10, 2s, 10s};
/// The system is silent about some changes, such as another computer's on a network drive.
constexpr Pause pauseIfWatched{500, 30s, 5min};
constexpr int listenEveryMs = 100;

/// Its files cannot change then, and a look would start it.
bool isInStoppedDistribution(const process::Location &location, const std::atomic_bool &isCancelled)
{
    const QString wsl = location.wslDistribution.isEmpty() ? QString() : process::findProgram("wsl.exe", {});
    const process::Timeout timeout{QDeadlineTimer(30s), &isCancelled};
    const auto isAmong = [&](process::WslState state) {
        return process::listWslDistributions(wsl, state, timeout)
            .contains(location.wslDistribution, Qt::CaseInsensitive);
    };
    return !wsl.isEmpty() && !isAmong(process::WslState::Running) && isAmong(process::WslState::Any);
}

} // namespace

FingerprintWatch::FingerprintWatch(const process::Location &location, const git::Scratch &scratch,
                                   QObject *parent)
    : QObject(parent)
{
    m_worker.start([this, location, scratch] { watch(location, scratch); }, [this] { deleteLater(); });
}

void FingerprintWatch::lookAgain(const std::function<void()> &then)
{
    m_waiting.insert(++m_lastRequest, then);
}

void FingerprintWatch::retire()
{
    m_worker.stop();
    m_worker.tell([this] { answerUpTo(m_lastRequest); });
}

void FingerprintWatch::watch(const process::Location &location, const git::Scratch &scratch)
{
    const std::atomic_bool &isStopped = m_worker.isStopped();
    FolderWatch folder(location.path);
    for (int answered = -1; !isStopped;) {
        const int request = m_lastRequest;
        QElapsedTimer timer;
        timer.start();
        bool hasNews = false;
        if (std::exchange(answered, request) != request || !isInStoppedDistribution(location, isStopped)) {
            const auto fingerprint = git::Fingerprint::take(location, scratch, isStopped);
            const Result<QString> digest =
                fingerprint ? Result<QString>(fingerprint->digest()) : fingerprint.error();
            m_worker.tell([this, digest, request] {
                if (!m_worker.isStopped())
                    emit seen(digest);
                answerUpTo(request);
            });
            // Windows hears of no change in WSL.
            hasNews = fingerprint && location.wslDistribution.isEmpty() && folder.cover(fingerprint->ignored);
        }
        const std::chrono::milliseconds cost(timer.elapsed());
        const QDeadlineTimer earliest = pauseDespiteNews.after(cost);
        const QDeadlineTimer latest = (folder.isComplete() ? pauseIfWatched : pauseIfUnwatched).after(cost);
        while (!isStopped && request == m_lastRequest && !(hasNews ? earliest : latest).hasExpired()) {
            QThread::msleep(listenEveryMs);
            hasNews = folder.takeNews() || hasNews;
        }
    }
}

void FingerprintWatch::answerUpTo(int request)
{
    while (!m_waiting.isEmpty() && m_waiting.firstKey() <= request)
        m_waiting.take(m_waiting.firstKey())();
}

} // namespace cr
