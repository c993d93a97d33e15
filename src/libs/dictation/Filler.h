#pragma once

#include <QString>

namespace cr::dictation {

/// Drops only what can mean nothing where it stands. Takes prose whose literals are masked.
QString withoutFiller(const QString &prose);

} // namespace cr::dictation
