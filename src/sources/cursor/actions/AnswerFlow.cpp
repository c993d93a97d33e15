#include "sources/cursor/actions/Flows.h"

#include "sources/cursor/actions/PromptTyper.h"
#include "sources/cursor/state/ChatCondition.h"

#include <QScopeGuard>

#include <algorithm>

using namespace std::chrono_literals;

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

constexpr std::chrono::milliseconds selectionShowsWithin = 2s;

std::optional<QuestionOption> optionOf(const TrackedChat &chat, const QString &role)
{
    const Questionnaire questionnaire = chat.facts().questionnaire.value_or(Questionnaire());
    for (const Question &question : questionnaire.questions) {
        const auto option = std::ranges::find(question.options, role, &QuestionOption::role);
        if (option != question.options.end())
            return *option;
    }
    return std::nullopt;
}

QList<bool> activeQuestionsOf(const TrackedChat &chat)
{
    const Questionnaire questionnaire = chat.facts().questionnaire.value_or(Questionnaire());
    QList<bool> areActive;
    for (const Question &question : questionnaire.questions)
        areActive.append(question.isActive);
    return areActive;
}

ToolOutcomes::Answer answerGivenBy(const Action &action)
{
    return action.type == Action::Type::Reject ? ToolOutcomes::Answer::No : ToolOutcomes::Answer::Yes;
}

/// What pressing this button changes, judged against the chat as it is now.
EffectCheck effectOfPress(const ChatDriver &driver, const ButtonGroup &offer, const Action &action)
{
    const TrackedChat &before = *driver.chat();
    const ElementPtr card = before.elementOffering(offer);
    if (offer.isApproval())
        return driver.effect([card, answer = answerGivenBy(action)](const TrackedChat &chat) {
            return card && chat.hasResolved(*card) && chat.outcomes.answerTo(*card) == answer;
        });
    if (const auto option = optionOf(before, action.role))
        return driver.effect([was = *option](const TrackedChat &chat) {
            return optionOf(chat, was.role).value_or(was).isSelected != was.isSelected;
        });
    if (action.role == "view_plan") {
        // It opens an editor tab, or brings one forward, which the window's title follows.
        return driver.ifClicked(
            [window = QPointer(driver.window()), was = driver.window()->chats().overview()] {
                return window && (window->chats().overview().title != was.title ||
                                  window->chats().overview().editorTabs > was.editorTabs);
            });
    }

    const QString requestKey = before.requestKeyOf(offer);
    const qsizetype rows = before.transcript().entries().size();
    const bool starts = action.role == "build" && !isWorking(before.facts());
    return driver.effect([=, role = action.role](const TrackedChat &chat) {
        if (starts && (isWorking(chat.facts()) || chat.transcript().entries().size() > rows))
            return true;
        const auto &entries = chat.transcript().entries();
        const bool isStillMounted =
            !card || std::ranges::any_of(entries, [&card](const Transcript::Entry &entry) {
                return entry.isMounted && entry.element->id == card->id;
            });
        const auto now = chat.offer(requestKey);
        return isStillMounted && (!now || now->text != offer.text ||
                                  std::ranges::count(now->actions, role, &Action::role) == 0);
    });
}

/// The user is shown all questions at once, but Cursor may show one at a time.
QCoro::Task<> turnToOption(ChatDriver driver, QJsonObject shown)
{
    for (qsizetype left = activeQuestionsOf(*driver.chat()).size(); left > 1 && driver.chat(); --left) {
        const EffectCheck hasTurned =
            driver.effect([was = activeQuestionsOf(*driver.chat())](const TrackedChat &chat) {
                return activeQuestionsOf(chat) != was;
            });
        auto turning = driver.call("turnToOption", shown);
        const QJsonValue verdict = co_await turning;
        if (verdict != "clicked")
            co_return;
        auto showing = driver.waitFor(hasTurned, selectionShowsWithin);
        const bool shows = co_await showing;
        if (!shows)
            co_return;
    }
}

QCoro::Task<Result<EffectCheck>> typeAnswer(ChatDriver driver, QJsonObject shown, QString role, QString typed)
{
    PromptTyper typer(driver);
    auto holding = typer.hold("holdTextBox", shown);
    InputState box = co_await holding;
    auto clearing = typer.clear(box);
    box = co_await clearing;
    if (box.isEmpty()) {
        auto inserting = typer.insert(box, typed);
        box = co_await inserting;
    }
    typer.release();
    auto refreshing = driver.call("refresh");
    co_await refreshing;
    if (!reads(box, typed))
        co_return Error{code::inputFailed, "The answer could not be typed into Cursor. Try again."};
    co_return driver.effect([role](const TrackedChat &chat) {
        return optionOf(chat, role).value_or(QuestionOption()).isSelected;
    });
}

} // namespace

QCoro::Task<Result<EffectCheck>> answerFlow(ChatDriver driver, ButtonGroup offer, Action action,
                                            QString typed)
{
    const auto option = optionOf(*driver.chat(), action.role);
    if (!typed.isEmpty() && !(option && option->isFreeform))
        co_return Error{code::badRequest,
                        "That option takes no text. Send the handle of the free-text option."};
    QJsonObject shown = describeShown(driver.chatId(), offer, action);
    shown.insert("selection", driver.chat()->facts().selection);
    driver.chat()->isChoosing = option.has_value();
    const auto stopChoosing = qScopeGuard([&driver] {
        if (TrackedChat *chat = driver.chat())
            chat->isChoosing = false;
    });
    const EffectCheck effect = effectOfPress(driver, offer, action);

    if (option) {
        auto turning = turnToOption(driver, shown);
        co_await turning;
    }
    if (typed.isEmpty() || !option->isSelected) {
        const ElementPtr card = offer.isApproval() ? driver.chat()->elementOffering(offer) : nullptr;
        if (card)
            driver.chat()->outcomes.notePress(*card, answerGivenBy(action));
        auto clicking = driver.click("answer", shown, offerIsGone());
        const Result<> clicked = co_await clicking;
        if (!clicked && card && driver.chat())
            driver.chat()->outcomes.forgetPress(*card);
        if (!clicked)
            co_return clicked.error();
        // The lane is held until an option shows as chosen, so that a Continue right behind it is enabled.
        // An editor tab is no change to any chat, so the hub would not look for it in time.
        const bool waits = (option && typed.isEmpty()) || action.role == "view_plan";
        auto selecting = driver.waitFor(effect, waits ? selectionShowsWithin : 0ms);
        co_await selecting;
    }
    if (typed.isEmpty())
        co_return effect;
    auto typing = typeAnswer(driver, shown, action.role, typed);
    co_return co_await typing;
}

Error offerIsGone()
{
    return {code::stale, "That is no longer on screen in Cursor, so nothing was clicked."};
}

QJsonObject describeShown(const QString &chatId, const ButtonGroup &offer, const Action &action)
{
    return {{"chat", chatId},     {"key", offer.key},    {"description", offer.description},
            {"text", offer.text}, {"role", action.role}, {"label", action.label}};
}

} // namespace cr::cursor
