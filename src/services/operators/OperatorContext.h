#pragma once

#include "hub/Hub.h"
#include "ports/Presets.h"
#include "services/operators/Errands.h"
#include "services/operators/Memory.h"
#include "services/operators/Registry.h"
#include "services/operators/Summaries.h"
#include "services/operators/questions/Decisions.h"
#include "settings/Settings.h"

namespace cr {

/// What the parts that direct operators share. All of it outlives them.
struct OperatorContext {
    Hub &hub;
    const Settings &settings;
    Presets &presets;
    Registry &registry;
    Errands &errands;
    Decisions &decisions;
    Memory &memory;
    Summaries &summaries;
    /// Tells the user of a step that failed after its order had been answered.
    std::function<void(const Operator &, const QString &words)> reportTrouble;

    /// The least of its ancestors' presets.
    QString ceilingOf(const Operator &one) const
    {
        QString ceiling = presetNames().last();
        for (const Operator &ancestor : registry.ancestorsOf(one)) {
            if (const QString preset = presets.presetOf(ancestor.chatId); exceeds(ceiling, preset))
                ceiling = preset;
        }
        return ceiling;
    }
};

} // namespace cr
