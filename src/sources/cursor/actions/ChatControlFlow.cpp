#include "sources/cursor/actions/Flows.h"

#include "hub/Timing.h"
#include "sources/cursor/state/ChatCondition.h"

#include <qcorofuture.h>

using namespace std::chrono_literals;

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

using Kind = ChatControl::Kind;

constexpr std::chrono::milliseconds newChatShowsWithin = 3s;
constexpr std::chrono::milliseconds scrollingTakesAtMost = 15s;
constexpr std::chrono::milliseconds rowsMountWithin = 60ms;
constexpr std::chrono::milliseconds historyLoadsWithin = 1500ms;

QCoro::Task<Result<EffectCheck>> clickFor(ChatDriver driver, QString method, Error ifGone, EffectCheck effect)
{
    auto clicking = driver.click(method, driver.chatArgument(), ifGone);
    const Result<> clicked = co_await clicking;
    co_return clicked ? Result<EffectCheck>(effect) : Result<EffectCheck>(clicked.error());
}

QCoro::Task<Result<EffectCheck>> startNewChat(ChatDriver driver)
{
    const QStringList known = driver.window()->chats().ids();
    const EffectCheck hasAppeared = driver.ifClicked([window = QPointer(driver.window()), known] {
        const QStringList onScreen = window ? window->chats().overview().chatsOnScreen : QStringList();
        return std::ranges::any_of(onScreen,
                                   [&known](const QString &chatId) { return !known.contains(chatId); });
    });
    const Error noButton{code::unavailable, "That window shows no New Chat button that we know."};
    auto clicking = clickFor(driver, "startNewChat", noButton, hasAppeared);
    const Result<EffectCheck> clicked = co_await clicking;
    auto appearing = driver.waitFor(hasAppeared, clicked ? newChatShowsWithin : 0ms);
    co_await appearing;
    co_return clicked;
}

/// A screen at a time, so that no row is skipped, and back to the end afterwards.
QCoro::Task<Result<EffectCheck>> scrollForOlder(ChatDriver driver)
{
    const qsizetype count = driver.chat()->transcript().entries().size();
    const bool wasAtEnd = driver.chat()->facts().endIsMounted;
    const EffectCheck hasGrown = driver.effect(
        [count](const TrackedChat &chat) { return chat.transcript().entries().size() > count; });

    driver.keepDrawing();
    const QDeadlineTimer deadline(scrollingTakesAtMost);
    bool isDone = false;
    while (!isDone && !deadline.hasExpired()) {
        auto asking = driver.call("describeScroll", driver.chatArgument());
        const QJsonValue view = co_await asking;
        if (!view.isObject())
            break;
        const QJsonObject wheel{{"type", "mouseWheel"},
                                {"x", view["x"]},
                                {"y", view["y"]},
                                {"deltaX", 0},
                                {"deltaY", -0.8 * view["height"].toDouble()}};
        auto turning = driver.sendMouse(wheel);
        co_await turning;
        const bool isAtTop = view["isAtTop"].toBool();
        auto mounting = driver.waitFor(hasGrown, isAtTop ? historyLoadsWithin : rowsMountWithin);
        const bool grew = co_await mounting;
        isDone = grew || isAtTop;
    }
    if (wasAtEnd) {
        auto returning = driver.call("scrollToEnd", driver.chatArgument());
        co_await returning;
    }
    co_return hasGrown() ? Result<EffectCheck>(hasGrown) : Result<EffectCheck>(nothingOlder());
}

} // namespace

QCoro::Task<Result<EffectCheck>> chatControlFlow(ChatDriver driver, ChatControl operation)
{
    if (operation.kind == Kind::NewChat) {
        auto starting = startNewChat(driver);
        co_return co_await starting;
    }
    auto showing = driver.bringOnScreen(operation.kind == Kind::Reveal);
    const Result<> shown = co_await showing;
    if (!shown || !driver.chat())
        co_return shown ? offerIsGone() : shown.error();

    if (operation.kind == Kind::Reveal)
        co_return driver.effect([](const TrackedChat &chat) { return chat.facts().endIsMounted; });
    if (operation.kind == Kind::Stop) {
        const Error notRunning{code::notRunning, "Cursor shows no Stop button, so nothing was clicked."};
        // Later on, the turn may have come to its own end.
        const EffectCheck hasStopped =
            driver.effect([inTime = QDeadlineTimer(Timing().confirmWithin)](const TrackedChat &chat) {
                return !isWorking(chat.facts()) &&
                       (!inTime.hasExpired() || chat.facts().status == ChatPanelState::Status::Cancelled);
            });
        auto stopping = clickFor(driver, "stop", notRunning, hasStopped);
        co_return co_await stopping;
    }
    if (operation.kind == Kind::ListJobs) {
        const Error noJobs{code::notRunning, "That chat has no subagents or background tasks."};
        auto listing = clickFor(driver, "expandJobs", noJobs, driver.effect([](const TrackedChat &chat) {
            return !chat.facts().background.jobs.isEmpty();
        }));
        co_return co_await listing;
    }
    if (operation.kind == Kind::LoadOlder) {
        auto scrolling = scrollForOlder(driver);
        co_return co_await scrolling;
    }
    auto choosing = menuFlow(driver, operation);
    co_return co_await choosing;
}

QCoro::Task<Result<Image>> pictureFlow(ChatDriver driver)
{
    driver.keepDrawing();
    const QJsonObject parameters{{"format", "jpeg"}, {"quality", 70}};
    auto capturing = driver.page()->callBrowser("Page.captureScreenshot", parameters);
    const cdp::Reply reply = co_await capturing;
    if (!reply)
        co_return Error{code::unavailable, "Cursor gave no picture of that window. Try again."};
    co_return Image{"cursor.jpg", "image/jpeg",
                    QByteArray::fromBase64(reply->value("data").toString().toLatin1())};
}

Error nothingOlder()
{
    return {code::nothingOlder, "This chat has no older messages."};
}

} // namespace cr::cursor
