#include "sources/cursor/hooks/HookedSnapshot.h"

#include "hub/Inbox.h"
#include "libs/text/Ellipsis.h"
#include "model/LastLine.h"

#include <QCoreApplication>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

using Phase = TurnState::Phase;

constexpr qsizetype maxTitleLength = 60;
constexpr qsizetype maxActivityLength = 200;
constexpr qsizetype maxErrorLength = 1'000;
constexpr std::chrono::seconds maxStartDelay = 10s;
/// After this long without a sign, "working" would be a guess.
constexpr std::chrono::seconds maxQuiet = 10min;
constexpr std::chrono::seconds maxQuietInCommand = 60min;
/// After this long it is just an old chat whose end is not known.
constexpr std::chrono::seconds maxSilence = 3h;

constexpr QStringView heldKeyPrefix = u"hook/";

Folder folderOf(const HookedChat &chat, const ChatHeader &header)
{
    // Until Cursor has saved the chat's header, such an edit is the only sign of a worktree.
    if (chat.editsOutsideRoot && !header.updatedAt.isValid())
        return {};
    return header.isWorktree || chat.root.kind == Folder::Kind::Unknown ? header.folder : chat.root;
}

class HookedBuilder
{
    Q_DECLARE_TR_FUNCTIONS(HookedChat)

public:
    HookedBuilder(const HookedChat &hooked, const HookedContext &context)
        : m_hooked(hooked), m_turn(hooked.turn), m_context(context),
          m_folder(folderOf(hooked, context.header)), m_isConnected(context.route.state == Health::State::Ok),
          m_steps(m_turn.phase() == Phase::Working ? hooked.conversation().lastSteps() : QList<ChatEntry>())
    {
    }

    Snapshot build()
    {
        m_snapshot.messages = m_hooked.messages();
        for (const HookLink *link : m_hooked.heldCommands())
            addHeldCommand(link->call());
        if (m_isConnected)
            addCards();
        describe();
        return m_snapshot;
    }

private:
    Request post(Request request)
    {
        request.chatId = m_hooked.id();
        if (request.workingFolder == m_folder.path)
            request.workingFolder.clear();
        return m_snapshot.requests.emplace_back(m_context.inbox.assignHandles(request));
    }

    void addHeldCommand(const HookCall &call)
    {
        const HookEvent &event = call.event;
        QString description =
            event.isOfSubagent() ? tr("A subagent wants to run a command") : tr("Run a command");
        if (!event.workingFolder.isEmpty() && event.workingFolder != m_folder.path)
            description += tr(" in %1").arg(event.workingFolder);
        const Request request =
            post({.key = requestKeyOf(call),
                  .kind = Request::Kind::Command,
                  .description = description,
                  .command = event.command(),
                  .warning = m_context.runsEverything ? QString()
                                                      : tr("After Run, Cursor may ask again at the desk, "
                                                           "unless its run mode is Run Everything."),
                  .actions = {{"Skip", Action::Type::Reject, "skip"}, {"Run", Action::Type::Approve, "run"}},
                  .workingFolder = event.workingFolder});

        const QString toolCallId = toolCallIdOf(call);
        Messages &messages = m_snapshot.messages;
        const auto step =
            std::find_if(messages.rbegin(), messages.rend(), [&toolCallId](const ElementPtr &one) {
                return one->as<ToolCall>() && one->as<ToolCall>()->toolCallId == toolCallId;
            });
        if (step != messages.rend())
            *step = std::make_shared<const Element>(Element{
                (*step)->id, RunCommand{toolCallId, description, {}, event.command()}, request.actions});
    }

    void addCard(const QString &key, const QString &description, const QString &command = {},
                 const QString &workingFolder = {})
    {
        post({.key = "card/" + key,
              .kind = Request::Kind::Attention,
              .description = description,
              .command = command,
              .workingFolder = workingFolder});
    }

