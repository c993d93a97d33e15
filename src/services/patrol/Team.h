#pragma once

#include "hub/Hub.h"
#include "model/Verification.h"
#include "ports/ScreenRoute.h"
#include "services/patrol/StoredTeamState.h"
#include "services/patrol/TaskFiles.h"
#include "settings/Settings.h"

#include <QDeadlineTimer>

namespace cr::patrol {

/// What patrol is given. All of it outlives patrol.
struct Context {
    Hub &hub;
    Database &database;
    const Settings &settings;
    ScreenRoute &screen;
    Clock clock = systemTime;
    std::function<std::optional<Verification>(const QString &chatId)> latestVerification;
};

/// The names of the stored counters.
namespace counter {
inline constexpr char files[] = "files";
inline constexpr char nudges[] = "nudges";
inline constexpr char reminders[] = "reminders";
inline constexpr char failures[] = "failures";
} // namespace counter

/// Why a role's nudge has not gone yet.
struct Wait {
    QString reason;
    bool isFailure = false;
    int tries = 0;
    QDeadlineTimer retry{0};
};

struct Step {
    QDateTime at;
    QString stage;
    QString detail;
};

/// What the parts that serve one team share.
struct Team {
    const Context &context;
    StoredTeamState storedState;
    TaskFiles taskFiles;
    QHash<QString, Wait> waits;         ///< By role.
    QHash<QString, QDateTime> activeAt; ///< By role: its agent's last sign of life.
    QDateTime watchedSince;
    QList<Step> trace; ///< Newest first.
    std::optional<ScreenReport> lastScreenReport;
    bool isDegraded = false; ///< The latest try went by OCR.
    bool isOccupied = false; ///< One thing at a time moves its window.

    QDateTime now() const { return context.clock(); }
    /// Null unless it is open and answers.
    const Window *window() const;
    /// Those of its window, or without one, those that work in its folder and are in reach.
    QList<Chat> chats() const;
    bool isInReach() const { return window() || !chats().isEmpty(); }
    /// Just after the start, a project that is missing may only be yet to be found.
    bool isLookingForCursor() const { return !isInReach() && std::abs(watchedSince.secsTo(now())) < 5; }
    /// As an agent would write it, from the project's folder.
    QString pathOf(const QString &pathFromRoot) const
    {
        return context.settings.patrolRoot + u'/' + pathFromRoot;
    }
    QList<QDateTime> nudgesThisHour() const;
    bool hasReachedCap() const { return nudgesThisHour().size() >= context.settings.patrolNudgesPerHour; }
    /// Since the later of the entry's last change and the role's last sign of life.
    bool isQuietForLong(const Entry &entry, const QString &role) const;

    void note(const QString &stage, const QString &detail);
    Result<> save() const { return storedState.save(context.database); }
    /// Calls back once, and never before it returns, unless `owner` has gone.
    void submit(Command command, QObject *owner, const std::function<void(const Outcome &)> &done) const;
};

/// A project that Cursor has open, or has a recent chat in.
struct OpenProject {
    QString folder; ///< Its key. Empty if it has none.
    QString project;
    QString windowId;
    QString chatId; ///< If it has no window.
};

/// Those of the windows first. A folder may come more than once.
QList<OpenProject> openProjectsIn(const Roster &roster);

/// An id for a command of patrol's.
QString newCommandId();

} // namespace cr::patrol
