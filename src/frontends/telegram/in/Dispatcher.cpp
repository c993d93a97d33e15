#include "frontends/telegram/in/Dispatcher.h"

#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"

#include <QJsonArray>

#include <algorithm>

namespace cr::telegram {
namespace {
/// As long as Telegram keeps a tap.
constexpr int goesStaleAfterSeconds = 150;

/// Empty if the chat can do what the command asks of it.
QString obstacleTo(const QString &command, const Chat &chat)
{
    struct Need {
        Abilities anyOf;
        QString capability;
        QString lack;
    };
    static const Need modes{Ability::Modes, "mode", "This chat's mode cannot be changed"};
    static const QHash<QString, Need> needs{
        {"stop", {Ability::Stop | Ability::StopAtNextStep, "stop", "This agent cannot be stopped"}},
        {"screenshot", {Ability::Screenshot, {}, "No picture of this chat can be taken"}},
        {"model", {Ability::Models, "model", "This chat's model cannot be changed"}},
        {"mode", modes},
        {"plan", modes},
        {"agent", modes}};
    const auto need = needs.find(command);
    if (need == needs.end() || chat.abilities.testAnyFlags(need->anyOf))
        return {};
    QStringList words{need->lack + " from here, so nothing was done."};
    if (const auto check = std::ranges::find(chat.capabilities, need->capability, &Check::name);
        check != chat.capabilities.end())
        words << check->reason << check->fix;
    return words.join(u' ').trimmed();
}
} // namespace

Dispatcher::Dispatcher(const Context &context, Feeds &feeds, Cards &cards)
    : m_context(context), m_replies(context), m_submitter(context), m_targets(context),
      m_base(context, m_replies, m_submitter, m_targets), m_prompts(context, m_replies), m_answers(m_base),
      m_syncCommands(m_base, feeds), m_registration(context, m_replies, m_syncCommands),
      m_deleteCommands(m_base, feeds), m_modeAndStopCommands(m_base, m_prompts),
      m_chatSelection(m_base, m_prompts, m_held), m_statusCommands(m_base, cards), m_historyCommands(m_base),
      m_operatorCommands(m_base), m_patrolCommands(m_base), m_verifyCommands(m_base),
      m_commands(listCommands())
{
    const auto handleWaiting = [this] {
        for (const Update &update : std::exchange(m_waiting, {}))
            handle(update);
    };
    QObject::connect(&m_submitter, &CommandSubmitter::settled, &m_submitter, handleWaiting);
    QObject::connect(&context.scheduler, &Scheduler::writeEnded, &m_submitter, handleWaiting);
    QObject::connect(&m_targets, &Targets::chosen, &m_submitter, [this](qint64 chat) { releaseHeld(chat); });
    QObject::connect(&context.users, &TelegramUsers::removed, &m_submitter,
                     [this](qint64 user) { m_held.takeAll(user); });
}

QList<Dispatcher::BotCommand> Dispatcher::listCommands()
{
    using enum Needs;
    const auto inChat = [](auto &part, auto method) { return std::bind_front(method, &part); };
    const auto plain = [](auto &part, auto method) {
        return [&part, method](const Update &update, const QString &) { (part.*method)(update); };
    };
    const auto status = [this](const Update &update, const QString &) {
        const auto chatId = m_targets.chatFor(update);
        m_statusCommands.status(update,
                                chatId && m_context.home.trusts(update.at.chat) ? *chatId : QString());
    };
    const auto direct = plain(m_operatorCommands, &OperatorCommands::direct);
    return {
        {"inbox", "What waits for you", TrustedPlace, plain(m_statusCommands, &StatusCommands::inbox)},
        {"status", "What each agent is doing", User, status},
        {"stop", "Stop this agent", OpenChat, inChat(m_modeAndStopCommands, &ModeAndStopCommands::stop),
         true},
        {"new", "Start a chat, with a first prompt if you add one", TrustedPlace,
         plain(m_chatSelection, &ChatSelection::startChat), true},
        {"ask", "Give the built-in agent a task, with or without Cursor", TrustedPlace,
         plain(m_chatSelection, &ChatSelection::startRun), true},
        {"verify", R"(Run the project's check command; "set COMMAND" chooses it, "cancel" ends it)", OpenChat,
         inChat(m_verifyCommands, &VerifyCommands::verify), true},
        {"use", "Choose the chat that your private messages go to", TrustedPlace,
         plain(m_chatSelection, &ChatSelection::use)},
        {"diff", "The changes since the last commit, as a patch; add \"turn\" for this turn's", OpenChat,
         inChat(m_historyCommands, &HistoryCommands::diff)},
        {"screenshot", "A picture of this chat's window", OpenChat,
         inChat(m_historyCommands, &HistoryCommands::screenshot)},
        {"history", "The last 5 messages, or as many as you say", OpenChat,
         inChat(m_historyCommands, &HistoryCommands::history)},
        {"mode", "Show or change the mode", OpenChat,
         inChat(m_modeAndStopCommands, &ModeAndStopCommands::offerChoices)},
        {"model", "Show or change the model", OpenChat,
         inChat(m_modeAndStopCommands, &ModeAndStopCommands::offerChoices)},
        {"plan", "Send a prompt in Plan mode", OpenChat,
         inChat(m_modeAndStopCommands, &ModeAndStopCommands::promptInMode), true},
        {"agent", "Send a prompt in Agent mode", OpenChat,
         inChat(m_modeAndStopCommands, &ModeAndStopCommands::promptInMode), true},
        {"tangent", "Hand a side task to a new operator", OpenChat,
         inChat(m_operatorCommands, &OperatorCommands::spawn), true},
        {"operators", "List the operators", TrustedPlace, plain(m_operatorCommands, &OperatorCommands::list)},
        {"switch", "Bring an operator to the foreground", TrustedPlace, direct, true},
        {"pause", "Hold an operator's prompts", TrustedPlace, direct, true},
        {"resume", "Let them go again", TrustedPlace, direct, true},
        {"merge", "Send one operator's summary to another", TrustedPlace, direct, true},
        {"dismiss", "Stop and retire an operator", TrustedPlace, direct, true},
        {"patrol", "Switch a team's patrol on or off", TrustedPlace,
         plain(m_patrolCommands, &PatrolCommands::patrol), true},
        {"tasks", "The teams' tasks", TrustedPlace, plain(m_patrolCommands, &PatrolCommands::tasks)},
        {"sync", "Have chats and requests come here", User, plain(m_syncCommands, &SyncCommands::sync)},
        {"sync_all", "The same, with a topic for every chat that Cursor lists", User,
         plain(m_syncCommands, &SyncCommands::sync)},
        {"unsync", "Stop that, and perhaps delete the topics", User,
         plain(m_deleteCommands, &DeleteCommands::offerToStop)},
        {"cleanup", "Delete the topics of closed chats", User,
         plain(m_deleteCommands, &DeleteCommands::offerCleanup)},
        {"purge", "Stop, and delete every topic that I made", User,
         plain(m_deleteCommands, &DeleteCommands::offerToStop)},
        {"register", "Register with a token from the computer", User,
         plain(m_registration, &Registration::handle)},
        {"help", "This list", User, plain(*this, &Dispatcher::help)},
    };
}

QJsonArray Dispatcher::commandMenu() const
{
    QJsonArray menu;
    for (const BotCommand &command : m_commands)
        menu.append(QJsonObject{{"command", command.name}, {"description", command.description}});
    return menu;
}

bool Dispatcher::isFromUser(const Update &update) const
{
    return update.from.isPerson && m_context.users.allows(update.from.id);
}

void Dispatcher::handle(const Update &update)
{
    using enum Update::Kind;
    if (update.kind == Command && (update.command == "start" || update.command == "register"))
        m_registration.handle(update);
    else if (!isFromUser(update))
        turnAway(update);
    else if (mustWait(update))
        m_waiting.append(update);
    else if (update.kind == Command)
        onCommand(update);
    else if (update.kind == Tap)
        onTap(update);
    else if (update.kind == Text)
        onText(update);
    else if (!m_context.home.trusts(update.at.chat) || (!update.at.isPrivate() && !m_targets.chatFor(update)))
        return; // People talking to each other.
    else if (update.kind == Edit)
        m_replies.send(update, {"An edit does not reach the agent. Send a new message."});
    else if (update.kind == Unsupported)
        m_replies.send(update, {"That cannot be sent to an agent, so it was not. Send text or a picture."});
}

bool Dispatcher::mustWait(const Update &update) const
{
    using enum Update::Kind;
    // A user can answer a message before Telegram has told us that it was sent.
    const qint64 answered = update.kind == Tap    ? update.messageId
                            : update.repliesToBot ? update.repliesTo
                                                  : 0;
    if (answered != 0 && !m_context.posts.holding(update.at.chat, answered) &&
        m_context.scheduler.isWritingTo(update.at.chat))
        return true;
    // Words keep their order, and what follows /new or /plan is meant for that chat or that mode.
    const bool isForChat = update.kind == Text || (update.kind == Command && update.command != "stop");
    return isForChat && (m_submitter.isPreparingFor(update.at) ||
                         std::ranges::count(m_waiting, update.at, &Update::at) > 0);
}

/// Silence, where an answer would only show that the bot is there.
void Dispatcher::turnAway(const Update &update)
{
    if (update.kind == Update::Kind::Tap)
        m_replies.toast(update, "You are not registered with this bot, so nothing was done.", true);
    else if (!update.from.isPerson && update.kind != Update::Kind::Edit &&
             (update.kind == Update::Kind::Command || !m_context.topics.chatIn(update.at).isEmpty()))
        m_replies.hint(update,
                       "I cannot tell who you are while you write as the group or as a channel, so nothing "
                       "was done. Turn off Remain Anonymous in your admin rights, or write as yourself.");
}

bool Dispatcher::isInTrustedPlace(const Update &update)
{
    const bool isTrusted = m_context.home.trusts(update.at.chat);
    if (!isTrusted)
        m_replies.hint(update, "Sync is off in this group, so nothing was done. /sync turns it on.");
    else if (update.at.chat == m_context.home.chat() && m_context.audience.unagreed())
        m_replies.hint(update, "My answers wait until you agree to who can read this group. Send /sync.");
    return isTrusted;
}

/// Answers the update if there is none.
std::optional<QString> Dispatcher::chatFor(const Update &update)
{
    const auto chatId = m_targets.chatFor(update);
    if (chatId)
        return m_context.hub.roster.resolve(*chatId);
    if (chatId.error().code == code::noChat && update.isPrompt())
        m_chatSelection.hold(update);
    else if (chatId.error().code == code::noChat)
        m_chatSelection.offerChats(update, chatId.error().message);
    else if (update.kind == Update::Kind::Text && !update.at.isPrivate())
        m_replies.hint(update, chatId.error().message);
    else
        m_replies.fail(update, chatId.error().message);
    return std::nullopt;
}

void Dispatcher::releaseHeld(qint64 privateChat)
{
    // They are older than all that waits.
    const QList<Update> later = std::exchange(m_waiting, {});
    for (const Update &update : m_held.takeAll(privateChat))
        handle(update);
    m_waiting += later;
}

void Dispatcher::onCommand(const Update &update)
{
    const auto command = std::ranges::find(m_commands, update.command, &BotCommand::name);
    if (command == m_commands.end()) {
        m_replies.send(update,
                       {"I have no such command; /help lists them. To send a prompt that begins with a "
                        "slash, put a word before it."});
        return;
    }
    if (command->needs >= Needs::TrustedPlace && !isInTrustedPlace(update))
        return;
    // A restart came after its prompt, which the outbox takes only once.
    if (const PostPtr prompt = m_context.posts.find(Targets::keyOfPrompt(update.at.chat, update.messageId))) {
        m_prompts.send(update, prompt->chatId);
        return;
    }
    const auto chatId = command->needs == Needs::OpenChat ? chatFor(update) : QString();
    if (!chatId)
        return;
    const Roster &roster = m_context.hub.roster;
    const Chat *chat = roster.chat(*chatId);
    const QString obstacle = chat ? obstacleTo(command->name, *chat) : QString();
    const bool isLate =
        command->goesStale && update.writtenAt.secsTo(m_context.clock()) > goesStaleAfterSeconds;
    if (isLate && (update.command == "new" || update.command == "ask"))
        m_targets.forgetChoice(update.at);
    if (isLate)
        m_replies.fail(
            update,
            "This reached the computer late, so I have not acted on it. Send it again if you still "
            "want it.",
            *chatId);
    else if (command->needs == Needs::OpenChat && !chat)
        m_replies.fail(update, "That chat is not open, so nothing was done. " +
                                   roster.sourceInfo(*chatId).health.detail);
    else if (!obstacle.isEmpty())
        m_replies.fail(update, obstacle, *chatId);
    else
        command->run(update, *chatId);
}

void Dispatcher::onText(const Update &update)
{
    if (!isInTrustedPlace(update) || m_answers.takeAsAnswer(update))
        return;
    if (const auto chatId = chatFor(update))
        m_prompts.send(update, *chatId);
}

void Dispatcher::onTap(const Update &tap)
{
    const Button button = fromData(tap.text);
    const PostPtr post = m_context.posts.holding(tap.at.chat, tap.messageId);
    if (button.verb == Verb::Confirm && post)
        m_deleteCommands.onChoice(tap, post, button.argument);
    else if (button.verb == Verb::Agree && post)
        m_syncCommands.onAgreed(tap, post);
    else if (!m_context.home.trusts(tap.at.chat))
        m_replies.toast(tap, "Sync is off in this group, so nothing was done.", true);
    else if (button.verb == Verb::Press)
        m_answers.press(tap, post, button.argument);
    else if (button.verb == Verb::TypeAnswer)
        m_answers.askForText(tap, post, button.argument);
    else if (post && (button.verb == Verb::ViewPlan || button.verb == Verb::ViewStep))
        m_historyCommands.view(tap, post->chatId, button.argument);
    else if (post && (button.verb == Verb::SetMode || button.verb == Verb::SetModel))
        m_modeAndStopCommands.onChoice(tap, post, button);
    else if (post && button.verb == Verb::Use)
        m_chatSelection.onChatChosen(tap, post, button.argument);
    else if (post && button.verb == Verb::Discard)
        m_chatSelection.onDiscard(tap, post);
    else if (post && button.verb == Verb::NewChat)
        m_chatSelection.onWindowChosen(tap, post, button.argument);
    else if (post && button.verb == Verb::NewRun)
        m_chatSelection.onProjectChosen(tap, post, button.argument);
    else
        m_replies.toast(tap, "That button is out of date, so nothing was done.", true);
}

void Dispatcher::help(const Update &update)
{
    Text text =
        "Write in a chat's topic, or reply to one of its messages, to prompt that agent. A photo goes "
        "along as an attachment.\n";
    for (const BotCommand &command : std::as_const(m_commands))
        text += QString("\n/" + command.name + " — " + command.description);
    m_replies.send(update,
                   {text + "\n\nEveryone in a group can read what I post there, and Telegram stores it."});
}

} // namespace cr::telegram
