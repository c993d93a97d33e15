#pragma once

#include "libs/policy/Walk.h"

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

/// These add to what `effectOf` says.
void judgeSystem(const Call &call, Walk &walk);
void judgeTool(const Call &call, Walk &walk);
void judgeInterpreter(const Call &call, Walk &walk);
/// Any program may be a wrapper, so arguments that spell out a destructive command are asked about.
void judgeUnknownWrapper(const Call &call, Walk &walk);
void judgeMethod(const QString &method, Walk &walk);
Effect effectOf(const Call &call);

/// "the workspace", "a home folder" or "a whole drive" if losing `target` loses that. Otherwise empty.
QString vitalFolderIn(const Value &target, const Place &place);
void deletesTrees(const Values &targets, Walk &walk);
/// The reason to ask about a database query, if there is one.
QString dangerInQuery(const QString &query);

} // namespace cr::policy
