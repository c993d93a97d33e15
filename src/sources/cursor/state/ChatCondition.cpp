#include "sources/cursor/state/ChatCondition.h"

#include "libs/text/Prose.h"

#include <algorithm>

namespace cr::cursor {
namespace {

using Entry = Transcript::Entry;

constexpr qsizetype maxActivityTextLength = 200;
constexpr qsizetype maxFailureLength = 1'000;

QString markupFix()
{
    return "Update CursorRemote. If that does not help, report it with the file from: cursor-remote-cli "
           "discover --capture FILE";
}

const ToolCall *runningTool(const TrackedChat &chat)
{
    const auto &entries = chat.transcript().entries();
    const auto *call = entries.isEmpty() ? nullptr : entries.last().element->as<ToolCall>();
    return call && call->loading ? call : nullptr;
}

bool isGuess(const Entry &entry)
{
    return entry.isMounted && entry.element->origin == Element::Origin::Guess;
}

bool readsNothing(const TrackedChat &chat)
{
    return !chat.facts().looseText.isEmpty() && !chat.transcript().hasMountedRows();
}

bool guesses(const TrackedChat &chat)
{
    return !chat.facts().looseText.isEmpty() || std::ranges::any_of(chat.transcript().entries(), isGuess);
}

bool hasUnanswerableCard(const TrackedChat &chat)
{
    return std::ranges::any_of(chat.transcript().entries(), [](const Entry &entry) {
        return entry.isMounted && entry.asks() && entry.offer->isWhole &&
               std::ranges::count(entry.offer->actions, Action::Type::Approve, &Action::type) == 0;
    });
}

/// `problem` is empty if it works.
Check capability(const QString &name, Check::State otherwise, const QString &problem)
{
    return problem.isEmpty() ? Check{name} : Check{name, otherwise, problem, markupFix()};
}

QString unless(bool works, const QString &problem)
{
    return works ? QString() : problem;
}

} // namespace

bool isWorking(const ChatPanelState &facts)
{
    return facts.canStop || facts.status == ChatPanelState::Status::Working ||
           facts.status == ChatPanelState::Status::Thinking;
}

bool wantsUser(const ChatPanelState &facts)
{
    return facts.hasQuestion || facts.status == ChatPanelState::Status::Waiting;
}

QString failureOf(const TrackedChat &chat)
{
    if (isWorking(chat.facts()) || chat.facts().background.subagents > 0)
        return {};
    if (!chat.facts().banner.isEmpty())
        return chat.facts().banner.left(maxFailureLength);
    // One strange row at the end of a chat that we can read is a banner; many are a new Cursor.
    const auto &entries = chat.transcript().entries();
    if (entries.size() > 1 && isGuess(entries.last()) && std::ranges::count_if(entries, isGuess) == 1)
        return proseText(entries.last().element->as<AssistantMessage>()->html).left(maxFailureLength);
    return chat.lacksAnswer() && chat.isSureOfLastTurn() ? QString("The turn ended without an answer.")
                                                         : QString();
}

AgentStatus statusOf(const TrackedChat &chat)
{
    const ChatPanelState &facts = chat.facts();
    // Loading marks outlive the work, so they only say what kind of work it is.
    if (isWorking(facts)) {
        if (runningTool(chat))
            return AgentStatus::RunningTool;
        const bool thinks = facts.status == ChatPanelState::Status::Thinking ||
                            facts.activity.source == Activity::Source::Shimmer ||
                            facts.activity.source == Activity::Source::TailThought;
        return thinks ? AgentStatus::Thinking : AgentStatus::Generating;
    }
    const auto isWorker = [](const Entry &entry) { return entry.isMounted && entry.isRunningSubagent; };
    if (facts.background.subagents > 0 || std::ranges::any_of(chat.transcript().entries(), isWorker))
        return AgentStatus::RunningTool;
    if (chat.lacksAnswer() || (chat.tab && chat.tab->isWorking))
        return AgentStatus::Generating;
    // Idle needs evidence: Cursor says so, or its send button does.
    const bool isIdle = facts.status == ChatPanelState::Status::Idle ||
                        facts.status == ChatPanelState::Status::Cancelled ||
                        (facts.status == ChatPanelState::Status::Missing && facts.isAtRest);
    return isIdle ? AgentStatus::Idle : AgentStatus::Unknown;
}

Activity activityOf(const TrackedChat &chat)
{
    const ChatPanelState &facts = chat.facts();
    if (const ToolCall *call = runningTool(chat); call && isWorking(facts))
        return {Activity::Source::LoadingTool,
                QStringList{call->action, call->details, call->summary}.join(u' ').simplified().left(
                    maxActivityTextLength)};
    if (facts.background.subagents > 0 && (!isWorking(facts) || facts.activity.text.isEmpty()))
        return {Activity::Source::LoadingTool,
                QString("Subagents running: %1").arg(facts.background.subagents)};
    return isWorking(facts) ? facts.activity : Activity();
}

Health healthOf(const TrackedChat &chat)
{
    if (!chat.isOnScreen()) {
        const bool isStored = !chat.storedAfter.isEmpty();
        return {Health::State::Stale,
                isStored ? QString("This chat is not on screen in Cursor. Its newest messages are from "
                                   "Cursor's database, which can be late.")
                         : QString("This chat is not on screen in Cursor, so this is how it was last seen.")};
    }
    if (guesses(chat))
        return {Health::State::Unreadable, "We cannot read this Cursor version, so some of this is only "
                                           "plain text. Update CursorRemote, or run its doctor command."};
    if (!chat.transcript().hasMountedRows() && !chat.transcript().entries().isEmpty())
        return {Health::State::Stale, "Cursor is not drawing this chat, so this is how it was last seen."};
    if (chat.mayHaveUnseenRows())
        return {Health::State::Stale,
                "This chat is scrolled up in Cursor, so its newest messages may be missing."};
    return {};
}

QList<Check> capabilitiesOf(const TrackedChat &chat)
{
    using enum Check::State;
    if (!chat.isOnScreen())
        return {};
    const ChatPanelState &facts = chat.facts();
    const Check::State ifGuessing = readsNothing(chat) ? Unavailable : Degraded;
    const bool cannotStop = !facts.canStop && (isWorking(facts) || !facts.hasSendButton);
    return {
        capability("read", ifGuessing,
                   unless(!guesses(chat), "Some of the chat is in markup that we do not know.")),
        capability("approve", ifGuessing,
                   hasUnanswerableCard(chat)
                       ? QString("A request has buttons that we do not know.")
                       : unless(!guesses(chat), "A request could be in the part that we cannot read.")),
        capability("type", Unavailable,
                   unless(facts.inputs == 1, facts.inputs == 0
                                                 ? QString("The chat shows no input box that we know.")
                                                 : QString("The chat shows more than one input box."))),
        capability("stop", Unavailable, unless(!cannotStop, "The chat shows no Stop button that we know.")),
        capability("mode", Unavailable,
                   unless(facts.hasModeMenu && !chat.unreadableMenus.contains("mode"),
                          "The chat shows no mode menu that we know.")),
        capability("model", Unavailable,
                   unless(facts.hasModelMenu && !chat.unreadableMenus.contains("model"),
                          "The chat shows no model menu that we know.")),
        capability("tabs", Degraded,
                   unless(chat.tab.has_value(),
                          "We find no tab for this chat, so other chats of this window may go unseen.")),
    };
}

} // namespace cr::cursor
