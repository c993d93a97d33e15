#pragma once

#include "base/Result.h"

namespace cr {

struct Chat;
class Roster;

struct Project {
    QString key; ///< Its folder, or where that is unknown, its name.
    QString name;
};

Project projectOf(const Chat &chat);
/// The project in `folder`, a canonical path, under the key that it has if Cursor has it open.
Project projectIn(const QString &folder, const Roster &roster);

/// The chat that a call from this project most likely comes from, which Cursor does not say: the only one at
/// work, else the one on screen. Empty if the project has none.
QString likelyChatIn(const Project &project, const Roster &roster);

} // namespace cr
