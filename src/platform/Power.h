#pragma once

#include <QString>

#include <functional>

namespace cr {

/// The operating system's power management.
class Power
{
public:
    virtual ~Power() = default;

    /// Calls back once. A computer that cannot tell is on mains.
    virtual void askIsOnMains(std::function<void(bool)> reply) = 0;

    /// Keeps the computer from sleeping, though not its screen from locking, until allowSleep().
    virtual void stayAwake(const QString &why) = 0;
    virtual void allowSleep() = 0;
    /// Whether the system turned down the last stayAwake().
    virtual bool wasRefused() const = 0;
};

} // namespace cr
