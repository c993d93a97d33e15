#pragma once

#include <QString>

namespace cr {

/// Where a chat's agent works.
struct Folder {
    enum class Kind {
        Unknown,
        Local,
        Wsl,
        Remote, ///< Over SSH, or in a container.
    };

    Kind kind = Kind::Unknown;
    QString path;         ///< Absolute, with forward slashes, as its own system spells it.
    QString distribution; ///< For WSL.

    bool operator==(const Folder &) const = default;
};

} // namespace cr
