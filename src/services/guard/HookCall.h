#pragma once

#include "services/guard/PolicyFiles.h"

namespace cr {

/// What a hook call tells the running instance.
struct HookReport {
    QString chatId;
    QString project;
    QString status;  ///< Of a turn that has ended: completed, aborted or error.
    QString command; ///< One that the agent has reached. Cursor may still ask the user.
    QString reason;  ///< Why that is risky, if it is.
    bool isDenied = false;

    QJsonObject toJson() const;
    static HookReport fromJson(const QJsonObject &json);
};

struct HookAnswer {
    QByteArray reply; ///< JSON that fits the event, in ASCII.
    std::optional<HookReport> report;
};

struct SubmittedPrompt {
    QString text;
    QString mode;
    QStringList roots;
};

/// What the agent should know beside a prompt; empty for nothing.
using PromptHints = std::function<QString(const SubmittedPrompt &)>;

/// Answers one of Cursor's hook calls, whatever `input` holds. It denies what is blocked, and objects to
/// nothing else.
HookAnswer answerHook(const QByteArray &input, const PolicyFiles &files, const PromptHints &hints);

} // namespace cr
