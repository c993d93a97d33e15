#pragma once

#include "model/Request.h"

#include <memory>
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

    bool operator==(const HumanMessage &) const = default;
};

struct CodeBlock {
    QString code;
    QString language;
    QString filename;

    bool operator==(const CodeBlock &) const = default;
};

struct AssistantMessage {
    QString html; ///< Sanitised. Its plain text is proseText(html).
    QList<CodeBlock> codeBlocks;

    bool operator==(const AssistantMessage &) const = default;
};

struct ToolCall {
    QString toolCallId;
    bool loading = false;
    QString action;
    QString details;
    QString summary;

    bool operator==(const ToolCall &) const = default;
};

/// A shell command that waits for an answer.
struct RunCommand {
    QString toolCallId;
    QString description;
    QString candidates;
    QString command;
    QList<Action> actions;

    bool operator==(const RunCommand &) const = default;
};

struct Element {
    QString id;
    std::variant<HumanMessage, AssistantMessage, ToolCall, RunCommand> content;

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
