#pragma once

#include "libs/policy/programs/Usage.h"

// What we know of particular programs. Each `judge` that returns a bool tells whether the call was its own.
namespace cr::policy {

/// Hands a call to the rules for its program, and returns what it prints.
Stream judgeCall(const Values &words, const Stream &input, Walk &walk);
QString programName(const QString &word);
bool changesFolder(const QString &word, Shell shell);

/// Programs that run their arguments as a command.
bool judgeWrapper(const Call &call, Walk &walk);
/// Programs that run text as shell code.
bool judgeShell(const Call &call, Walk &walk);
bool judgeDeletion(const Call &call, Walk &walk);
bool judgeFind(const Call &call, Walk &walk);
bool judgeGit(const Call &call, Walk &walk);

/// These look at every call, also at one that runs another.
void followSecrets(const Call &call, Walk &walk);
void judgeLeaks(const Call &call, Walk &walk);
void judgeData(const ToolCall &tool, const Call &call, Walk &walk);
void judgeServers(const ToolCall &tool, Walk &walk);
void judgeSystemSettings(const ToolCall &tool, Walk &walk);

/// These add to what `effectOf` says.
void judgeSystem(const Call &call, Walk &walk);
void judgeInterpreter(const Call &call, Walk &walk);
/// Any program may be a wrapper, so arguments that spell out a destructive command are asked about.
void judgeUnknownWrapper(const Call &call, Walk &walk);
void judgeMethod(const QString &method, Walk &walk);
Effect effectOf(const Call &call);

/// Stands for what `pattern` matches in a folder: `*` for all of it, `?*` for a share that is unknown.
Value entriesOf(const Value &folder, const QString &pattern);
Values filesFoundBy(const Call &call);
/// The paths that a cmdlet is given, after its filters.
Values itemsNamedBy(const Values &arguments);
Values itemsListedBy(const Call &call);
/// One path that can stand for a whole list, as a loop's variable: a secret file, or the first if all are
/// disposable.
std::optional<QString> representativeOf(const Values &list, const Place &place);

/// "the workspace", "a home folder" or the like, if losing `target` loses that. Otherwise empty.
QString vitalFolderIn(const Value &target, const Place &place);
void deletes(const Values &targets, bool isRecursive, Walk &walk);
/// The reason to ask about a database query, if there is one.
QString dangerInQuery(const QString &query);

} // namespace cr::policy
