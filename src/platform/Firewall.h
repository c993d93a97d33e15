#pragma once

#include "base/Result.h"

/// Windows Defender Firewall's rule for a program. A change asks the user for an administrator's consent,
/// and blocks until that has been answered.
namespace cr::firewall {

/// False on systems whose firewalls we leave to their owners.
bool isSupported();

/// Lets other devices connect to `program` on private networks, in place of its other rules for those.
Result<> allow(const QString &program);

/// Undoes allow(). It asks for nothing if there is no such rule.
Result<> removeRule(const QString &program);

} // namespace cr::firewall
