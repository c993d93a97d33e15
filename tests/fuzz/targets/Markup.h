#pragma once

#include <QRegularExpression>

#include <optional>

namespace cr::fuzz {

/// The text of `html`, if its tags are balanced, each opening one matches `opening` (whose first group is
/// the name), and it has no entity but the four that we write.
std::optional<QString> textOfMarkup(const QString &html, const QRegularExpression &opening);

} // namespace cr::fuzz
