#pragma once

#include "libs/policy/Level.h"
#include "libs/policy/Patterns.h"

#include <QStringList>

// What a command would do, from its text alone. Nothing here touches the file system or keeps state.
namespace cr::policy {

enum class Shell { Posix, PowerShell, Cmd };
enum class Preset { ReadOnly, Standard, Full };

struct Context {
    /// The shells that might run the command, likeliest first; none means all. The strictest reading wins,
    /// but text that is plainly written for one of them is not asked about merely because another would
    /// reject it, and what that other one makes of it is at most asked about.
    QList<Shell> shells;
    /// In POSIX or Windows spelling. Empty if unknown.
    QString workspace;
    QString workingFolder;
    QString home;
    /// Our programs' names, our data folder and Cursor's debugging port.
    QStringList ownNames;
    Patterns patterns;
    Preset preset = Preset::Standard;
};

struct Verdict {
    Level level = Level::Allow;
    /// One short sentence. Empty for Allow.
    QString reason;
    /// The exact piece of the text that causes it. Empty for Allow.
    QString part;
    /// Parsed whole, and every program that it starts is named in it.
    bool isUnderstood = true;
    bool namesUs = false;
    /// The resolved words of each simple command, in the likeliest reading.
    QList<QStringList> parts;
};

Verdict judgeCommand(const QString &command, const Context &context);

/// Judges the code in a prompt, and requests that are plainly destructive. Never above Ask, and the preset
/// plays no part.
Verdict judgePrompt(const QString &prompt, const Context &context);

} // namespace cr::policy
