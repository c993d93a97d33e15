#pragma once

#include "libs/edit/Document.h"
#include "libs/process/Backend.h"
#include "libs/toolschema/ToolParameters.h"
#include "ports/BuiltInAgent.h"
#include "settings/Settings.h"

// What the model can call. A call is first prepared, which changes nothing, so that the user is asked about
// exactly what will then be done. Both block.
namespace cr::agent {

/// The types of acceptance check.
namespace proof {
inline constexpr char answer[] = "read_only_answer";
inline constexpr char diff[] = "diff_present";
inline constexpr char shell[] = "shell_exit_zero";
inline constexpr char python[] = "python_exit_zero";
inline constexpr char tables[] = "duckdb_checks_pass";
inline constexpr char artifact[] = "artifact_exists";
} // namespace proof

inline constexpr char toolFailed[] = "tool_failed";

/// What the tools work with. It outlives their steps.
struct ToolContext {
    QString root;
    const Settings &settings;
    const process::Backend &backend;
    const std::atomic_bool &isStopped;
    std::function<Result<QList<IndexHit>>(const QString &query, int limit)> searchIndex;
    std::function<QString()> readDiff;
    QString checkCommand; ///< The project's, if it has one. It fails at any step, and not only at its last.

    process::Allowance allowance() const { return {settings.commandTimeout, isStopped}; }
};

/// Only a Write or a Shell call needs approval.
enum class ToolLevel { Read, Check, Write, Shell };

/// Whether one command or check has passed.
struct Finding {
    QString topic;   ///< A failure stands until something with the same topic passes.
    QString version; ///< Where that may be a rewritten one, this tells them apart.
    QString failure; ///< Empty if it passed.
};

struct ToolOutput {
    QString text;
    QList<Finding> findings;
    QStringList files;    ///< To keep as artifacts, by absolute path.
    bool isPaged = false; ///< It is within the limit for each file that it shows.

    bool hasFailed() const;
};

struct Step {
    QString action;
    QString subject;
    std::function<Result<ToolOutput>()> perform;
    QString command;         ///< If set, the user must approve it.
    QList<edit::Edit> edits; ///< The same.
    QString proves;          ///< The type of check that a success meets.

    QString diff() const;
};

struct Tool {
    QString name;
    ToolLevel level = ToolLevel::Read;
    QString description;
    Parameters parameters;
    /// The arguments fit the parameters.
    Result<Step> (*prepare)(const QJsonObject &arguments, const ToolContext &toolContext);
};

QList<Tool> readTools();
QList<Tool> editTools();
QList<Tool> commandTools();
QList<Tool> tableTools();

/// For the model.
QJsonArray describeTools();
/// Null if there is none.
const Tool *toolNamed(const QString &name);
Result<Step> prepareCall(const QString &name, const QString &arguments, const ToolContext &toolContext);

Parameter pathParameter(const QString &name, bool isRequired = true, int maxItems = 0);
Parameter textParameter(const QString &name, const QString &description, bool isRequired = true);
Parameter countParameter(const QString &name, int usual, int maximum);
Parameter flagParameter(const QString &name);

/// The folder that `cwd` names, or the project's.
Result<confinement::InsidePath> workingFolder(const QJsonObject &arguments, const ToolContext &toolContext);
/// The shell command that does what we will: `words` in `folder`, with `input`. For the user and the policy.
QString spelledAsCommand(const QStringList &words, const QString &folder, const QString &input,
                         const ToolContext &toolContext);
ToolOutput outputOf(const process::Ending &ending, const QString &topic, const QString &version = {});

/// Both are optional. Neither is taken from inside the project unless a setting says so.
Result<QString> findPython(const Settings &settings, const QString &root);
Result<QString> findDuckDb(const Settings &settings, const QString &root);

} // namespace cr::agent
