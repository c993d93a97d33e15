#include "services/operators/questions/Decisions.h"

#include "base/Random.h"
#include "hub/Hub.h"

#include <algorithm>

namespace cr {

Decisions::Decisions(Hub &hub) : m_hub(hub)
{
    connect(&hub.roster, &Roster::merged, this, [this](const QString &provisionalId, const QString &chatId) {
        for (Open &open : m_open)
            open.chatId = m_hub.roster.resolve(open.chatId);
        publish(provisionalId);
        publish(chatId);
    });
}

Result<QString> Decisions::ask(const UserQuestion &question)
{
    constexpr int maxInAProject = 10;
    if (std::ranges::count(m_open, question.project.key, [](const Open &open) { return open.project.key; }) >=
        maxInAProject)
        return Error{code::tooManyQuestions,
                     "Ten questions from this project wait for the user already. Wait for their answers."};
    const Open open{question, randomToken(12)};
    m_open.append(open);
    publish(open.chatId);
    return open.id;
}

void Decisions::withdraw(const QString &id)
{
    if (const auto open = std::ranges::find(m_open, id, &Open::id); open != m_open.end())
        publish(m_open.takeAt(open - m_open.begin()).chatId);
}

void Decisions::answer(const Request &request, const Action &action, const QString &typed,
                       ActionCallback acted)
{
    if (action.takesText() && typed.trimmed().isEmpty()) {
        acted(Error{code::badRequest, "The answer is empty. Write something, then send it."});
        return;
    }
    // The inbox has just found it.
    const Open open = *std::ranges::find(m_open, request.key, &Open::id);
    withdraw(open.id);
    if (const Result<> taken = open.answered(action, typed))
        acted(EffectCheck([] { return true; }));
    else
        acted(taken.error());
}

void Decisions::publish(const QString &chatId)
{
    QList<Request> requests;
    for (const Open &open : std::as_const(m_open)) {
        if (open.chatId == chatId)
            requests.append({.chatId = chatId,
                             .key = open.id,
                             .kind = Request::Kind::Decision,
                             .description = open.text,
                             .actions = open.actions});
    }
    m_hub.inbox.post(this, chatId, requests);
}

} // namespace cr
