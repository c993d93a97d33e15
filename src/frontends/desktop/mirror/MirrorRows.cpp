#include "frontends/desktop/mirror/MirrorRows.h"

#include "libs/text/Invisibles.h"
#include "model/json/Json.h"
#include "services/operators/Projects.h"

#include <algorithm>

namespace cr::desktop {
namespace {

QString toneOf(AgentStatus status)
{
    if (isWorking(status))
        return "working";
    static const QHash<AgentStatus, QString> tones{{AgentStatus::Idle, "idle"},
                                                   {AgentStatus::WaitingApproval, "waiting"},
                                                   {AgentStatus::Failed, "failed"}};
    return tones.value(status, "unknown");
}

/// Empty if it takes prompts.
QString whyNoPrompt(const Chat &chat)
{
    if (chat.can(Ability::Prompt))
        return {};
    const auto check = std::ranges::find(chat.capabilities, QString("type"), &Check::name);
    return check == chat.capabilities.end() ? MirrorRows::tr("This chat takes no prompts from here.")
                                            : QString(check->reason + u' ' + check->fix).trimmed();
}

} // namespace

QList<QVariantMap> MirrorRows::agents() const
{
    QStringList waiting;
    for (const Request &request : m_hub.inbox.requests())
        waiting.append(request.chatId);
    const auto rank = [&waiting](const Chat &chat) {
        if (waiting.contains(chat.id))
            return waiting.indexOf(chat.id);
        return waiting.size() + (isDormant(chat) ? 1 : 0);
    };
    QList<Chat> chats = m_hub.roster.chats();
    std::stable_sort(chats.begin(), chats.end(), [&rank](const Chat &left, const Chat &right) {
        return std::pair(rank(left), right.activeAt) < std::pair(rank(right), left.activeAt);
    });

    QList<QVariantMap> rows;
    for (const Chat &chat : std::as_const(chats)) {
        rows.append(agent(chat));
        rows.last().insert("waiting", waiting.count(chat.id));
    }
    return rows;
}

QVariantMap MirrorRows::chat(const QString &chatId) const
{
    const Chat closed{.id = chatId,
                      .title = tr("A closed chat"),
                      .health = {Health::State::Disconnected, tr("This chat is no longer open.")}};
    const Chat *open = m_hub.roster.chat(chatId);
    const Chat &chat = open ? *open : closed;
    const Window *window = m_hub.roster.window(chat.windowId);

    const bool isInTurn = isWorking(chat.status) || chat.status == AgentStatus::WaitingApproval;
    QVariantMap row = agent(chat);
    row.insert(
        {{"problem", chat.health.detail},
         {"canStop", isInTurn && chat.abilities.testAnyFlags(Ability::Stop | Ability::StopAtNextStep)},
         {"stopsAtNextStep", chat.can(Ability::StopAtNextStep)},
         {"whyNoPrompt", whyNoPrompt(chat)},
         {"canReveal", chat.can(Ability::Reveal) && window &&
                           (window->activeChatId != chat.id || chat.health.state == Health::State::Stale)},
         {"canClose", chat.can(Ability::Close)},
         {"hasHistory", chat.can(Ability::History)},
         {"mode", chat.mode.currentLabel()},
         {"model", chat.model.current.label},
         {"background", backgroundText(chat)}});
    return row;
}

QList<QVariantMap> MirrorRows::requests(const QString &chatId) const
{
    QList<QVariantMap> rows;
    for (const Request &waiting : m_hub.inbox.requests()) {
        if (chatId.isEmpty() || waiting.chatId == chatId)
            rows.append(request(waiting));
    }
    return rows;
}

QList<QVariantMap> MirrorRows::prompts(const QString &chatId) const
{
    QList<QVariantMap> rows;
    const Chat *chat = m_hub.roster.chat(chatId);
    for (const QueueItem &item : chat ? chat->queue : QList<QueueItem>()) {
        QList<Action> actions = item.actions;
        actions.removeIf([](const Action &action) { return action.role == "edit"; });
        rows.append({{"id", QString("queue/" + item.id)},
                     {"text", item.text},
                     {"state", tr("In Cursor's queue")},
                     {"isLost", false},
                     {"canDiscard", false},
                     {"actions", toJsonByRole(actions).toVariantList()}});
    }
    for (const OutboxEntry &entry : m_hub.outbox.entries()) {
        if (chatId.isEmpty() ? m_hub.roster.chat(entry.chatId) != nullptr : entry.chatId != chatId)
            continue;
        const auto steering = m_hub.inbox.find(entry.steerHandle);
        const bool isLost =
            entry.state == OutboxEntry::State::Failed || entry.state == OutboxEntry::State::Unknown;
        rows.append(
            {{"id", entry.commandId},
             {"text", entry.text},
             {"state", entry.reason.isEmpty() ? tr("Sending") : entry.reason},
             {"isLost", isLost},
             {"canDiscard", entry.state != OutboxEntry::State::Sending},
             {"actions", steering ? toJsonByRole({steering->action}).toVariantList() : QVariantList()}});
    }
    return rows;
}

QList<QVariantMap> MirrorRows::strandedDrafts(const QHash<QString, QString> &drafts) const
{
    QList<QVariantMap> rows;
    for (auto draft = drafts.begin(); draft != drafts.end(); ++draft) {
        if (!draft->trimmed().isEmpty() && !m_hub.roster.chat(draft.key()))
            rows.append({{"id", draft.key()},
                         {"text", *draft},
                         {"state", tr("A draft that you have not sent")},
                         {"isLost", false},
                         {"canDiscard", true},
                         {"actions", QVariantList()}});
    }
    return rows;
}

QVariantMap MirrorRows::agent(const Chat &chat) const
{
    return {{"id", chat.id},
            {"title", chat.title.isEmpty() ? tr("Untitled chat") : chat.title.simplified()},
            {"project", chat.project.simplified() + (chat.kind == "built_in" ? tr(", built-in") : QString())},
            {"tone", toneOf(chat.status)},
            {"status", statusText(chat).simplified()}};
}

QVariantMap MirrorRows::request(const Request &request) const
{
    const Alert alert = alertFor(request, m_hub.roster);
    const Chat *chat = m_hub.roster.chat(request.chatId);
    const bool hasQuestions = request.kind == Request::Kind::Question && chat && chat->questionnaire;

    QVariantMap row = toJson(request).toVariantMap();
    row.insert(
        {{"subject", alert.subject.simplified()},
         {"reason", alert.reason},
         {"description", hasQuestions ? QString() : withInvisiblesShown(request.description)},
         {"command", withInvisiblesShown(row.value("command").toString())},
         {"draft", request.draft},
         {"attached",
          withInvisiblesShown(request.diff.chopped(request.diff.isEmpty() ? 0 : 1) + request.output)},
         {"warning", request.warning},
         {"canReveal", request.kind == Request::Kind::Attention && chat && chat->can(Ability::Reveal)}});
    const Risk risk = request.risk.value_or(Risk());
    row.insert("risk", toJson(Risk{risk.level, withInvisiblesShown(risk.reason),
                                   risk.part == request.command ? QString() : withInvisiblesShown(risk.part)})
                           .toVariantMap());
    if (request.kind == Request::Kind::Prompt)
        row.insert("description", decisionText(request));
    if (hasQuestions)
        row.insert("questionnaire", toJson(*chat->questionnaire).toVariantMap());
    return row;
}

/// The card shows the draft, if there is one, below this.
QString MirrorRows::decisionText(const Request &request) const
{
    const QList<OutboxEntry> entries = m_hub.outbox.entries();
    const auto entry = std::ranges::find(entries, request.key, &OutboxEntry::commandId);
    QStringList lines{request.description};
    if (entry != entries.end())
        lines.append(tr("The prompt: %1").arg(entry->text));
    if (!request.draft.isEmpty())
        lines.append(tr("The draft in Cursor:"));
    return lines.join(u'\n');
}

QString MirrorRows::statusText(const Chat &chat)
{
    if (isWorking(chat.status) && !chat.activity.text.isEmpty())
        return chat.activity.text;
    switch (chat.status) {
    case AgentStatus::Idle:
        return tr("Idle");
    case AgentStatus::Thinking:
        return tr("Thinking");
    case AgentStatus::Generating:
        return tr("Working");
    case AgentStatus::RunningTool:
        return tr("Running a tool");
    case AgentStatus::WaitingApproval:
        return tr("Needs you");
    case AgentStatus::Failed:
        return tr("Error");
    case AgentStatus::Unknown:
        break;
    }
    if (chat.health.state == Health::State::Disconnected)
        return tr("Not connected");
    if (chat.health.state == Health::State::Unreadable)
        return tr("Cannot be read");
    return chat.can(Ability::Reveal) ? tr("Not on screen") : tr("Status unknown");
}

QString MirrorRows::backgroundText(const Chat &chat)
{
    QStringList parts;
    if (chat.background.subagents > 0)
        parts.append(tr("Subagents: %1").arg(chat.background.subagents));
    if (chat.background.tasks > 0)
        parts.append(tr("Background tasks: %1").arg(chat.background.tasks));
    if (chat.changedFiles.count > 0)
        parts.append(tr("Changed files: %1").arg(chat.changedFiles.count));
    return parts.join(QStringView(u" \u00B7 "));
}

} // namespace cr::desktop
