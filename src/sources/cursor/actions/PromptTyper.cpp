#include "sources/cursor/actions/PromptTyper.h"

#include <QDeadlineTimer>

#include <qcorofuture.h>

using namespace std::chrono_literals;

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

constexpr std::chrono::milliseconds editShowsWithin = 2s;
constexpr std::chrono::milliseconds previewShowsWithin = 5s;

InputState readState(const QJsonValue &json)
{
    static const QHash<QString, InputState::Verdict> verdicts{{"passed", InputState::Verdict::Passed},
                                                              {"blocked", InputState::Verdict::Blocked}};
    return {.isThere = json["isThere"].toBool(),
            .text = json["text"].toString(),
            .images = json["images"].toInt(),
            .hasChips = json["hasChips"].toBool(),
            .hasPopup = json["hasPopup"].toBool(),
            .isUserTyping = json["isUserTyping"].toBool(),
            .verdict = verdicts.value(json["verdict"].toString(), InputState::Verdict::Waiting)};
}

QJsonObject keyEvent(PromptTyper::Key key, bool isDown)
{
    constexpr int controlModifier = 2;
    static const QMap<PromptTyper::Key, std::pair<QString, int>> keys{
        {PromptTyper::Key::Enter, {"Enter", 13}},
        {PromptTyper::Key::ControlEnter, {"Enter", 13}},
        {PromptTyper::Key::Backspace, {"Backspace", 8}},
        {PromptTyper::Key::Escape, {"Escape", 27}}};
    const auto [name, virtualKey] = keys[key];
    QJsonObject event{{"type", isDown ? QString("keyDown") : QString("keyUp")},
                      {"key", name},
                      {"code", name},
                      {"windowsVirtualKeyCode", virtualKey},
                      {"modifiers", key == PromptTyper::Key::ControlEnter ? controlModifier : 0}};
    if (key == PromptTyper::Key::Enter && isDown)
        event.insert("text", "\r");
    return event;
}

QString comparable(QString text)
{
    while (!text.isEmpty() && text.back().isSpace())
        text.chop(1);
    return text.replace(QChar::Nbsp, u' ');
}

} // namespace

PromptTyper::PromptTyper(ChatDriver driver) : m_driver(std::move(driver)) {}

QCoro::Task<InputState> PromptTyper::hold(QString method, QJsonObject which)
{
    auto holding = m_driver.call(method, which);
    const QJsonValue state = co_await holding;
    co_return readState(state);
}

void PromptTyper::release()
{
    if (Page *page = m_driver.page())
        page->callScript("releaseInput");
}

QCoro::Task<InputState> PromptTyper::waitUntil(Condition condition, std::chrono::milliseconds timeout)
{
    InputState state;
    const auto isSettled = [&](const QJsonValue &json) {
        state = readState(json);
        return !state.isThere || state.verdict == InputState::Verdict::Blocked || condition(state);
    };
    auto polling = m_driver.poll("lookAtInput", isSettled, timeout);
    co_await polling;
    co_return state;
}

QCoro::Task<InputState> PromptTyper::clear(InputState seen)
{
    if (seen.text.isEmpty())
        co_return seen;
    auto pressing = press(seen, Key::Backspace, true);
    const bool pressed = co_await pressing;
    auto waiting = waitUntil([](const InputState &state) { return state.text.isEmpty(); },
                             pressed ? editShowsWithin : 0ms);
    co_return co_await waiting;
}

QCoro::Task<InputState> PromptTyper::insert(InputState seen, QString text)
{
    const QJsonObject stroke{{"reads", seen.text}, {"text", text}};
    auto announcing = m_driver.call("announceKeystroke", stroke);
    const QJsonValue mayType = co_await announcing;
    const bool typed = mayType.toBool() && m_driver.page();
    if (typed) {
        const QJsonObject parameters{{"text", text}};
        auto typing = m_driver.page()->callBrowser("Input.insertText", parameters);
        const cdp::Reply ignored = co_await typing; // What the input reads is the verdict.
    }
    auto waiting = waitUntil([&seen](const InputState &state) { return state.text != seen.text; },
                             typed ? editShowsWithin : 0ms);
    co_return co_await waiting;
}

QCoro::Task<InputState> PromptTyper::attach(InputState seen, Image image)
{
    const QJsonObject file{{"name", image.name},
                           {"mimeType", image.mimeType},
                           {"data", QString::fromLatin1(image.bytes.toBase64())}};
    auto attaching = m_driver.call("attachImage", file);
    co_await attaching;
    auto waiting = waitUntil([&seen](const InputState &state) { return state.images > seen.images; },
                             previewShowsWithin);
    co_return co_await waiting;
}

QCoro::Task<bool> PromptTyper::press(InputState seen, Key key, bool selectAll)
{
    const QJsonObject down = keyEvent(key, true);
    const QJsonObject stroke{{"reads", seen.text}, {"key", down["key"]}, {"selectAll", selectAll}};
    auto announcing = m_driver.call("announceKeystroke", stroke);
    const QJsonValue mayPress = co_await announcing;
    if (!mayPress.toBool() || !m_driver.page())
        co_return false;
    auto pressing = pressKey(*m_driver.page(), key);
    const cdp::Reply reply = co_await pressing;
    co_return reply || reply.error().code != cdp::failure::notSent;
}

QFuture<cdp::Reply> pressKey(Page &page, PromptTyper::Key key)
{
    QFuture<cdp::Reply> down = page.callBrowser("Input.dispatchKeyEvent", keyEvent(key, true));
    page.callBrowser("Input.dispatchKeyEvent", keyEvent(key, false));
    return down;
}

bool reads(const InputState &input, const QString &wanted)
{
    return input.isThere && comparable(input.text) == comparable(wanted);
}

} // namespace cr::cursor
