#pragma once

#include "base/Result.h"
#include "libs/policy/Policy.h"
#include "model/Folder.h"
#include "model/Risk.h"
#include "ports/Presets.h"

#include <QJsonObject>

namespace cr {

Risk riskOf(const policy::Verdict &verdict);

/// The user's patterns and each chat's preset, as the app and the hook both read them from `DATA_DIR`.
class PolicyFiles
{
public:
    explicit PolicyFiles(const QString &dataDir);

    const QString &patternsPath() const { return m_patternsPath; }
    /// True if either file has changed since it was last read.
    bool reread();
    /// Each names its line or its file, and the fix.
    QStringList problems() const;

    /// One that cannot be read is readonly.
    QString presetOf(const QString &chatId) const;
    Result<> setPreset(const QString &chatId, const QString &preset);
    /// Adds why the chat is readonly, if the user has not chosen that.
    Risk explained(Risk risk, const QString &chatId) const;
    Risk riskOfReadOnlyEdit(const QString &chatId) const;

    /// A command is taken to start in the project's folder: no card and few hooks say where it does.
    policy::Context contextFor(const QString &chatId, const Folder &folder) const;

private:
    bool rereadPatterns();
    bool rereadPresets();
    /// Empty if the chat's preset is known.
    QString problemOfPreset(const QString &chatId) const;

    QString m_patternsPath;
    QString m_presetsPath;
    QString m_patternsText;
    policy::Patterns m_patterns;
    QJsonObject m_presets;
    QString m_patternsProblem;
    QString m_presetsProblem;
};

} // namespace cr
