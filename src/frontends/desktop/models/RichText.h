#pragma once

#include "model/Element.h"

#include <QVariantList>

namespace cr::desktop {

/// An answer in the order that it is read: `{html, text, columns}` for prose or a table, and `{block}` for
/// code. Code inside a list or a quote stays in its prose, which cannot be cut there.
QVariantList proseParts(const AssistantMessage &message);

/// Plain text with each character that could hide or reorder part of it spelled out, as in "⟨U+202E⟩".
QString withInvisiblesShown(const QString &text);

} // namespace cr::desktop
