#include "services/operators/questions/AgentQuestions.h"

#include "base/Clock.h"
#include "hub/Roster.h"
#include "storage/KeyValueStore.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace cr {
namespace {

/// An agent that has not called again by then has moved on.
constexpr std::chrono::seconds keptWithoutCall = std::chrono::minutes(5);
/// An answer that can go as a prompt is of use for longer.
constexpr std::chrono::seconds keptForPrompt = std::chrono::hours(24);
constexpr char storedAnswers[] = "late_answers";

QJsonObject stillWaiting()
{
    return {
        {"status", "waiting"},
        {"message",
         "The user has not answered yet, which is no yes. Call again with the same arguments to wait on."}};
}

QString keyOf(const Decisions::UserQuestion &question)
{
    QString key = question.project.key + u'\n' + question.text;
    for (const Action &action : question.actions)
        key += u'\n' + action.label;
    return key;
}

} // namespace

AgentQuestions::AgentQuestions(Decisions &decisions, const Roster &roster, CommandRunner &runner,
                               Database &database, QuestionTimes times)
    : m_decisions(decisions), m_roster(roster), m_runner(runner), m_database(database), m_times(times)
{
    for (const QJsonValue json : QJsonDocument::fromJson(recall(database, storedAnswers).toUtf8()).array()) {
        Open &open = add(++m_lastNumber);
        open.key = json["key"].toString();
        open.chatId = json["chatId"].toString();
        open.prompt = json["prompt"].toString();
        open.result = ops::Response(json["result"].toObject());
        open.expiry = fromIsoTime(json["expiry"].toString());
        open.timer.start(m_times.nextCallWithin);
    }
}

void AgentQuestions::ask(Decisions::UserQuestion question, const ops::Call &call, const Resolve &resolve,
                         const ops::Reply &reply, const AsPrompt &asPrompt)
{
    const Result<int> number = findOrOpen(std::move(question), resolve);
    if (!number) {
        reply(number.error());
        return;
    }
    const std::shared_ptr<Open> open = m_open[*number];
    open->requestId = call.requestId;
    open->connection = call.connection;
    open->reply = reply;
    open->asPrompt = asPrompt;
    open->expiry = systemTime().addSecs((asPrompt ? keptForPrompt : keptWithoutCall).count());
    const QJsonValue seconds = call.arguments["wait_seconds"];
    open->timer.start(seconds.isDouble() ? std::min<std::chrono::milliseconds>(
                                               std::chrono::seconds(seconds.toInt()), m_times.maxWait)
                                         : m_times.maxWait);
    if (open->result)
        conclude(*number, *open->result);
}

void AgentQuestions::cancel(const Project &project, const QJsonValue &callId)
{
    for (const int number : m_open.keys()) {
        const Open &open = *m_open[number];
        if (open.reply && open.projectKey == project.key && open.requestId == callId)
            timeOut(number);
    }
}

void AgentQuestions::forget(const Decisions::UserQuestion &question, const QJsonObject &result)
{
    m_open.removeIf([key = keyOf(question), &result](QMap<int, std::shared_ptr<Open>>::iterator entry) {
        const Open &open = *entry.value();
        return open.key == key && open.result && open.result->data == result;
    });
}

Result<int> AgentQuestions::findOrOpen(Decisions::UserQuestion question, const Resolve &resolve)
{
    const QString key = keyOf(question);
    for (const auto &[number, open] : m_open.asKeyValueRange()) {
        if (open->key == key && !open->isAwaited())
            return number;
    }
    const int number = ++m_lastNumber;
    question.answered = [this, number, resolve](const Action &action, const QString &typed) {
        resolve(action, typed, std::bind_front(&AgentQuestions::conclude, this, number));
        return Result<>();
    };
    const Result<QString> asked = m_decisions.ask(question);
    if (!asked)
        return asked.error();
    Open &open = add(number);
    open.key = key;
    open.projectKey = question.project.key;
    open.chatId = question.chatId;
    open.decisionId = *asked;
    return number;
}

AgentQuestions::Open &AgentQuestions::add(int number)
{
    const auto added = std::make_shared<Open>();
    added->timer.setSingleShot(true);
    // Queued, since the call may delete the timer.
    QObject::connect(
        &added->timer, &QTimer::timeout, &m_decisions, [this, number] { timeOut(number); },
        Qt::QueuedConnection);
    m_open.insert(number, added);
    return *added;
}

void AgentQuestions::remove(int number)
{
    if (!m_open.take(number)->prompt.isEmpty())
        storeAnswers();
}

void AgentQuestions::storeAnswers() const
{
    QJsonArray json;
    for (const std::shared_ptr<Open> &open : m_open) {
        if (open->result && !open->prompt.isEmpty())
            json.append(QJsonObject{{"key", open->key},
                                    {"chatId", m_roster.resolve(open->chatId)},
                                    {"prompt", open->prompt},
                                    {"result", open->result->data},
                                    {"expiry", toIsoTime(open->expiry)}});
    }
    remember(m_database, storedAnswers,
             QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact)));
}

void AgentQuestions::conclude(int number, const ops::Response &result)
{
    const std::shared_ptr<Open> open = m_open.value(number);
    if (open && open->isAwaited()) {
        remove(number);
        open->reply(result);
    } else if (open) {
        open->result = result;
        open->reply = {};
        open->prompt = open->asPrompt ? open->asPrompt(result.data) : QString();
        open->timer.start(m_times.nextCallWithin);
        storeAnswers();
    }
}

void AgentQuestions::timeOut(int number)
{
    const std::shared_ptr<Open> open = m_open.value(number);
    if (!open)
        return;
    open->timer.start(m_times.nextCallWithin);
    if (open->reply) {
        std::exchange(open->reply, {})(stillWaiting());
    } else if (sendAsPrompt(*open) || open->expiry < systemTime()) {
        remove(number);
        m_decisions.withdraw(open->decisionId);
    }
}

/// Not while the agent works, since it may yet call again.
bool AgentQuestions::sendAsPrompt(const Open &open)
{
    const Chat *chat = m_roster.chat(open.chatId);
    if (open.prompt.isEmpty() || !chat || isWorking(chat->status) ||
        chat->status == AgentStatus::WaitingApproval)
        return false;
    // The outbox shows the user a prompt that it cannot deliver.
    m_runner.prompt(Actor::desk("Your late answer"), chat->id, open.prompt, [](const Outcome &) {});
    return true;
}

} // namespace cr
