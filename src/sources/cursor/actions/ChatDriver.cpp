#include "sources/cursor/actions/ChatDriver.h"

#include "hub/Roster.h"

#include <qcorofuture.h>
#include <qcorotimer.h>

using namespace std::chrono_literals;

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

constexpr std::chrono::milliseconds chatShowsWithin = 4s;
constexpr std::chrono::milliseconds lookEvery = 20ms;

Result<> resultOfClick(const QString &verdict, const Error &ifGone)
{
    static const QHash<QString, Error> refusals{
        {"changed", {code::stale, "That has changed in Cursor, so nothing was clicked. Look at it again."}},
        {"blocked",
         {code::stale, "That moved or changed in Cursor just then, so nothing was clicked. Try again."}},
        {"disabled", {code::stale, "That button is not enabled in Cursor yet, so nothing was clicked."}},
        {"covered", {code::unavailable, "Something covers that button in Cursor, so nothing was clicked."}},
        {"ambiguous",
         {code::ambiguous, "More than one thing fits, so nothing was clicked. Do it in Cursor."}},
        {"draft",
         {code::draftInTheWay, "That would overwrite the draft in Cursor's input, so nothing was clicked."}}};
    if (verdict == "gone")
        return ifGone;
    return refusals.contains(verdict) ? Result<>(refusals[verdict]) : Result<>();
}

QJsonObject mouseEvent(const QString &type, const QJsonValue &point)
{
    QJsonObject event{{"type", type}, {"x", point["x"]}, {"y", point["y"]}};
    if (type != "mouseMoved") {
        event.insert("button", "left");
        event.insert("clickCount", 1);
    }
    return event;
}

} // namespace

ChatDriver::ChatDriver(CursorWindow &window, const Roster &roster, QString chatId)
    : m_window(&window), m_roster(&roster), m_chatId(std::move(chatId))
{
}

QString ChatDriver::chatId() const
{
    return m_roster->resolve(m_chatId);
}

TrackedChat *ChatDriver::chat() const
{
    return m_window ? m_window->chats().find(chatId()) : nullptr;
}

void ChatDriver::keepDrawing()
{
    if (m_window && !m_drawing)
        m_drawing = m_window->keepDrawingForCommand();
}

void ChatDriver::publish() const
{
    if (m_window)
        emit m_window->chatChanged(chatId());
}

QCoro::Task<QJsonValue> ChatDriver::call(QString method, QJsonValue argument) const
{
    if (!m_window)
        co_return QJsonValue();
    auto calling = page()->callScript(method, argument);
    const Result<QJsonValue> reply = co_await calling;
    co_return reply ? *reply : QJsonValue();
}

QCoro::Task<Result<QJsonValue>> ChatDriver::callToClick(QString method, QJsonValue argument)
{
    *m_isClickInDoubt = true;
    if (!m_window)
        co_return Error{cdp::failure::notSent, "The window is gone."};
    const std::function<void(const QJsonValue &)> hear = [isInDoubt =
                                                              m_isClickInDoubt](const QJsonValue &verdict) {
        *isInDoubt = verdict != "clicked" && verdict != "passed";
    };
    auto calling = page()->callScript(method, argument, hear);
    const Result<QJsonValue> verdict = co_await calling;
    if (verdict)
        hear(*verdict);
    co_return verdict;
}

QCoro::Task<Result<>> ChatDriver::click(QString method, QJsonValue argument, Error ifGone)
{
    const Error unreachable{code::unavailable,
                            "Cursor cannot be reached, so nothing was clicked. Try again."};
    auto calling = callToClick(method, argument);
    // Second, since Cursor redraws when it gains the focus, and only what follows the call needs that.
    keepDrawing();
    const Result<QJsonValue> reply = co_await calling;
    // Any other failure leaves open whether it landed.
    if (!reply)
        co_return reply.error().code == cdp::failure::notSent ? Result<>(unreachable) : Result<>();
    if (!reply->isObject())
        co_return resultOfClick(reply->toString(), ifGone);

    const QStringList types{"mouseMoved", "mousePressed", "mouseReleased"};
    for (const QString &type : types) {
        auto sending = sendMouse(mouseEvent(type, *reply));
        co_await sending;
    }
    auto finishing = callToClick("finishClick", {});
    const Result<QJsonValue> verdict = co_await finishing;
    co_return verdict ? resultOfClick(verdict->toString(), ifGone) : Result<>();
}

