#include "sources/cursor/screen/ScreenFallback.h"

#include "base/InThread.h"
#include "sources/cursor/screen/NudgeFlow.h"

namespace cr::cursor {

struct ScreenFallback::Shared {
    UserIdleTimer idleTimer;
    std::atomic_bool isCancelled = false;
};

ScreenFallback::ScreenFallback(const Settings &settings)
    : m_settings(settings), m_shared(std::make_shared<Shared>())
{
}

ScreenFallback::~ScreenFallback()
{
    m_shared->isCancelled = true;
}

Check ScreenFallback::check() const
{
    if (!isOn())
        return {"ocr"};
    const auto screen = openScreen();
    if (screen)
        return {"ocr"};
    return {"ocr", Check::State::Unavailable, "Patrol cannot fall back to OCR.", screen.error().message};
}

void ScreenFallback::carryOut(ScreenJob job, std::function<void(const ScreenReport &)> done)
{
    auto screen = m_isWorking ? Error{code::notNow, "The screen is in use for another nudge."} : openScreen();
    if (!screen) {
        done({Outcome::failed(screen.error())});
        return;
    }
    m_isWorking = true;
    const auto begin = job.text.isEmpty() ? nullptr : std::move(job.begin);
    const auto flow = std::make_shared<NudgeFlow>(
        ScreenInput(std::move(*screen), m_shared->idleTimer, m_settings.patrolOcrIdle),
        findTesseract(m_settings.tesseractPath), ScreenJob{job.project, job.role, job.text},
        m_shared->isCancelled);
    const auto conclude = [this, done = std::move(done)](const ScreenReport &report) {
        m_isWorking = false;
        done(report);
    };
    runInThread(
        this,
        [flow, kept = m_shared] {
            auto prepared = flow->prepare();
            // No second step will come.
            if (kept->isCancelled)
                flow->eraseTyped();
            return prepared;
        },
        [this, flow, begin, conclude](Result<> reached) {
            if (reached && begin && !begin())
                reached = Error{code::notNow, "The nudge was called off."};
            const bool sends = reached && begin;
            runInThread(
                this,
                [flow, reached, sends, kept = m_shared] {
                    return flow->finish(sends ? flow->send() : reached);
                },
                conclude);
        });
}

Result<std::unique_ptr<Screen>> ScreenFallback::openScreen() const
{
    if (findTesseract(m_settings.tesseractPath).isEmpty())
        return Error{code::unavailable,
                     "Tesseract was not found. Install it with its English data, or set TESSERACT_PATH."};
    if (!m_open)
        return Error{
            code::unavailable,
            "Only the tray app can use the screen. Run that instead of serve, or switch PATROL_OCR off."};
    return m_open();
}

} // namespace cr::cursor
