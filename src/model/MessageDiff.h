#pragma once

#include "model/Element.h"

#include <optional>
#include <vector>

namespace cr {

struct RemoveMessage {
    QString id;
};

/// Adds, replaces or moves an element.
struct PutMessage {
    QString afterId; ///< Empty for the first place.
    ElementPtr element;
    qsizetype position = 0;
};

/// Edits an assistant message's HTML, or one of its code blocks.
struct SpliceMessage {
    QString id;
    std::optional<qsizetype> codeBlock;
    qsizetype at = 0;
    qsizetype count = 0;
    QString text;
};

using MessageOp = std::variant<RemoveMessage, PutMessage, SpliceMessage>;
using MessageOps = std::vector<MessageOp>;

/// The steps that turn `before` into `after`. Streamed text comes out as a splice of only the new part.
MessageOps diffMessages(const Messages &before, const Messages &after);

} // namespace cr
