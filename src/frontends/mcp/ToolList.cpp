#include "frontends/mcp/ToolList.h"

#include "libs/toolschema/ToolParameters.h"
#include "model/Command.h"
#include "ports/Presets.h"

#include <algorithm>

namespace cr::mcp {
namespace {

constexpr int maxOptions = 6;
constexpr int maxOptionLength = 60;
constexpr int maxWaitSeconds = 280;

struct Tool {
    QString name;
    QString description;
    Parameters parameters;
    QString aliasOf;
};

QList<Tool> ownTools()
{
    const Parameter who{"operator_name", "Your name as an operator, or any name if you are none."};
    const Parameter which{"name_or_id", "The operator's name, in any letter case, or its id."};
    const Parameter wait{.name = "wait_seconds",
                         .description = "How long this call may wait; 240 if not given.",
                         .isRequired = false,
                         .maximum = maxWaitSeconds,
                         .type = Parameter::Type::Whole};
    return {
        {"tts_speak",
         "Reads a sentence or two aloud, if the user has switched speech on. Says whether anyone heard.",
         {{"text", "Plain words.", true, 4'000}, {"voice", "Ignored: the user's own voice is used.", false}}},
        {"tts_stop", "Ends what is being read aloud."},
        {"agent_screen_activity",
         "Adds a line to the user's Activity view. It interrupts nobody.",
         {who, {"text", "What you are doing.", true, 2'000}}},
        {"agent_screen_file",
         "Lists a file as one that you have changed.",
         {who, {"file_path", "From the project's root.", true, 1'000}}},
        {"agent_screen_decision",
         "Records a choice that you made. It goes along when you are merged.",
         {who, {"text", "The choice, and why.", true, 2'000}}},
        {"drive_set_mode",
         "Asks the user to put the chat into another of Cursor's modes, or to switch Drive off, and does so "
         "on a yes.",
         {{"mode", "off switches Drive off.", true, 100, {"off", "plan", "agent", "ask", "debug"}}, wait}},
        {"operator_spawn",
         "Opens a new chat and sends it a task, to run beside you. It is readonly unless the user grants it "
         "more.",
         {{"task", "All that it needs to know: it cannot see your chat.", true, 4'000},
          {"name", "One word.", false},
          {"parent_id", "An operator's name or id; that of your chat if not given.", false},
          {"preset", "What to ask the user for. It never exceeds the parent's.", false, 100, presetNames()},
          {"role", "One word, such as implementer, tester, reviewer, researcher or planner.", false}}},
        {"operator_switch", "Brings an operator's chat on screen, as the foreground one.", {which}},
        {"operator_list", "Lists this project's live operators."},
        {"operator_pause", "Holds the prompts for an operator. A turn that it is in goes on.", {which}},
        {"operator_resume", "Ends a pause, unless the user began it.", {which}},
        {"operator_dismiss", "Stops and retires an operator and its descendants. Their chats stay.", {which}},
        {"operator_merge",
         "Sends one operator's summary to another, and retires the first. No files are merged.",
         {{"source", "The operator that retires."}, {"target", "The one that gets the summary."}}},
        {"notify_user",
         "Interrupts the user, who may be away, with a message that needs no answer. Use it sparingly.",
         {{"text", "A sentence or two.", true, 1'000}}},
        {"ask_user",
         "Puts a question into the user's inbox, and waits. If the status is \"waiting\", call again with "
         "the same "
         "question and options: it is not asked twice. An answer approves no command.",
         {{"question", "Whole in itself, and short enough for a phone.", true, 1'000},
          {.name = "options",
           .description = "Answers to choose from. The user can always write another.",
           .isRequired = false,
           .maximum = maxOptionLength,
           .maxItems = maxOptions},
          wait}},
        {"search_index", searchIndexDescription, searchIndexParameters()},
    };
}

const QList<Tool> &tools()
{
    static const QList<Tool> all = [] {
        QList<Tool> listed = ownTools();
        for (Tool alias : ownTools()) {
            alias.aliasOf = alias.name;
            alias.description = "The older name of " + alias.name + u'.';
            if (alias.name.startsWith("agent_screen_"))
                alias.parameters.front().name = "agent_name";
            alias.name.replace("agent_screen_", "share_screen_").replace("operator_", "agent_");
            if (alias.name != alias.aliasOf)
                listed.append(alias);
        }
        return listed;
    }();
    return all;
}

} // namespace

QJsonArray describeTools()
{
    QJsonArray described;
    for (const Tool &tool : tools())
        described.append(QJsonObject{{"name", tool.name},
                                     {"description", tool.description},
                                     {"inputSchema", schemaOf(tool.parameters)}});
    return described;
}

Result<ToolCall> readToolCall(const QString &name, const QJsonValue &arguments)
{
    const auto tool = std::ranges::find(tools(), name, &Tool::name);
    if (tool == tools().end())
        return Error{unknownTool, "There is no such tool; tools/list names those that there are."};
    ToolCall call{tool->aliasOf.isEmpty() ? name : tool->aliasOf};
    if (const QString fault = faultIn(arguments.toObject(), tool->parameters); !fault.isEmpty())
        return Error{code::badRequest, fault};
    for (const Parameter &parameter : tool->parameters)
        call.arguments.insert(parameter.name == "agent_name" ? QString("operator_name") : parameter.name,
                              arguments[parameter.name]);
    return call;
}

} // namespace cr::mcp
