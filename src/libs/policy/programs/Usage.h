#pragma once

#include "libs/policy/Walk.h"

#include <span>

// Tables of what tools do when they are given certain words.
namespace cr::policy {

/// A call, reduced to what the tables look at. All is in lower case.
struct ToolCall {
    QString program;
    /// `--name=value` is there as `--name` too.
    QStringList words;

    bool has(QStringView patterns) const;
};

/// The call itself, and the tool that it starts, as in `python manage.py` or `pnpm prisma`. None for a call
/// that only rehearses, or asks for help.
QList<ToolCall> toolCallsOf(const Call &call);

/// Each field is wildcard patterns with spaces between them. An empty one asks for nothing.
struct Usage {
    QStringView programs;
    /// One of `verbs` must be among the words, one of `details` too, and none of `exceptions`.
    QStringView verbs;
    QStringView details;
    QStringView exceptions;

    bool fits(const ToolCall &call) const;
};

struct UsageRule {
    QStringView reason;
    Usage usage;
    Level level = Level::Ask;
};

/// Of the rules that fit, the first of the strictest gives the reason.
void applyRules(std::span<const UsageRule> rules, const ToolCall &call, Walk &walk);

} // namespace cr::policy
