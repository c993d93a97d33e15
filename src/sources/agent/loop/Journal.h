#pragma once

#include "base/Worker.h"
#include "sources/agent/RunFolder.h"
#include "sources/agent/loop/Conversation.h"

#include <QSet>

namespace cr::agent {

/// Where a task's events go: to the run's folder, the chat and the model's memory. For the task's own thread.
class Journal
{
public:
    /// Takes up the run's earlier events. `show` is called on the event loop.
    Journal(RunFolder folder, std::function<void(const RunEvent &)> show, Worker &worker);

    const RunFolder &folder() const { return m_folder; }
    Conversation &conversation() { return m_conversation; }
    /// Whether an earlier task did something that no PASS has followed.
    bool inheritsUnprovenWork() const { return m_inheritsUnprovenWork; }

    Result<> record(const RunEvent &event);
    void notice(const QString &text);
    /// Not kept.
    void showPhase(const QString &phase, const QString &words);
    /// `proposed`, unless it is empty or has been used.
    QString newCallId(const QString &proposed);

private:
    void remember(const RunEvent &event);

    RunFolder m_folder;
    std::function<void(const RunEvent &)> m_show;
    Worker &m_worker;
    Conversation m_conversation;
    QSet<QString> m_callIds;
    bool m_inheritsUnprovenWork = false;
};

} // namespace cr::agent
