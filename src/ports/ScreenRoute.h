#pragma once

#include "model/Check.h"
#include "model/Command.h"

#include <chrono>

namespace cr {

/// A role's tab, as the screen shows it.
struct SeenRole {
    QString title;
    bool isActive = false;
    bool isBusy = false;
};

struct ScreenJob {
    QString project; ///< Names the window.
    QString role;
    QString text; ///< One line. With none, the role is only switched to, and back.
    /// Called just before Enter. If it returns false, nothing is sent.
    std::function<bool()> begin;
};

struct ScreenReport {
    Outcome
        outcome; ///< After `notConfirmed` the text may have been sent; after any other failure it was not.
    QList<SeenRole> roles;
    std::chrono::milliseconds scanTime{0}; ///< Of the first look at the window.
};

/// A second way to a role's chat, for when the first fails: by reading the screen, with the real pointer and
/// keyboard.
class ScreenRoute
{
public:
    virtual ~ScreenRoute() = default;

    /// Whether the user has opted in.
    virtual bool isOn() const = 0;
    virtual Check check() const = 0;
    /// Calls back once, unless the program ends first.
    virtual void carryOut(ScreenJob job, std::function<void(const ScreenReport &)> done) = 0;
};

} // namespace cr