QCoro::Task<> ChatDriver::sendMouse(QJsonObject event) const
{
    if (!m_window)
        co_return;
    auto sending = page()->callBrowser("Input.dispatchMouseEvent", event);
    const cdp::Reply ignored = co_await sending; // The page says what became of it.
}

ChatDriver ChatDriver::aside() const
{
    ChatDriver other = *this;
    other.m_isClickInDoubt = std::make_shared<bool>(false);
    return other;
}

EffectCheck ChatDriver::ifClicked(EffectCheck effect) const
{
    return [isInDoubt = m_isClickInDoubt, effect = std::move(effect)] { return !*isInDoubt && effect(); };
}

EffectCheck ChatDriver::effect(Test test) const
{
    ChatDriver observer = *this;
    observer.m_drawing.reset();
    return ifClicked([observer, test = std::move(test)] {
        const TrackedChat *shown = observer.chat();
        return shown && shown->isOnScreen() && test(*shown);
    });
}

QCoro::Task<bool> ChatDriver::poll(QString method, std::function<bool(const QJsonValue &)> accepts,
                                   std::chrono::milliseconds timeout) const
{
    const QDeadlineTimer deadline(timeout);
    while (true) {
        auto calling = call(method);
        const QJsonValue answer = co_await calling;
        if (accepts(answer))
            co_return true;
        if (!m_window || deadline.hasExpired())
            co_return false;
        auto pause = QCoro::sleepFor(lookEvery);
        co_await pause;
    }
}

QCoro::Task<bool> ChatDriver::waitFor(EffectCheck condition, std::chrono::milliseconds timeout) const
{
    if (condition())
        co_return true;
    const auto holds = [&condition](const QJsonValue &) { return condition(); };
    auto polling = poll("refresh", holds, timeout);
    co_return co_await polling;
}

QCoro::Task<Result<>> ChatDriver::bringOnScreen(bool scrollToEnd)
{
    const Error noTab{code::unavailable,
                      "That chat is not on screen in Cursor, and we find no tab for it. Open it there."};
    const TrackedChat *known = chat();
    if (!known || (!known->isOnScreen() && !known->tab))
        co_return noTab;
    if (known->isOnScreen() && (!scrollToEnd || known->facts().endIsMounted))
        co_return Result<>();
    const std::optional<Tab> tab = known->isOnScreen() ? std::nullopt : known->tab;

    auto asking = call("isTyping");
    const QJsonValue isTyping = co_await asking;
    if (isTyping.toBool())
        co_return Error{code::userTyping, "Someone is typing in that window of Cursor."};
    keepDrawing();
    if (tab) {
        QJsonObject wanted{{"id", tab->id}, {"title", tab->title}};
        if (const auto place =
                m_window ? placeAmongNamesakes(m_window->chats().knownTabs(), chatId()) : std::nullopt)
            wanted.insert("place", *place);
        auto clicking = click("openTab", wanted, noTab);
        const Result<> clicked = co_await clicking;
        if (!clicked)
            co_return clicked;
        auto showing = waitFor(effect([](const TrackedChat &) { return true; }), chatShowsWithin);
        const bool shows = co_await showing;
        if (!shows)
            co_return Error{code::notConfirmed,
                            "We clicked that chat's tab, but Cursor has not shown the chat."};
    }
    const EffectCheck isAtEnd = effect([](const TrackedChat &shown) { return shown.facts().endIsMounted; });
    if (scrollToEnd && !isAtEnd()) {
        auto scrolling = call("scrollToEnd", chatArgument());
        co_await scrolling;
        auto mounting = waitFor(isAtEnd, chatShowsWithin);
        co_await mounting;
    }
    co_return Result<>();
}

} // namespace cr::cursor
