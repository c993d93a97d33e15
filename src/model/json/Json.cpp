#include "model/json/Json.h"

#include "base/Clock.h"
#include "model/ChatStatus.h"

namespace cr {
namespace {

/// `names` is in the order of the enum.
template <typename Enum>
QString pickName(Enum value, std::initializer_list<const char *> names)
{
    return QString::fromLatin1(std::data(names)[static_cast<size_t>(value)]);
}

QJsonArray missingAbilities(const Chat &chat)
{
    using enum Ability;
    static const QList<std::pair<Abilities, QString>> names{
        {Prompt, "prompt"},   {Images, "images"}, {Stop | StopAtNextStep, "stop"}, {Modes, "mode"},
        {Models, "model"},    {Reveal, "reveal"}, {Screenshot, "screenshot"},      {History, "history"},
        {NewChat, "new_chat"}};
    QJsonArray missing;
    for (const auto &[abilities, name] : names) {
        if (!chat.abilities.testAnyFlags(abilities))
            missing.append(name);
    }
    return missing;
}

} // namespace

void insertUnlessEmpty(QJsonObject &object, const QString &key, const QString &value)
{
    if (!value.isEmpty())
        object.insert(key, value);
}

QString nameOf(Check::State state)
{
    return pickName(state, {"works", "degraded", "unavailable"});
}

QString nameOf(AgentStatus status)
{
    return pickName(
        status, {"idle", "thinking", "generating", "running_tool", "waiting_approval", "error", "unknown"});
}

QString nameOf(ChatControl::Kind kind)
{
    return pickName(kind, {"stop", "reveal", "new_chat", "list_modes", "set_mode", "list_models", "set_model",
                           "set_model_toggle", "list_jobs", "load_older"});
}

QString nameOf(Health::State state)
{
    return pickName(state, {"ok", "disconnected", "unreadable", "stale"});
}

QString nameOf(Activity::Source source)
{
    return pickName(source, {"none", "shimmer", "loading_tool", "loading_indicator", "tail_thought"});
}

QString nameOf(OutboxEntry::State state)
{
    return pickName(state, {"queued", "held", "sending", "failed", "unknown"});
}

QJsonObject toJson(const Health &health)
{
    return {{"state", nameOf(health.state)}, {"detail", health.detail}};
}

QJsonObject toJson(const Check &check)
{
    return {
        {"name", check.name}, {"state", nameOf(check.state)}, {"reason", check.reason}, {"fix", check.fix}};
}

QJsonObject displayOf(const Chat &chat)
{
    const ChatStatus status = statusOf(chat);
    QJsonObject display{{"title", titleOf(chat)},
                        {"label", status.label},
                        {"tone", status.tone},
                        {"canStop", canStop(chat)},
                        {"isDormant", isDormant(chat)}};
    if (const ChatStatus health = statusOfHealth(chat); chat.health.state != Health::State::Ok)
        display.insert("health", QJsonObject{{"label", health.label}, {"tone", health.tone}});
    return display;
}

QJsonObject toJson(const Chat &chat)
{
    QJsonObject json{{"id", chat.id},
                     {"title", chat.title},
                     {"project", chat.project},
                     {"windowId", chat.windowId},
                     {"status", nameOf(chat.status)},
                     {"lastLine", chat.lastLine},
                     {"health", toJson(chat.health)},
                     {"display", displayOf(chat)}};
    insertUnlessEmpty(json, "kind", chat.kind);
    if (const QJsonArray missing = missingAbilities(chat); !missing.isEmpty())
        json.insert("cannot", missing);
    if (chat.activeAt.isValid())
        json.insert("activeAt", toIsoTime(chat.activeAt));
    if (chat.can(Ability::StopAtNextStep))
        json.insert("stopsAtNextStep", true);
    return json;
}

QJsonObject toJson(const Window &window)
{
    return {{"id", window.id}, {"title", window.project}, {"url", window.url}};
}

QJsonObject toJson(const Action &action)
{
    QJsonObject json{{"label", action.label},
                     {"type", pickName(action.type, {"approve", "reject", "always", "other"})},
                     {"selectorPath", action.handle}};
    if (action.takesText())
        json.insert("takesText", true);
    if (!action.rules.isEmpty())
        json.insert("rules", QJsonArray::fromStringList(action.rules));
    return json;
}

QJsonArray toJsonByRole(const QList<Action> &actions)
{
    QJsonArray array;
    for (const Action &action : actions)
        array.append(
            QJsonObject{{"label", action.label}, {"type", action.role}, {"selectorPath", action.handle}});
    return array;
}

QJsonObject toJson(const Risk &risk)
{
    return {{"level", pickName(risk.level, {"allow", "log", "ask", "block"})},
            {"reason", risk.reason},
            {"part", risk.part}};
}

QJsonObject toJson(const Request &request)
{
    // A questionnaire's options are in the questionnaire.
    QList<Action> answers = request.actions;
    if (request.kind != Request::Kind::Decision)
        answers.removeIf([](const Action &action) { return action.type == Action::Type::Other; });
    QJsonArray actions;
    const QList<Action> ordered = inDisplayOrder(answers);
    for (const Action &action : std::as_const(answers)) {
        QJsonObject button = toJson(action);
        button.insert("position", ordered.indexOf(action));
        actions.append(button);
    }
    QJsonObject json{{"id", request.id},
                     {"chatId", request.chatId},
                     {"kind", pickName(request.kind, {"command", "approval", "question", "error", "attention",
                                                      "prompt", "control", "decision"})},
                     {"description", request.description},
                     {"since", toIsoTime(request.since)},
                     {"actions", actions}};
    if (request.kind == Request::Kind::Command || !request.command.isEmpty())
        json.insert("command", request.command);
    if (request.kind == Request::Kind::Prompt)
        json.insert("commandId", request.key);
    if (request.risk)
        json.insert("risk", toJson(*request.risk));
    insertUnlessEmpty(json, "diff", request.diff);
    insertUnlessEmpty(json, "output", request.output);
    insertUnlessEmpty(json, "draft", request.draft);
    insertUnlessEmpty(json, "warning", request.warning);
    return json;
}

QJsonObject toJson(const OutboxEntry &entry)
{
    QJsonObject json{{"commandId", entry.commandId},
                     {"chatId", entry.chatId},
                     {"text", entry.text},
                     {"state", nameOf(entry.state)}};
    insertUnlessEmpty(json, "reason", entry.reason);
    insertUnlessEmpty(json, "draft", entry.draft);
    insertUnlessEmpty(json, "steerHandle", entry.steerHandle);
    return json;
}

} // namespace cr
