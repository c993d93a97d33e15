#include "sources/agent/loop/Journal.h"

#include "base/Logging.h"
#include "base/Random.h"

namespace cr::agent {

Journal::Journal(RunFolder folder, std::function<void(const RunEvent &)> show, Worker &worker)
    : m_folder(std::move(folder)), m_show(std::move(show)), m_worker(worker)
{
    for (const RunEvent &event : m_folder.events()) {
        remember(event);
        if (event.type == run_event::approvalResolved && event.payload["isApproved"].toBool())
            m_inheritsUnprovenWork = true;
        if (event.type == run_event::finalResult && event.payload["status"] == "PASS")
            m_inheritsUnprovenWork = false;
    }
}

Result<> Journal::record(const RunEvent &event)
{
    remember(event);
    m_worker.tell(std::bind_front(m_show, event));
    return m_folder.append(event);
}

void Journal::notice(const QString &text)
{
    warnIfFailed(record({run_event::notice, {{"text", text}}}));
}

void Journal::showPhase(const QString &phase, const QString &words)
{
    m_worker.tell(
        std::bind_front(m_show, RunEvent{run_event::phaseStarted, {{"phase", phase}, {"text", words}}}));
}

QString Journal::newCallId(const QString &proposed)
{
    QString id = proposed.isEmpty() || m_callIds.contains(proposed) ? "call_" + randomToken(9) : proposed;
    m_callIds.insert(id);
    return id;
}

void Journal::remember(const RunEvent &event)
{
    const llm::Message message = llm::messageFrom(event.payload["message"]);
    m_conversation.add(message);
    for (const llm::ToolRequest &call : message.calls)
        m_callIds.insert(call.id);
}

} // namespace cr::agent
