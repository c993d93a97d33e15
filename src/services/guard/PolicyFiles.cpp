#include "services/guard/PolicyFiles.h"

#include "base/TextFile.h"
#include "model/Command.h"
#include "services/guard/JsonFile.h"

#include <QDir>
#include <QOperatingSystemVersion>

namespace cr {
namespace {
constexpr char usualPreset[] = "standard";
}

Risk riskOf(const policy::Verdict &verdict)
{
    static_assert(static_cast<int>(policy::Level::Block) == static_cast<int>(Risk::Level::Block));
    return {static_cast<Risk::Level>(verdict.level), verdict.reason, verdict.part};
}

PolicyFiles::PolicyFiles(const QString &dataDir)
    : m_patternsPath(dataDir + "/policy.txt"), m_presetsPath(dataDir + "/presets.json")
{
    reread();
}

bool PolicyFiles::reread()
{
    const bool havePatternsChanged = rereadPatterns();
    return rereadPresets() || havePatternsChanged;
}

bool PolicyFiles::rereadPresets()
{
    const Result<QJsonObject> presets = readJsonFile(m_presetsPath);
    const std::pair now{presets ? *presets : QJsonObject(),
                        presets ? QString()
                                : presets.error().message + " Until then every chat is readonly."};
    if (now == std::pair{m_presets, m_presetsProblem})
        return false;
    std::tie(m_presets, m_presetsProblem) = now;
    return true;
}

bool PolicyFiles::rereadPatterns()
{
    const Result<QString> text = QFileInfo::exists(m_patternsPath) ? readTextFile(m_patternsPath) : QString();
    // The patterns that can still be read, or else the last ones, go on blocking.
    const Result<QString> readable = text ? text : readTextFile(m_patternsPath, BadBytes::Replace);
    const std::pair now{readable ? *readable : m_patternsText, text ? QString() : text.error().message};
    if (now == std::pair{m_patternsText, m_patternsProblem})
        return false;
    std::tie(m_patternsText, m_patternsProblem) = now;
    m_patterns = policy::Patterns::parse(m_patternsText);
    m_patterns.askAboutAll(m_patternsProblem);
    return true;
}

QStringList PolicyFiles::problems() const
{
    QStringList problems{m_patternsProblem, m_presetsProblem};
    for (const policy::PatternProblem &problem : m_patterns.problems())
        problems.append(QDir::toNativeSeparators(m_patternsPath) + ": " + problem.message);
    for (const QString &chatId : m_presets.keys())
        problems.append(problemOfPreset(chatId));
    problems.removeAll(QString());
    return problems;
}

QString PolicyFiles::problemOfPreset(const QString &chatId) const
{
    if (!m_presets.contains(chatId) || presetNames().contains(m_presets[chatId].toString()))
        return m_presetsProblem;
    return QString("%1 has an unknown preset for the chat %2, which is readonly until you choose one.")
        .arg(QDir::toNativeSeparators(m_presetsPath), chatId);
}

QString PolicyFiles::presetOf(const QString &chatId) const
{
    return problemOfPreset(chatId).isEmpty() ? m_presets[chatId].toString(usualPreset) : QString("readonly");
}

Risk PolicyFiles::explained(Risk risk, const QString &chatId) const
{
    if (const QString problem = problemOfPreset(chatId); !problem.isEmpty() && risk.level >= Risk::Level::Ask)
        risk.reason += u' ' + problem;
    return risk;
}

Risk PolicyFiles::riskOfReadOnlyEdit(const QString &chatId) const
{
    return explained({Risk::Level::Block, "This chat's preset is readonly."}, chatId);
}

Result<> PolicyFiles::setPreset(const QString &chatId, const QString &preset)
{
    if (!presetNames().contains(preset))
        return Error{code::badRequest, "The preset must be readonly, standard or full."};
    const QJsonValue value = preset == usualPreset ? QJsonValue(QJsonValue::Undefined) : QJsonValue(preset);
    auto stored = putInJsonFile(m_presetsPath, chatId, value);
    rereadPresets();
    return stored;
}

policy::Context PolicyFiles::contextFor(const QString &chatId, const Folder &folder) const
{
    using enum policy::Shell;
    const bool isHere = folder.kind == Folder::Kind::Local || folder.kind == Folder::Kind::Unknown;
    const bool isOnWindows =
        isHere && QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;
    return {.shells = isOnWindows ? QList{PowerShell, Cmd, Posix} : QList{Posix},
            .workspace = folder.path,
            .workingFolder = folder.path,
            .home = isHere ? QDir::homePath() : QString(),
            .patterns = m_patterns,
            .preset = static_cast<policy::Preset>(presetNames().indexOf(presetOf(chatId)))};
}

} // namespace cr
