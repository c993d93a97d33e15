#pragma once

#include "base/Result.h"

#include <QStringList>

namespace cr {

/// A named way to start a program: in the system's menu of applications, or at log-in.
struct Shortcut {
    enum class Place { Menu, LogIn };

    Place place = Place::Menu;
    QString name; ///< Also its identity.
    QString program;
    QStringList arguments;
    QString iconName; ///< From the icon theme. Windows takes the program's own.

    bool exists() const;
    /// Whether the one that exists has these ASCII letters in it.
    bool mentions(const QByteArray &text) const;
    Result<> write() const;
    Result<> remove() const;
};

} // namespace cr
