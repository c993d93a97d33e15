#include "sources/cursor/state/PageReport.h"

#include "libs/html/Sanitiser.h"

#include <QHash>
#include <QJsonArray>

namespace cr::cursor {
namespace {

constexpr qsizetype maxHtmlLength = 2'000'000;

template <typename Read>
auto readEach(const QJsonValue &array, Read read)
{
    QList<decltype(read(QJsonValue()))> values;
    for (const QJsonValue value : array.toArray())
        values.append(read(value));
    return values;
}

QString readString(const QJsonValue &json)
{
    return json.toString();
}

std::optional<int> readNumber(const QJsonValue &json)
{
    return json.isDouble() ? std::optional(json.toInt()) : std::nullopt;
}

Action readAction(const QJsonValue &json)
{
    static const QHash<QString, Action::Type> types{{"run", Action::Type::Approve},
                                                    {"continue", Action::Type::Approve},
                                                    {"skip", Action::Type::Reject},
                                                    {"allow", Action::Type::Always}};
    const QString role = json["role"].toString();
    return {json["label"].toString(), types.value(role, Action::Type::Other), role};
}

ButtonGroup readOffer(const QJsonValue &json)
{
    static const QStringList kinds{"command", "approval", "question", "plan", "job", "queued", "files"};
    return {static_cast<ButtonGroup::Kind>(std::max<qsizetype>(0, kinds.indexOf(json["kind"].toString()))),
            json["key"].toString(),
            json["hasOwnId"].toBool(),
            json["description"].toString(),
            json["text"].toString(),
            json["isWhole"].toBool(),
            readEach(json["buttons"], readAction)};
}

CodeBlock readCodeBlock(const QJsonValue &json)
{
    const auto readLine = [](const QJsonValue &line) {
        return DiffLine{line["kind"].toString(), line["text"].toString()};
    };
    return {json["code"].toString(), json["language"].toString(), json["filename"].toString(),
            readEach(json["diffLines"], readLine)};
}

HumanMessage readHuman(const QJsonValue &json)
{
    const auto readMention = [](const QJsonValue &mention) {
        return Mention{mention["name"].toString(), mention["type"].toString()};
    };
    return {json["text"].toString(), readEach(json["mentions"], readMention), json["images"].toInt()};
}

AssistantMessage readAssistant(const QJsonValue &json)
{
    const QString untrusted = json["html"].toString();
    QString safe = html::sanitise(untrusted.left(maxHtmlLength));
    if (untrusted.size() > maxHtmlLength || json["isCut"].toBool())
        safe += "\n<p><em>The rest of this message is too long to show here.</em></p>";
    return {safe, readEach(json["codeBlocks"], readCodeBlock)};
}

std::optional<CodeBlock> readDiffOf(const QJsonValue &call)
{
    if (!call["diff"].isObject())
        return std::nullopt;
    CodeBlock diff = readCodeBlock(call["diff"]);
    if (call["isCut"].toBool())
        diff.diffLines.append(DiffLine{"meta", "The rest of this diff is too long to show here."});
    return diff;
}

ToolCall readTool(const QJsonValue &json)
{
    static const QHash<QString, ToolCall::Outcome> outcomes{{"failed", ToolCall::Outcome::Failed},
                                                            {"skipped", ToolCall::Outcome::Skipped}};
    return {.toolCallId = json["toolCallId"].toString(),
            .loading = json["loading"].toBool(),
            .action = json["action"].toString(),
            .details = json["details"].toString(),
            .summary = json["summary"].toString(),
            .filename = json["filename"].toString(),
            .additions = readNumber(json["additions"]),
            .deletions = readNumber(json["deletions"]),
            .diff = readDiffOf(json),
            .outcome = outcomes.value(json["outcome"].toString(), ToolCall::Outcome::Unknown)};
}

Plan readPlanCard(const QJsonValue &json)
{
    const auto readTodo = [](const QJsonValue &todo) {
        return Todo{todo["text"].toString(), todo["status"].toString()};
    };
    return {json["label"].toString(),  json["title"].toString(),          json["description"].toString(),
            json["model"].toString(),  readEach(json["todos"], readTodo), json["todosCompleted"].toInt(),
            json["todosTotal"].toInt()};
}

Item readItem(const QJsonValue &json)
{
    const QString type = json["type"].toString();
    const QJsonValue offer = json["offer"];
    Element element{json["id"].toString()};
    if (type == "guess")
        return {guessedMessage(element.id, json["text"].toString())};
    if (type == "human")
        element.content = readHuman(json);
    else if (type == "assistant")
        element.content = readAssistant(json);
    else if (type == "command")
        element.content = RunCommand{json["toolCallId"].toString(), offer["description"].toString(),
                                     json["candidates"].toString(), offer["text"].toString()};
    else if (type == "thought")
        element.content = Thought{json["action"].toString(), json["details"].toString()};
    else if (type == "plan")
        element.content = readPlanCard(json);
    else
        element.content = readTool(json);
    return {std::make_shared<const Element>(std::move(element)),
            offer.isObject() ? std::make_shared<const ButtonGroup>(readOffer(offer)) : nullptr,
            json["isSubagent"].toBool() && json["loading"].toBool()};
}

RowPlace readPlace(const QJsonValue &json)
{
    return {readNumber(json[0]), readEach(json[1], readString)};
}

Activity readActivity(const QJsonValue &json)
{
    static const QHash<QString, Activity::Source> sources{
        {"shimmer", Activity::Source::Shimmer},
        {"loading_indicator", Activity::Source::LoadingIndicator},
        {"tail_thought", Activity::Source::TailThought}};
    return {sources.value(json["source"].toString(), Activity::Source::None), json["text"].toString()};
}

Question readQuestion(const QJsonValue &json)
{
    const auto readOption = [](const QJsonValue &option) {
        return QuestionOption{option["letter"].toString(),   option["label"].toString(),
                              option["isFreeform"].toBool(), option["isSelected"].toBool(),
                              option["typed"].toString(),    option["role"].toString()};
    };
    return {json["number"].toString(), json["text"].toString(), json["isActive"].toBool(),
            json["allowsMultiple"].toBool(), readEach(json["options"], readOption)};
}

void readToolbar(const QJsonValue &json, ChatPanelState &facts)
{
    facts.offers = readEach(json["queue"], readOffer) + readEach(json["jobs"], readOffer);
    facts.queue = readEach(json["queue"], [](const QJsonValue &item) {
        return QueueItem{item["id"].toString(), item["text"].toString()};
    });
    facts.background = {json["subagents"].toInt(), json["backgroundTasks"].toInt(),
                        readEach(json["jobs"], [](const QJsonValue &job) {
                            return Job{job["description"].toString(), job["isShell"].toBool()};
                        })};
    facts.changedFiles = json["changedFiles"].toInt();
    if (json["files"].isObject())
        facts.offers.append(readOffer(json["files"]));

    facts.hasQuestion = json["hasQuestion"].toBool();
    const QJsonValue questionnaire = json["questionnaire"];
    if (questionnaire["questions"].toArray().isEmpty())
        return;
    facts.questionnaire = Questionnaire{readEach(questionnaire["questions"], readQuestion),
                                        questionnaire["totalLabel"].toString(), true};
    facts.selection = questionnaire["offer"]["selection"].toString();
    facts.offers.append(readOffer(questionnaire["offer"]));
    for (const QJsonValue button : questionnaire["offer"]["buttons"].toArray()) {
        if (button["role"].toString() == "continue")
            facts.questionnaire->continueIsDisabled = button["isDisabled"].toBool();
    }
}

ChatPanelState readPanelState(const QJsonValue &json)
{
    static const QHash<QString, ChatPanelState::Status> statuses{
        {"missing", ChatPanelState::Status::Missing},     {"idle", ChatPanelState::Status::Idle},
        {"cancelled", ChatPanelState::Status::Cancelled}, {"working", ChatPanelState::Status::Working},
        {"thinking", ChatPanelState::Status::Thinking},   {"waiting", ChatPanelState::Status::Waiting}};
    ChatPanelState facts{.title = json["title"].toString(),
                         .status = statuses.value(json["status"].toString(), ChatPanelState::Status::Unknown),
                         .canStop = json["canStop"].toBool(),
                         .stopClicks = json["stopClicks"].toInt(),
                         .hasSendButton = json["hasSendButton"].toBool(),
                         .isAtRest = json["isAtRest"].toBool(),
                         .inputs = json["inputs"].toInt(),
                         .activity = readActivity(json["activity"]),
                         .banner = json["banner"].toString(),
                         .looseText = json["looseText"].toString(),
                         .isVirtual = json["isVirtual"].toBool(),
                         .endIsMounted = json["endIsMounted"].toBool(),
                         .lastDraft = json["lastDraft"].toString(),
                         .hasModeMenu = json["hasModeMenu"].toBool(),
                         .mode = json["mode"].toString(),
                         .hasModelMenu = json["hasModelMenu"].toBool(),
                         .model = json["model"].toString()};
    readToolbar(json, facts);
    return facts;
}

ChatChange readChange(const QJsonValue &json)
{
    return {.key = json["key"].toString(),
            .facts = json["facts"].isObject() ? std::optional(readPanelState(json["facts"])) : std::nullopt,
            .items = readEach(json["items"], readItem),
            .keptRows = readNumber(json["keptRows"]),
            .rows = readEach(json["rows"], readPlace)};
}

Tab readTab(const QJsonValue &json)
{
    return {json["id"].toString(),     json["title"].toString(),   json["project"].toString(),
            json["isActive"].toBool(), json["isWaiting"].toBool(), json["isWorking"].toBool()};
}

} // namespace

PageReport PageReport::fromJson(const QJsonObject &json)
{
    PageReport report{.changes = readEach(json["changes"], readChange)};
    if (const QJsonValue window = json["window"]; window.isObject())
        report.overview =
            WindowOverview{readEach(window["chats"], readString), readEach(json["tabs"], readTab),
                           window["isHidden"].toBool(),           window["title"].toString(),
                           window["invalidEntry"].toString(),     json["editorTabs"].toInt()};
    return report;
}

ElementPtr guessedMessage(const QString &id, const QString &text)
{
    const QString paragraphs =
        "<p>" + text.left(maxHtmlLength).toHtmlEscaped().replace(u'\n', "</p>\n<p>") + "</p>";
    return std::make_shared<const Element>(
        Element{id, AssistantMessage{paragraphs}, {}, Element::Origin::Guess});
}

} // namespace cr::cursor