    /// The log says only that the chat waits. It is for the last step, if that alone is unfinished.
    const ChatEntry *waitingStep() const
    {
        if (m_steps.isEmpty() || m_steps.last().kind != ChatEntry::Kind::Tool)
            return nullptr;
        const ChatEntry &last = m_steps.last();
        const bool isAlone =
            last.action == tool_action::question || !m_steps.value(m_steps.size() - 2).isRunning;
        const bool isOpen =
            last.isRunning || (last.toolCallId.isEmpty() && last.outcome == ToolCall::Outcome::Unknown);
        return isAlone && isOpen ? &last : nullptr;
    }

    void addCards()
    {
        const QString aboutCommand = tr("Cursor asks whether to run this command. Answer this at the desk.");
        for (auto card = m_turn.cards().cbegin(); card != m_turn.cards().cend(); ++card)
            addCard(card.key(), aboutCommand, card->call.event.command(), card->call.event.workingFolder);
        if (!m_snapshot.requests.isEmpty())
            return;

        const ChatEntry *step = waitingStep();
        const bool isQuestion = step && step->action == tool_action::question;
        if (!m_turn.waitsSince().isValid() && (m_turn.hasLog() || !isQuestion))
            return;
        const QString key = isQuestion ? step->id : QString::number(m_turn.waitsSince().toMSecsSinceEpoch());
        if (isQuestion)
            addCard(key, QString(tr("The agent has a question. Answer this at the desk.") + u'\n' +
                                 (step->output.isEmpty() ? step->details : step->output))
                             .trimmed());
        else if (step && step->action == tool_action::shell)
            addCard(key, aboutCommand, step->details);
        else if (step)
            addCard(key, tr("Cursor asks about this step: %1. Answer this at the desk.").arg(lineOf(*step)));
        else
            addCard(key, tr("Cursor is waiting for an answer. Answer this at the desk."));
    }

    static QString lineOf(const ChatEntry &step)
    {
        return cutAt(QString(step.action + u' ' + step.details).simplified(), maxActivityLength);
    }

    const ChatEntry *runningStep() const
    {
        return !m_steps.isEmpty() && m_steps.last().isRunning ? &m_steps.last() : nullptr;
    }

    void describeWork(Chat &chat) const
    {
        const ChatEntry *running = runningStep();
        const std::chrono::seconds quiet(m_turn.lastSignAt().secsTo(m_context.now));
        const bool mayRunCommand = !m_steps.isEmpty() && m_steps.last().action == tool_action::shell &&
                                   m_steps.last().outcome == ToolCall::Outcome::Unknown;
        if (quiet > (mayRunCommand ? maxQuietInCommand : maxQuiet)) {
            chat.isSilent = quiet < maxSilence;
            chat.health = {
                Health::State::Stale,
                tr("Cursor has told nothing of this chat for a long time, so it may have stopped.")};
            return;
        }
        if (m_turn.isOnlyPrompted() && quiet > maxStartDelay) {
            chat.health = {
                Health::State::Stale,
                tr("Cursor has not begun work on the last prompt. Another hook may have refused it.")};
            return;
        }
        chat.status = running ? AgentStatus::RunningTool : AgentStatus::Generating;
        if (m_turn.stoppedTurnId())
            chat.activity = {Activity::Source::LoadingTool, tr("Stopping at the next step")};
        else if (running)
            chat.activity = {Activity::Source::LoadingTool, lineOf(*running)};
    }

    void describeFailure(Chat &chat)
    {
        chat.status = AgentStatus::Failed;
        chat.error = m_hooked.error.isEmpty() ? tr("The turn ended with an error.")
                                              : cutAt(m_hooked.error, maxErrorLength);
        // An old failure needs nobody. The key has no step's id, since the transcript may still be growing.
        if (m_hooked.isHeard)
            post({.key = "failure/" + m_turn.turnId(),
                  .kind = Request::Kind::Failure,
                  .description = chat.error,
                  .actions = {{"Continue", Action::Type::Approve, "continue"}}});
    }

