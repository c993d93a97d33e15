#pragma once

#include "model/Check.h"

#include <QVariantMap>

namespace cr::desktop {

/// What a StepPanel shows: `{isDone, isBroken, reason, fix, remedy}`.
inline QVariantMap stepRow(const Check &check)
{
    return {{"isDone", check.state == Check::State::Works},
            {"isBroken", check.state == Check::State::Unavailable},
            {"reason", check.reason},
            {"fix", check.fix},
            {"remedy", check.remedy ? check.remedy->label : QString()}};
}

} // namespace cr::desktop
