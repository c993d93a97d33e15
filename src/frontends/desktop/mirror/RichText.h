#pragma once

#include "model/Element.h"

#include <QVariantList>

namespace cr::desktop {

/// An answer in the order that it is read: `{html, text, columns}` for prose or a table, and `{block}` for
/// code. Code inside a list or a quote stays in its prose, which cannot be cut there.
QVariantList proseParts(const AssistantMessage &message);

} // namespace cr::desktop