    void describeStatus(Chat &chat)
    {
        if (!m_snapshot.requests.isEmpty())
            chat.status = AgentStatus::WaitingApproval;
        else if (!m_isConnected)
            chat.health = m_context.route;
        else if (m_turn.phase() == Phase::Working)
            describeWork(chat);
        else if (m_turn.phase() == Phase::Failed)
            describeFailure(chat);
        else if (m_turn.phase() == Phase::Ended)
            chat.status = AgentStatus::Idle;
        else
            chat.health = {Health::State::Stale, tr("Cursor has not told how this chat's last turn ended.")};
    }

    QList<Check> capabilities() const
    {
        using enum Check::State;
        const QString atDesk = tr("Do it in Cursor.");
        if (m_folder.kind == Folder::Kind::Remote) {
            const QString reason = tr("This chat runs on another computer, where our hooks are not.");
            return {{"read", Degraded, reason, tr("Its messages come late, from Cursor's database.")},
                    {"approve", Unavailable, reason, atDesk},
                    {"type", Unavailable, reason, atDesk},
                    {"stop", Unavailable, reason, atDesk}};
        }
        const bool canBeWoken = m_hooked.heldStop() || m_turn.phase() == Phase::Working;
        return {{"read"},
                m_context.runsEverything
                    ? Check{"approve"}
                    : Check{"approve", Degraded,
                            tr("A hook can skip a command, but cannot press Cursor's own Run."),
                            tr("Only in Cursor's run mode Run Everything is a Run from here the last word.")},
                canBeWoken
                    ? Check{"type"}
                    : Check{"type", Degraded, whyNotWakeable(), tr("Send this chat one prompt at the desk.")},
                {"stop", Degraded, tr("A hook can deny each further step, but cannot end a running one."),
                 atDesk},
                {"mode", Unavailable, tr("A hook cannot change the mode."), atDesk},
                {"model", Unavailable, tr("A hook cannot change the model."), atDesk}};
    }

    void describe()
    {
        Chat &chat = m_snapshot.chat;
        const ChatHeader &header = m_context.header;
        chat.id = m_hooked.id();
        chat.title = header.title.isEmpty()
                         ? cutAt(m_hooked.conversation().firstPrompt().left(4 * maxTitleLength).simplified(),
                                 maxTitleLength)
                         : header.title;
        chat.project = header.isWorktree || m_hooked.project.isEmpty() ? header.project : m_hooked.project;
        chat.folder = m_folder;
        chat.mode.current = {m_hooked.mode == "chat" ? QString("ask") : m_hooked.mode};
        chat.model.current = {m_hooked.model, m_hooked.model == "default" ? tr("Auto") : m_hooked.model};
        const Messages &messages = m_snapshot.messages;
        const auto last = std::find_if(messages.rbegin(), messages.rend(),
                                       [](const ElementPtr &element) { return makesLastLine(*element); });
        chat.lastLine = last == messages.rend() ? QString() : lastLineOf(**last);
        if (m_turn.phase() != Phase::Working)
            chat.activeAt = std::max(m_turn.lastSignAt(), header.updatedAt);
        chat.abilities = Ability::History;
        if (m_folder.kind != Folder::Kind::Remote)
            chat.abilities |= Ability::Prompt | Ability::StopAtNextStep;
        chat.inputAvailable = chat.can(Ability::Prompt);
        chat.capabilities = m_isConnected ? capabilities() : QList<Check>();
        describeStatus(chat);
    }

    const HookedChat &m_hooked;
    const TurnState &m_turn;
    const HookedContext &m_context;
    Folder m_folder;
    bool m_isConnected;
    QList<ChatEntry> m_steps;
    Snapshot m_snapshot;
};

} // namespace

Snapshot snapshotOf(const HookedChat &chat, const HookedContext &context)
{
    return HookedBuilder(chat, context).build();
}

QString requestKeyOf(const HookCall &call)
{
    return heldKeyPrefix.toString() + call.id;
}

bool isHeldRequest(const Request &request)
{
    return request.key.startsWith(heldKeyPrefix);
}

QString whyNotWakeable()
{
    return HookedBuilder::tr(
        "Cursor takes a prompt from here only as a turn ends, and no hook of this chat's "
        "last turn is waiting.");
}

} // namespace cr::cursor
