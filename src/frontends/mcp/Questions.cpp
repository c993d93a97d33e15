#include "frontends/mcp/Questions.h"

namespace cr::mcp {
namespace {

/// An agent that has not asked again by then has moved on, and would never hear the answer.
constexpr std::chrono::minutes keptWithoutCall{5};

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

void Questions::ask(Decisions::UserQuestion question, const ToolCall &call, const Resolve &resolve,
                    const Reply &reply)
{
    const Result<int> number = findOrOpen(std::move(question), resolve);
    if (!number) {
        reply(number.error());
        return;
    }
    const std::shared_ptr<Open> open = m_open[*number];
    open->call = call;
    open->reply = reply;
    open->timer.start(std::chrono::seconds(call.arguments["wait_seconds"].toInt(240)));
    if (open->result)
        conclude(*number, *open->result);
}

void Questions::cancel(const Project &project, const QJsonValue &callId)
{
    for (const int number : m_open.keys()) {
        const Open &open = *m_open[number];
        if (open.reply && open.projectKey == project.key && open.call.id == callId)
            timeOut(number);
    }
}

void Questions::forget(const Decisions::UserQuestion &question, const QJsonObject &result)
{
    m_open.removeIf([key = keyOf(question), &result](QMap<int, std::shared_ptr<Open>>::iterator entry) {
        const Open &open = *entry.value();
        return open.key == key && open.result && *open.result && **open.result == result;
    });
}

Result<int> Questions::findOrOpen(Decisions::UserQuestion question, const Resolve &resolve)
{
    const QString key = keyOf(question);
    for (const auto &[number, open] : m_open.asKeyValueRange()) {
        if (open->key == key && !open->isAwaited())
            return number;
    }
    const int number = ++m_lastNumber;
    question.answered = [this, number, resolve](const Action &action, const QString &typed) {
        resolve(action, typed, std::bind_front(&Questions::conclude, this, number));
        return Result<>();
    };
    const Result<QString> asked = m_decisions.ask(question);
    if (!asked)
        return asked.error();
    const auto added = std::make_shared<Open>();
    added->key = key;
    added->projectKey = question.project.key;
    added->decisionId = *asked;
    added->timer.setSingleShot(true);
    // Queued, since the call may delete the timer.
    QObject::connect(
        &added->timer, &QTimer::timeout, &m_decisions, [this, number] { timeOut(number); },
        Qt::QueuedConnection);
    m_open.insert(number, added);
    return number;
}

void Questions::conclude(int number, const Result<QJsonObject> &result)
{
    const std::shared_ptr<Open> open = m_open.value(number);
    if (open && open->isAwaited()) {
        m_open.remove(number);
        open->reply(result);
    } else if (open) {
        open->result = result;
    }
}

void Questions::timeOut(int number)
{
    const std::shared_ptr<Open> open = m_open.value(number);
    if (open && open->reply) {
        open->timer.start(keptWithoutCall);
        std::exchange(open->reply, {})(stillWaiting());
    } else if (open) {
        m_open.remove(number);
        m_decisions.withdraw(open->decisionId);
    }
}

} // namespace cr::mcp
