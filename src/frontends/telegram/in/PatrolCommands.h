#pragma once

#include "frontends/telegram/in/Handler.h"

namespace cr::telegram {

/// /patrol and /tasks.
class PatrolCommands : private Handler
{
public:
    explicit PatrolCommands(const Handler &base) : Handler(base) {}

    /// With "on" or "off", and perhaps a project; with neither, says how things stand.
    void patrol(const Update &update);
    void tasks(const Update &update);

private:
    Result<QJsonObject> teamFor(const Update &update, const QString &project) const;
};

} // namespace cr::telegram
