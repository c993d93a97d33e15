#pragma once

#include "frontends/telegram/in/Replies.h"
#include "frontends/telegram/in/Targets.h"

namespace cr::telegram {

/// /patrol and /tasks.
class PatrolCommands
{
public:
    PatrolCommands(const Context &context, Replies &replies, Targets &targets)
        : m_context(context), m_replies(replies), m_targets(targets)
    {
    }

    /// With "on" or "off", and perhaps a project; with neither, says how things stand.
    void patrol(const Update &update);
    void tasks(const Update &update);

private:
    Result<QJsonObject> teamFor(const Update &update, const QString &project) const;

    const Context &m_context;
    Replies &m_replies;
    Targets &m_targets;
};

} // namespace cr::telegram
