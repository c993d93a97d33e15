#pragma once

#include "base/Result.h"

#include <QStringList>

#include <functional>

namespace cr {

/// From least to most, as in policy::Preset.
inline QStringList presetNames()
{
    return {"readonly", "standard", "full"};
}

inline bool exceeds(const QString &one, const QString &other)
{
    return presetNames().indexOf(one) > presetNames().indexOf(other);
}

/// Keeps each chat's preset.
class Presets
{
public:
    /// Asked before a user changes a preset. It may refuse.
    using Rule = std::function<Result<>(const QString &chatId, const QString &preset)>;

    virtual ~Presets() = default;

    virtual QString presetOf(const QString &chatId) const = 0;
    /// Also for a chat that is not open, and whatever the rule says.
    virtual Result<> imposePreset(const QString &chatId, const QString &preset, const QString &actor) = 0;
    virtual void setPresetRule(Rule rule) = 0;
};

} // namespace cr
