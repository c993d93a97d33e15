#pragma once

#include "services/patrol/Team.h"
#include "services/patrol/TeamPresets.h"

// The files that we write into a team's folder. None ever replaces one that is there.
namespace cr::patrol {

struct NewTask {
    QString recipient;
    QString text;
    QString priority; ///< P0 to P2; empty for P1.
    QString orderId;  ///< Optional. An order with the id of an earlier one writes nothing.
    QString about;    ///< Optional: the path of the file that it answers.
};

/// From the user. Gives its path from the root.
Result<QString> writeTask(Team &team, const NewTask &task);
Result<> writeReport(const Team &team, const TaskFile &task, const QString &text);

Result<> writeTeam(const Team &team, const TeamPreset &preset);

/// Keeps the highest id in mind, so that it is not given again once its files are gone.
void noteTaskIds(StoredTeamState &storedState, const TaskFiles &taskFiles, const QDate &today);

} // namespace cr::patrol
