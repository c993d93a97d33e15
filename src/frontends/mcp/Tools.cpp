#include "frontends/mcp/Tools.h"

#include "libs/text/Invisibles.h"
#include "libs/toolschema/ToolParameters.h"
#include "model/json/Json.h"

namespace cr::mcp {
namespace {

constexpr int callsEachMinute = 120;
constexpr int interruptionsEachMinute = 6;

Error notInCursor(const Project &project)
{
    return {code::noChat,
            QString("CursorRemote sees no chat of %1 in Cursor, so nothing was done.").arg(project.name)};
}

} // namespace

void Tools::run(const ToolCall &call, const QString &folder, const Reply &reply)
{
    const Project project = projectIn(folder, m_hub.roster);
    const Caller caller{project,
                        likelyChatIn(project, m_hub.roster),
                        {"An agent in " + project.name, "mcp:" + folder, project.key}};
    if (const Result<> allowed = spend(folder, callsEachMinute); !allowed) {
        reply(allowed.error());
    } else if (call.tool == "tts_speak") {
        reply(speak(call.text("text"), caller));
    } else if (call.tool == "tts_stop") {
        m_drive.speech.stop();
        reply(QJsonObject{{"stopped", true}});
    } else if (call.tool.startsWith("agent_screen_")) {
        reply(record(call, caller));
    } else if (call.tool == "notify_user") {
        reply(notify(call.text("text"), caller));
    } else if (call.tool == "ask_user") {
        askUser(call, caller, reply);
    } else if (call.tool == "drive_set_mode") {
        setMode(call, caller, reply);
    } else if (call.tool == "operator_list") {
        reply(list(caller));
    } else if (call.tool == "search_index") {
        search(call, folder, reply);
    } else {
        direct(call, caller, reply);
    }
}

void Tools::cancel(const QJsonValue &callId, const QString &folder)
{
    m_questions.cancel(projectIn(folder, m_hub.roster), callId);
}

Result<> Tools::spend(const QString &allowance, int eachMinute)
{
    auto &[minute, calls] = m_spent[allowance];
    if (minute.hasExpired()) {
        minute = QDeadlineTimer(std::chrono::minutes(1));
        calls = 0;
    }
    if (++calls > eachMinute)
        return Error{"too_many_calls",
                     QString("This project has made over %1 such calls in a minute. Wait, and make fewer.")
                         .arg(eachMinute)};
    return {};
}

Result<QJsonObject> Tools::speak(const QString &text, const Caller &caller)
{
    if (m_drive.speech.listenerCount() == 0)
        return QJsonObject{{"spoken", false},
                           {"message", "Speech is off, so nobody heard this. Do not try again."}};
    if (m_drive.isSilenced(caller.project))
        return QJsonObject{{"spoken", false}, {"message", "The user has asked for quiet."}};
    m_drive.speech.say(text);
    return QJsonObject{{"spoken", true}};
}

QJsonObject Tools::record(const ToolCall &call, const Caller &caller)
{
    const auto one = m_drive.registry.find(call.text("operator_name"), caller.director);
    const QString name = one ? one->name : withInvisiblesShown(call.text("operator_name").simplified());
    // Marked, so that it cannot pass for a device.
    m_hub.events.record({.kind = call.tool.section(u'_', -1),
                         .actor = name + " (agent)",
                         .chatId = one ? one->chatId : caller.chatId,
                         .detail = call.text("text") + call.text("file_path"),
                         .result = "ok"});
    return {{"recorded", true}};
}

Result<QJsonObject> Tools::notify(const QString &text, const Caller &caller)
{
    if (const Result<> allowed = spend("notify " + caller.project.key, interruptionsEachMinute); !allowed)
        return allowed.error();
    if (m_drive.tell(caller.project, caller.chatId, caller.director.actor, "An agent says", text))
        return QJsonObject{{"alerted", true}};
    return QJsonObject{{"alerted", false},
                       {"message", "The user has asked for quiet, and will find this in Activity."}};
}

QJsonObject Tools::list(const Caller &caller) const
{
    QJsonArray listed;
    for (const Operator &one : m_drive.registry.liveIn(caller.project)) {
        QJsonObject json = m_drive.operators.describe(one);
        const Chat *chat = m_hub.roster.chat(one.chatId);
        json.insert("chatStatus", nameOf(chat ? chat->status : AgentStatus::Unknown));
        listed.append(json);
    }
    return {{"operators", listed}};
}

void Tools::search(const ToolCall &call, const QString &folder, const Reply &reply)
{
    m_agent.searchIndex(
        {folder, {}, call.exchange}, call.text("query"), call.arguments["limit"].toInt(usualHitCount),
        [reply](const Result<QList<IndexHit>> &hits) {
            reply(hits ? Result<QJsonObject>(QJsonObject{{"hits", toJsonArray(*hits)}}) : hits.error());
        });
}

void Tools::direct(const ToolCall &call, const Caller &caller, const Reply &reply)
{
    const Direction direction{.action = call.tool.section(u'_', -1),
                              .name = call.text("name") + call.text("name_or_id") + call.text("source"),
                              .target = call.text("target"),
                              .task = call.text("task"),
                              .chatId = caller.chatId,
                              .role = call.text("role"),
                              .preset = call.text("preset"),
                              .parent = call.text("parent_id")};
    if (direction.action == "spawn" && caller.chatId.isEmpty()) {
        reply(notInCursor(caller.project));
        return;
    }
    m_drive.operators.carryOut(direction, caller.director,
                               [&drive = m_drive, reply](const Result<Directed> &result) {
                                   if (!result) {
                                       reply(result.error());
                                       return;
                                   }
                                   QJsonObject json = drive.operators.describe(result->subject);
                                   json.insert("message", result->message);
                                   reply(json);
                               });
}

void Tools::askUser(const ToolCall &call, const Caller &caller, const Reply &reply)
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
    m_questions.ask({caller.project, caller.chatId,
                     caller.director.actor + " asks: " + withInvisiblesShown(call.text("question")), actions},
                    call, resolve, reply);
}

