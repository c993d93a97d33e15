#pragma once

#include <QString>

namespace cr::dictation {

/// The mode that suits a prompt, by whole words of its prose: plan, debug, agent or ask. Empty if none stands
/// out.
QString modeFor(const QString &prompt);

} // namespace cr::dictation
