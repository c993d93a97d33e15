#pragma once

#include "base/Result.h"

#include <QDateTime>
#include <QStringList>

namespace cr::cursor {

struct PlanDocument {
    struct Todo {
        QString text;
        QString status; ///< As written; Cursor uses pending, in_progress, completed and cancelled.
    };

    QString title;
    QString overview;
    QString markdown; ///< The body.
    QList<Todo> todos;
};

/// The plan that a card names: by its file name if the card shows one, else by its title. An agent controls
/// both, so only regular *.plan.md files directly inside `planFolders` are opened. Blocks on the disk.
///
/// Error codes: bad_plan_name, plan_not_found, ambiguous_plan, unreadable_file.
Result<PlanDocument> readPlan(const QStringList &planFolders, const QString &fileName, const QString &title);

/// The plan in `planFolders` that was changed last, if that was since `earliest`.
std::optional<PlanDocument> readLatestPlan(const QStringList &planFolders, const QDateTime &earliest);

} // namespace cr::cursor
