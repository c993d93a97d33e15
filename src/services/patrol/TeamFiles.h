#pragma once

#include "services/patrol/Team.h"
#include "services/patrol/TeamPresets.h"

// The files that we write into a team's folder. None ever replaces one that is there.
namespace cr::patrol {

struct NewTask {
    QString recipient;
    QString text;
    QString priority; ///< P0 to P2; empty for P1.
    QString about;    ///< Optional: the path of the file that it answers.
};

// These write on another thread, and call back unless `context` has gone. The first two give the file's path
// from the root.
void writeTask(Team &team, const NewTask &task, QObject *context, const Done &done);
void writeReport(const Team &team, const TaskFile &task, const QString &text, QObject *context,
                 const Done &done);
void writeTeam(const Team &team, const TeamPreset &preset, QObject *context, const Done &done);

/// Keeps the highest id in mind, so that it is not given again once its files are gone.
void noteTaskIds(StoredTeamState &storedState, const TaskFiles &taskFiles, const QDate &today);

} // namespace cr::patrol
