#pragma once

#include "frontends/mcp/Questions.h"
#include "frontends/mcp/ToolList.h"
#include "ports/BuiltInAgent.h"
#include "services/operators/Drive.h"

namespace cr::mcp {

/// Carries out tool calls. None of them reads or answers a request of the inbox.
class Tools
{
public:
    Tools(Drive &drive, BuiltInAgent &agent)
        : m_drive(drive), m_agent(agent), m_hub(drive.context.hub), m_questions(drive.decisions)
    {
    }

    /// `folder` is the project whose token the call bears.
    void run(const ToolCall &call, const QString &folder, const Reply &reply);
    /// Only a wait for the user can be cancelled.
    void cancel(const QJsonValue &callId, const QString &folder);

private:
    struct Caller {
        Project project;
        QString chatId; ///< A guess, and empty if Cursor shows no chat of the project.
        Director director;
    };

    Result<> spend(const QString &allowance, int eachMinute);
    Result<QJsonObject> speak(const QString &text, const Caller &caller);
    QJsonObject record(const ToolCall &call, const Caller &caller);
    Result<QJsonObject> notify(const QString &text, const Caller &caller);
    QJsonObject list(const Caller &caller) const;
    void search(const ToolCall &call, const QString &folder, const Reply &reply);
    void direct(const ToolCall &call, const Caller &caller, const Reply &reply);
    void askUser(const ToolCall &call, const Caller &caller, const Reply &reply);
    void setMode(const ToolCall &call, const Caller &caller, const Reply &reply);

    Drive &m_drive;
    BuiltInAgent &m_agent;
    Hub &m_hub;
    Questions m_questions;
    QHash<QString, std::pair<QDeadlineTimer, int>>
        m_spent; ///< When each allowance's minute ends, and its calls.
};

} // namespace cr::mcp
