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

} // namespace

void Questions::ask(Decisions::Question question, std::chrono::seconds wait, const Resolve &resolve,
                    const Reply &reply)
{
    QString key = question.project.key + u'\n' + question.text;
    for (const Action &action : std::as_const(question.actions))
        key += u'\n' + action.label;

    if (!m_open.contains(key)) {
        question.answered = [this, key, resolve](const Action &action, const QString &typed) {
            resolve(action, typed, std::bind_front(&Questions::conclude, this, key));
        };
        const Result<QString> asked = m_decisions.ask(question);
        if (!asked) {
            reply(asked.error());
            return;
        }
        const auto added = std::make_shared<Open>();
        added->decisionId = *asked;
        added->timer.setSingleShot(true);
        QObject::connect(
            &added->timer, &QTimer::timeout, &added->timer, [this, key] { timeOut(key); },
            Qt::QueuedConnection);
        m_open.insert(key, added);
    }
    const std::shared_ptr<Open> open = m_open[key];
    if (const Reply earlier = std::exchange(open->waiting, reply))
        earlier(stillWaiting());
    open->timer.start(wait);
    if (open->result)
        conclude(key, *open->result);
}

void Questions::conclude(const QString &key, const Result<QJsonObject> &result)
{
    const std::shared_ptr<Open> open = m_open.value(key);
    if (open && open->waiting) {
        m_open.remove(key);
        open->waiting(result);
    } else if (open) {
        open->result = result;
    }
}

void Questions::timeOut(const QString &key)
{
    const std::shared_ptr<Open> open = m_open.value(key);
    if (const Reply waiting = std::exchange(open->waiting, {})) {
        open->timer.start(keptWithoutCall);
        waiting(stillWaiting());
        return;
    }
    m_decisions.withdraw(open->decisionId);
    // Its timer is what calls us.
    QTimer::singleShot(0, &m_decisions, [kept = m_open.take(key)] {});
}

} // namespace cr::mcp