void Tools::setMode(const ToolCall &call, const Caller &caller, const Reply &reply)
{
    const QString mode = call.text("mode");
    const Chat *chat = m_hub.roster.chat(caller.chatId);
    if (!chat && mode != "off") {
        reply(notInCursor(caller.project));
        return;
    }
    const QString wish = mode == "off" ? QString("switch Drive off")
                                       : QString("put the chat \"%1\" into %2 mode")
                                             .arg(withInvisiblesShown(chat->title.simplified()), mode);
    const QJsonObject set{{"status", "set"}, {"mode", mode}};
    const auto resolve = [&drive = m_drive, caller, mode, set](const Action &action, const QString &,
                                                               const Reply &conclude) {
        // The user has just said yes, so the pause of remote control is not in the way.
        const Director confirmed{caller.director.actor};
        if (action.type == Action::Type::Reject) {
            conclude(QJsonObject{{"status", "declined"}});
        } else if (mode == "off") {
            const Result<> switched = drive.setOn(false, confirmed);
            conclude(switched ? Result<QJsonObject>(set) : switched.error());
        } else {
            drive.errands.setMode(confirmed, caller.chatId, mode, [set, conclude](const Outcome &outcome) {
                conclude(outcome.ok ? Result<QJsonObject>(set) : Error{outcome.code, outcome.message});
            });
        }
    };
    const Decisions::UserQuestion question{
        caller.project,
        caller.chatId,
        caller.director.actor + " wants to " + wish + u'.',
        {{"Leave it", Action::Type::Reject}, {"Switch", Action::Type::Approve}}};
    // The user may have switched back since.
    if (mode == "off" ? m_drive.isOn() : modeOf(*chat) != mode)
        m_questions.forget(question, set);
    m_questions.ask(question, call, resolve, reply);
}

} // namespace cr::mcp
