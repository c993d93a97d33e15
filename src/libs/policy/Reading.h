#pragma once

#include "libs/policy/Policy.h"
#include "libs/policy/Values.h"

namespace cr::policy {

struct Finding {
    Level level = Level::Allow;
    QString reason;
    QString part;
};

/// A simple command of the text itself, as opposed to one that a wrapper or a substitution runs.
struct Part {
    Values words;
    bool changesFolder = false;
    bool readsPipe = false;
    Link link = Link::Then;
    /// Where it runs, from the workspace. Empty for that itself.
    QString folder;
};

/// What one shell would make of a text. Of each kind of finding it keeps the first of the strictest.
struct Reading {
    Shell shell = Shell::Posix;
    Fit fit = Fit::Whole;
    Finding danger;
    /// Something could not be read or known.
    Finding doubt;
    Finding byPreset;
    bool namesUs = false;
    /// Its parts' words say all that it does: no assignment, file redirection, substitution or the like.
    bool isPlain = true;
    bool leavesWorkspace = false;
    QList<Part> parts;
};

/// One reading for each of the context's shells, the likeliest first: the first that fits the text best.
QList<Reading> readingsOf(const QString &command, const Context &context);
Verdict verdictOf(const QString &command, const QList<Reading> &readings, const Context &context);

} // namespace cr::policy
