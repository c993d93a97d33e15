#include "services/operators/AgentTools.h"

#include "hub/Hub.h"
#include "libs/text/Invisibles.h"
#include "model/json/Json.h"
#include "services/operators/AgentScreen.h"
#include "services/operators/Drive.h"

#include <QRegularExpression>

namespace cr {
namespace {

using ops::Call;
using ops::Reply;
using ops::Response;

/// Only the user's answer to such a tool changes anything, so it works while remote control is paused.
ops::Operation tellingTool(const QString &name, const QString &description, const Parameters &parameters = {})
{
    return {.name = "tool:" + name,
            .callers = ops::agents,
            .effect = ops::Effect::None,
            .parameters = parameters,
            .description = description};
}

Project projectOfCaller(const Drive &drive, const Call &call)
{
    return projectIn(call.folder, drive.context.hub.roster);
}

Error notInCursor(const Project &project)
{
    return {code::noChat,
            QString("CursorRemote sees no chat of %1 in Cursor, so nothing was done.").arg(project.name)};
}

void addSpeechTools(ops::Table &table, Drive &drive)
{
    table.add(
        tellingTool(
            "tts_speak",
            "Reads a sentence or two aloud, if the user has switched speech on. Says whether anyone heard.",
            {{"text", "Plain words.", true, 4'000},
             {"voice", "Ignored: the user's own voice is used.", false}}),
        [&drive](const Call &call) {
            if (drive.speech.listenerCount() == 0)
                return QJsonObject{{"spoken", false},
                                   {"message", "Speech is off, so nobody heard this. Do not try again."}};
            if (drive.isSilenced(projectOfCaller(drive, call)))
                return QJsonObject{{"spoken", false}, {"message", "The user has asked for quiet."}};
            drive.speech.say(call.text("text").trimmed());
            return QJsonObject{{"spoken", true}};
        });
    table.add(tellingTool("tts_stop", "Ends what is being read aloud."), [&drive](const Call &) {
        drive.speech.stop();
        return QJsonObject{{"stopped", true}};
    });
}

void addReportTools(ops::Table &table, Drive &drive)
{
    const auto add = [&](const QString &kind, const QString &description, const Parameter &detail) {
        const Parameter who{"operator_name", "Your name as an operator, or any name if you are none."};
        table.add(tellingTool("agent_screen_" + kind, description, {who, detail}), [&drive, kind, detail](
                                                                                       const Call &call) {
            const auto one = drive.registry.find(call.text("operator_name").trimmed(), call.actor.projectKey);
            const QString name =
                one ? one->name : withInvisiblesShown(call.text("operator_name").simplified());
            // Marked, so that it cannot pass for a device.
            drive.context.hub.events.record({kind, name + " (agent)", one ? one->chatId : call.chatId(),
                                             call.text(detail.name).trimmed(), "ok"});
            return QJsonObject{{"recorded", true}};
        });
    };
    add(agent_event::activity, "Adds a line to the user's Activity view. It interrupts nobody.",
        {"text", "What you are doing.", true, 2'000});
    add(agent_event::file, "Lists a file as one that you have changed.",
        {"file_path", "From the project's root.", true, 1'000});
    add(agent_event::decision, "Records a choice that you made. It goes along when you are merged.",
        {"text", "The choice, and why.", true, 2'000});
}

void carryOutTool(Drive &drive, const QString &action, const Call &call, const Reply &reply)
{
    if (action == "spawn" && call.chatId().isEmpty()) {
        reply(notInCursor(projectOfCaller(drive, call)));
        return;
    }
    const auto text = [&call](const QString &name) { return call.text(name).trimmed(); };
    // Each tool declares at most one of the three names.
    const OperatorCommand command{action,         text("name") + text("name_or_id") + text("source"),
                                  text("target"), text("task"),
                                  call.chatId(),  text("role"),
                                  text("preset"), text("parent_id")};
    drive.operators.carryOut(command, call.actor,
                             ops::replyWith(reply, [&drive](const OperatorResult &result) {
                                 QJsonObject json = drive.operators.describe(result.subject);
                                 json.insert("message", result.message);
                                 return Response(json).loggedAs(result.message, result.subject.chatId);
                             }));
}

QJsonObject listOperators(const Drive &drive, const Call &call)
{
    QJsonArray listed;
    for (const Operator &one : drive.registry.liveIn(projectOfCaller(drive, call))) {
        QJsonObject json = drive.operators.describe(one);
        const Chat *chat = drive.context.hub.roster.chat(one.chatId);
        json.insert("chatStatus", nameOf(chat ? chat->status : AgentStatus::Unknown));
        listed.append(json);
    }
    return {{"operators", listed}};
}

void addOperatorTools(ops::Table &table, Drive &drive)
{
    const auto add = [&](const QString &action, const QString &description, const Parameters &parameters) {
        table.add({"tool:operator_" + action,
                   ops::agents,
                   ops::Effect::Change,
                   parameters,
                   "operator",
                   {},
                   description},
                  [&drive, action](const Call &call, const Reply &reply) {
                      carryOutTool(drive, action, call, reply);
                  });
    };
    const Parameter which{"name_or_id", "The operator's name, in any letter case, or its id."};
    add("spawn",
        "Opens a new chat and sends it a task, to run beside you. It is readonly unless the user grants it "
        "more.",
        {{"task", "All that it needs to know: it cannot see your chat.", true, 4'000},
         {"name", "One word.", false},
         {"parent_id", "An operator's name or id; that of your chat if not given.", false},
         {"preset", "What to ask the user for. It never exceeds the parent's.", false, 100, presetNames()},
         {"role", "One word, such as implementer, tester, reviewer, researcher or planner.", false}});
    add("switch", "Brings an operator's chat on screen, as the foreground one.", {which});
    add("pause", "Holds the prompts for an operator. A turn that it is in goes on.", {which});
    add("resume", "Ends a pause, unless the user began it.", {which});
    add("dismiss", "Stops and retires an operator and its descendants. Their chats stay.", {which});
    add("merge",
        "Sends one operator's answer to another, and retires the first. No files are merged. If the first is "
        "still working, the user is asked.",
        {{"source", "The operator that retires."}, {"target", "The one that gets the answer."}});
    table.add(tellingTool("operator_list", "Lists this project's live operators."),
              [&drive](const Call &call) { return listOperators(drive, call); });
}

void askUser(Drive &drive, const Call &call, const Reply &reply)
{
    // None is of the type that approves, so no tap meant for a command can answer this.
    QList<Action> actions;
    QStringList options = call.arguments["options"].toVariant().toStringList();
    options.removeDuplicates();
    for (const QString &option : std::as_const(options))
        actions.append({withInvisiblesShown(option.simplified()), Action::Type::Other, "option:" + option});
    actions.append({{"Write an answer", Action::Type::Other, "reply"}, {"Decline", Action::Type::Reject}});
    const auto resolve = [](const Action &action, const QString &typed, const Reply &conclude) {
        if (action.type == Action::Type::Reject)
            conclude(QJsonObject{{"status", "declined"}});
        else
            conclude(QJsonObject{{"status", "answered"},
                                 {"answer", action.takesText() ? typed : action.role.section(u':', 1)}});
    };
    const QString question = call.text("question").trimmed();
    const auto asPrompt = [question](const QJsonValue &result) {
        // The question is marked, so that no agent's words pass for the user's.
        return "An agent of this project asked me this with ask_user. If it was not you, do nothing.\n\n> " +
               QString(question).replace(QRegularExpression(R"(\R)"), "\n> ") + "\n\n" +
               (result["status"] == "answered" ? "My answer: " + result["answer"].toString()
                                               : QString("I decline to answer."));
    };
    drive.questions.ask({projectOfCaller(drive, call), call.chatId(),
                         call.actor.name + " asks: " + withInvisiblesShown(question), actions},
                        call, resolve, reply, asPrompt);
}

void askForMode(ops::Table &table, Drive &drive, const Call &call, const Reply &reply)
{
    const QString mode = call.text("mode");
    const Chat *chat = drive.context.hub.roster.chat(call.chatId());
    if (!chat && mode != "off") {
        reply(notInCursor(projectOfCaller(drive, call)));
        return;
    }
    const QString wish = mode == "off" ? QString("switch Drive off")
                                       : QString("put the chat \"%1\" into %2 mode")
                                             .arg(withInvisiblesShown(chat->title.simplified()), mode);
    const QJsonObject set{{"status", "set"}, {"mode", mode}};
    const auto resolve = [&table, &drive, call, mode, set](const Action &action, const QString &,
                                                           const Reply &conclude) {
        // The user has just said yes, so the pause of remote control is not in the way.
        const Actor confirmed = Actor::desk(call.actor.name);
        const auto report = [set, conclude](const Outcome &outcome) {
            conclude(outcome.ok ? Response(set) : Response(outcome));
        };
        if (action.type == Action::Type::Reject)
            conclude(QJsonObject{{"status", "declined"}});
        else if (mode == "off")
            table.call("POST /api/drive", {confirmed, {{"isOn", false}}}, &drive, report);
        else
            drive.runner.setMode(confirmed, call.chatId(), mode, report);
    };
    const Decisions::UserQuestion question{
        projectOfCaller(drive, call),
        call.chatId(),
        call.actor.name + " wants to " + wish + u'.',
        {{"Leave it", Action::Type::Reject}, {"Switch", Action::Type::Approve}}};
    // The user may have switched back since.
    if (mode == "off" ? drive.isOn() : modeOf(*chat) != mode)
        drive.questions.forget(question, set);
    drive.questions.ask(question, call, resolve, reply);
}

void addQuestionTools(ops::Table &table, Drive &drive)
{
    const Parameter wait{.name = "wait_seconds",
                         .description = "How long this call may wait. It never waits more than 50.",
                         .isRequired = false,
                         .maximum = 280,
                         .type = Parameter::Type::Whole};
    const Parameter options{.name = "options",
                            .description = "Answers to choose from. The user can always write another.",
                            .isRequired = false,
                            .maximum = 60,
                            .maxItems = 6};

    table.add(
        tellingTool(
            "notify_user",
            "Interrupts the user, who may be away, with a message that needs no answer. Use it sparingly.",
            {{"text", "A sentence or two.", true, 1'000}}),
        [&drive](const Call &call) {
            if (drive.tell(projectOfCaller(drive, call), call.chatId(), call.actor.name, "An agent says",
                           call.text("text").trimmed()))
                return QJsonObject{{"alerted", true}};
            return QJsonObject{{"alerted", false},
                               {"message", "The user has asked for quiet, and will find this in Activity."}};
        });
    table.add(
        tellingTool(
            "ask_user",
            "Puts a question into the user's inbox, and waits. If the status is \"waiting\", call again with "
            "the same question and options: it is not asked twice. An answer approves no command.",
            {{"question", "Whole in itself, and short enough for a phone.", true, 1'000}, options, wait}),
        [&drive](const Call &call, const Reply &reply) { askUser(drive, call, reply); });
    table.add(
        tellingTool(
            "drive_set_mode",
            "Asks the user to put the chat into another of Cursor's modes, or to switch Drive off, and does "
            "so on a yes.",
            {{"mode", "off switches Drive off.", true, 100, {"off", "plan", "agent", "ask", "debug"}}, wait}),
        [&table, &drive](const Call &call, const Reply &reply) { askForMode(table, drive, call, reply); });
    // Only a wait for the user can be cancelled.
    table.add({"notifications/cancelled", ops::agents, ops::Effect::None}, [&drive](const Call &call) {
        drive.questions.cancel(projectOfCaller(drive, call), call.requestId);
        return Response();
    });
}

} // namespace

void addAgentTools(ops::Table &table, Drive &drive)
{
    addSpeechTools(table, drive);
    addReportTools(table, drive);
    addOperatorTools(table, drive);
    addQuestionTools(table, drive);
}

} // namespace cr
