#pragma once

#include <QString>

namespace cr {

/// What a command would do, as far as its text tells.
struct Risk {
    enum class Level { Allow, Log, Ask, Block };

    Level level = Level::Allow;
    QString reason; ///< One sentence. Empty for Allow.
    QString part;   ///< The piece of the text that causes it.

    bool operator==(const Risk &) const = default;
};

} // namespace cr
