#pragma once

#include "model/Request.h"

#include <memory>
#include <optional>
#include <variant>

namespace cr {

struct Mention {
    QString name;
    QString type;

    bool operator==(const Mention &) const = default;
};

struct HumanMessage {
    QString text;
    QList<Mention> mentions;
    int images = 0;

    bool operator==(const HumanMessage &) const = default;
};

struct DiffLine {
    QString kind; ///< add, rem, ctx, meta or hunk.
    QString text;

    bool operator==(const DiffLine &) const = default;
};

struct CodeBlock {
    QString code;
    QString language;
    QString filename;
    QList<DiffLine> diffLines; ///< Empty unless it is a diff.

    bool operator==(const CodeBlock &) const = default;
};

struct AssistantMessage {
    QString html; ///< Sanitised. Its plain text is proseText(html).
    QList<CodeBlock> codeBlocks;

    bool operator==(const AssistantMessage &) const = default;
};

struct ToolCall {
    enum class Outcome { Unknown, Ran, Failed, Skipped };

    QString toolCallId;
    bool loading = false;
    QString action;
    QString details;
    QString summary;
    QString filename;
    std::optional<int> additions;
    std::optional<int> deletions;
    std::optional<CodeBlock> diff;
    Outcome outcome = Outcome::Unknown;

    bool operator==(const ToolCall &) const = default;
};

/// A shell command that waits for an answer.
struct RunCommand {
    QString toolCallId;
    QString description;
    QString candidates;
    QString command;

    bool operator==(const RunCommand &) const = default;
};

/// A folded step, such as "Thought" "for 4s".
struct Thought {
    QString action;
    QString details;

    bool operator==(const Thought &) const = default;
};

struct Todo {
    QString text;
    QString status; ///< pending, in_progress, completed or cancelled.

    bool operator==(const Todo &) const = default;
};

/// A plan's card, a started plan, or a to-do list.
struct Plan {
    QString label;
    QString title;
    QString description;
    QString model;
    QList<Todo> todos;
    int todosCompleted = 0;
    int todosTotal = 0;

    bool operator==(const Plan &) const = default;
};

struct Loading {
    bool operator==(const Loading &) const = default;
};

struct Element {
    /// How far it can be trusted.
    enum class Origin { Screen, Guess, Database };

    QString id;
    std::variant<HumanMessage, AssistantMessage, ToolCall, RunCommand, Thought, Plan, Loading> content;
    QList<Action> actions;
    Origin origin = Origin::Screen;

    template <typename Content>
    const Content *as() const
    {
        return std::get_if<Content>(&content);
    }

    bool operator==(const Element &) const = default;
};

/// Elements never change in place, so the same pointer means the same content.
using ElementPtr = std::shared_ptr<const Element>;
using Messages = QList<ElementPtr>;

} // namespace cr
