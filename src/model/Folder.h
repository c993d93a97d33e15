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

inline QString nameOf(const Folder &folder)
{
    return folder.path.section(u'/', -1, -1, QString::SectionSkipEmpty);
}

/// Names a project for good: two can have one name. Empty if its folder is not known, or is on an unnamed
/// machine.
inline QString projectKeyOf(const Folder &folder)
{
    if (folder.kind == Folder::Kind::Wsl)
        return "//wsl$/" + folder.distribution + folder.path;
    return folder.kind == Folder::Kind::Local ? folder.path : QString();
}

} // namespace cr
