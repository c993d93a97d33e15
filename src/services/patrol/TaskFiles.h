#pragma once

#include "base/Result.h"
#include "services/patrol/ReportText.h"

#include <QDateTime>
#include <QMap>
#include <QStringList>

// What a team's folder holds. Agents write it, so none of it is trusted.
namespace cr::patrol {

/// The role that stands for the user.
inline constexpr char admin[] = "ADMIN";

/// One Markdown file.
struct TaskFile {
    enum class Kind { Task, Report, Issue, Archived };

    Kind kind = Kind::Task;
    Kind writtenAs = Kind::Task; ///< The same, but for an archived file: Task or Report.
    QString path;                ///< From the root: "tasks/TASK-20260101-001-PM-to-DEV.md".

    // From its name, in capitals; empty where that does not say.
    QString id;
    QString sender;
    QString recipient;

    // From its text.
    Progress progress = Progress::Unclear;
    QString status; ///< In its own words, in lower case.
    QString priority;
    QString title;
    QString excerpt;
    bool isCutShort = false; ///< Empty, or its front matter does not end.
    QString problem;         ///< Why its text is missing, or some of its letters are.

    qint64 size = 0;
    QDateTime modified;
    int timesUnchanged = 0;

    /// Whether its writer seems to have finished.
    bool isSettled() const;
    bool isForAdmin() const;
    bool isReport() const { return writtenAs == Kind::Report; }
    QString name() const { return path.section(u'/', -1); }
    /// Its key in the stored state, which it keeps in the archive. A report that is rewritten with another
    /// status is news again.
    QString key() const;
    /// The key of its card in the inbox. A report that goes on to ask something else gets a new card.
    QString noticeKey() const;
};

struct TeamFile {
    struct Role {
        QString code;
        QString label;
    };

    QString name;
    QList<Role> roles;
    QString leader;
    QString problem;
};

struct TaskFiles {
    QString problem; ///< Why the root could not be read. All else is then empty.
    QList<TaskFile> all;
    QStringList missingFolders;
    QStringList roleFiles; ///< From the root.
    std::optional<TeamFile> teamFile;
    bool isCut = false; ///< A folder has more files than are read.

    /// Empty if it has none.
    QString roleFileOf(const QString &role) const;
};

/// Fails if it does not exist, or is a link that leads out of the project.
Result<QString> rootIn(const QString &projectFolder, const QString &root);

/// Opens only the files that have changed since `before`.
TaskFiles readTaskFiles(const QString &projectFolder, const QString &root, const TaskFiles &before);

struct TaskFileText {
    QString text;    ///< What could be read.
    QString problem; ///< Why the rest could not.
};

/// Its start, if it is long.
TaskFileText textOfTaskFile(const QString &path, qint64 maxBytes);
/// The front matter's fields, by names in lower case, and the text after it.
std::pair<QMap<QString, QString>, QString> splitFrontMatter(const QString &text);

} // namespace cr::patrol
