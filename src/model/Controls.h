#pragma once

#include "model/Request.h"

#include <algorithm>
#include <optional>

// What a chat offers around its transcript.
namespace cr {

/// A prompt in the agent's own queue.
struct QueueItem {
    QString id;
    QString text;
    QList<Action> actions;

    bool operator==(const QueueItem &) const = default;
};

struct Choice {
    QString id;
    QString label;

    bool operator==(const Choice &) const = default;
};

struct Toggle {
    QString label;
    bool isOn = false;

    bool operator==(const Toggle &) const = default;
};

/// The mode or the model. What its menu holds is known once that has been opened.
struct Picker {
    Choice current;
    QList<Choice> available;
    QList<Toggle> toggles;

    /// For showing. Cursor's closed mode picker gives only an id.
    QString currentLabel() const
    {
        const auto listed = std::ranges::find(available, current.id, &Choice::id);
        const QString &label =
            current.label.isEmpty() && listed != available.end() ? listed->label : current.label;
        return label.isEmpty() ? current.id.left(1).toUpper() + current.id.mid(1) : label;
    }

    bool operator==(const Picker &) const = default;
};

struct QuestionOption {
    QString letter;
    QString label;
    bool isFreeform = false;
    bool isSelected = false;
    QString typed;
    QString role; ///< Of its action.

    bool operator==(const QuestionOption &) const = default;
};

struct Question {
    QString number;
    QString text;
    bool isActive = false;
    bool allowsMultiple = false;
    QList<QuestionOption> options;

    bool operator==(const Question &) const = default;
};

struct Questionnaire {
    QList<Question> questions;
    QString totalLabel;
    bool continueIsDisabled = false;
    QList<Action> actions;

    bool operator==(const Questionnaire &) const = default;
};

struct Job {
    QString title;
    bool isShell = false;
    QList<Action> actions;

    bool operator==(const Job &) const = default;
};

struct BackgroundWork {
    int subagents = 0;
    int tasks = 0;
    QList<Job> jobs; ///< Empty while their list is folded.

    bool operator==(const BackgroundWork &) const = default;
};

struct ChangedFiles {
    int count = 0;
    QList<Action> actions;

    bool operator==(const ChangedFiles &) const = default;
};

} // namespace cr
