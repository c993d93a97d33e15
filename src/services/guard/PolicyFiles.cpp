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
    if (const auto presets = readJsonFile(m_presetsPath))
        m_presets = *presets;
    else
        m_presetsProblem = presets.error().message;
}

bool PolicyFiles::reread()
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
    problems.removeAll(QString());
    return problems;
}

QString PolicyFiles::presetOf(const QString &chatId) const
{
    const QString stored = m_presets[chatId].toString();
    return presetNames().contains(stored) ? stored : QString(usualPreset);
}

Result<> PolicyFiles::setPreset(const QString &chatId, const QString &preset)
{
    if (!presetNames().contains(preset))
        return Error{code::badRequest, "The preset must be readonly, standard or full."};
    const QJsonValue value = preset == usualPreset ? QJsonValue(QJsonValue::Undefined) : QJsonValue(preset);
    auto stored = putInJsonFile(m_presetsPath, chatId, value);
    if (stored) {
        m_presets.insert(chatId, value);
        m_presetsProblem.clear();
    }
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
