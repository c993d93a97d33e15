#include "frontends/telegram/out/CardContent.h"

#include "frontends/telegram/text/Render.h"
#include "frontends/telegram/text/Split.h"
#include "services/alerts/Alerts.h"

#include <QJsonArray>

#include <algorithm>

namespace cr::telegram {
namespace {

Content questionContent(const Request &request, const Questionnaire &questionnaire)
{
    Content content{render(questionnaire)};
    QList<Action> ends = request.actions;
    for (const Question &question : questionnaire.questions) {
        const QString number = questionnaire.questions.size() > 1 ? question.number + u' ' : QString();
        for (const QuestionOption &option : question.options) {
            const auto action = std::ranges::find(ends, option.role, &Action::role);
            if (action == ends.end())
                continue;
            const QString label = (option.isSelected ? QString("✅ ") : QString()) + number +
                                  QStringList{option.letter, option.label}.join(u' ');
            content.keyboard.append(
                {{label, option.isFreeform ? Verb::TypeAnswer : Verb::Press, action->handle}});
            ends.erase(action);
        }
    }
    if (questionnaire.continueIsDisabled)
        ends.removeIf([](const Action &action) { return action.type == Action::Type::Approve; });
    content.keyboard += keyboardFor(ends);
    return content;
}

Text waitingPrompt(const Request &request, const Hub &hub)
{
    constexpr qsizetype maxQuoteLength = 1'000;
    const QList<OutboxEntry> entries = hub.outbox.entries();
    const auto entry = std::ranges::find(entries, request.key, &OutboxEntry::commandId);
    return entry == entries.end() ? Text()
                                  : "The prompt:\n" + Text::quote(cutTo(entry->text, maxQuoteLength));
}

} // namespace

Content contentOf(const Request &request, const Hub &hub)
{
    const Chat *chat = hub.roster.chat(request.chatId);
    if (request.kind == Request::Kind::Question && chat && chat->questionnaire)
        return questionContent(request, *chat->questionnaire);

    Content content{render(request), keyboardFor(request.actions)};
    for (const Action &action : request.actions) {
        if (!action.rules.isEmpty())
            content.text +=
                "\n“" + Text(action.label) + "” would allow:\n" + Text::pre(action.rules.join(u'\n'));
    }
    if (request.kind == Request::Kind::Prompt)
        content.text = joined({content.text, waitingPrompt(request, hub)}, "\n");
    if (request.kind == Request::Kind::Attention && chat && !chat->revealHandle.isEmpty())
        content.keyboard.append({{"Show in Cursor", Verb::Press, chat->revealHandle}});
    // Leaves room for a heading, which may be what tips it over.
    if (request.isApproval() && toMessages(QString(200, u'.') + content.text).size() > 1)
        content.text += "\n" + Text::italic("This ends a long request from " + Text(nameOfChat(chat)) +
                                            ". Read all of it first.");
    return content;
}

QJsonObject toNote(const Request &request)
{
    return {{"id", request.id},
            {"kind", static_cast<int>(request.kind)},
            {"description", request.description},
            {"command",
             request.isApproval() || request.kind == Request::Kind::Attention ? request.command : QString()},
            {"approving", QJsonArray::fromStringList(approvingHandles(request))}};
}

Request fromNote(const QJsonObject &note)
{
    Request request{.id = note["id"].toString(),
                    .kind = static_cast<Request::Kind>(note["kind"].toInt()),
                    .description = note["description"].toString(),
                    .command = note["command"].toString()};
    for (const QJsonValue handle : note["approving"].toArray())
        request.actions.append({.type = Action::Type::Approve, .handle = handle.toString()});
    return request;
}

QStringList approvingHandles(const Request &request)
{
    QStringList handles;
    for (const Action &action : request.actions) {
        if (action.type == Action::Type::Approve || action.type == Action::Type::Always)
            handles.append(action.handle);
    }
    return handles;
}

} // namespace cr::telegram
