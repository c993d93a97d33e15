#pragma once

#include "libs/policy/Policy.h"

// Auto-approval. A rule is the exact words of one simple command, after a `cd` to its folder if that is not
// the workspace. It is spelled in one standard way: fit to be shown, compared as text, and itself a command.
namespace cr::policy {

/// The rules that "allow this from now on" adds. None if the command may never be approved unseen: it is
/// above Log, is not understood, names us, runs outside the workspace, or does more than its words say.
QStringList rulesFor(const QString &command, const Context &context);

/// Whether the command has rules, and each of its parts has one among `rules`.
bool isAllowed(const QString &command, const QStringList &rules, const Context &context);

} // namespace cr::policy
