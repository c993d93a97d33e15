#include "settings/UnknownSettings.h"

#include "base/TextFile.h"
#include "settings/EnvFile.h"
#include "settings/SettingRules.h"

#include <QDir>

#include <numeric>

namespace cr {
namespace {

qsizetype editDistance(const QString &one, const QString &other)
{
    QList<qsizetype> row(other.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : one) {
        qsizetype diagonal = row[0]++;
        for (qsizetype at = 1; at < row.size(); ++at) {
            const qsizetype replaced = diagonal + (letter == other[at - 1] ? 0 : 1);
            diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
        }
    }
    return row.last();
}

/// Empty if none is near.
QString nearestSettingName(const QString &name)
{
    QString nearest;
    qsizetype distance = name.size() > 6 ? 3 : 2;
    for (const SettingRule &rule : settingRules()) {
        if (const qsizetype found = editDistance(name, rule.name); found < distance) {
            nearest = rule.name;
            distance = found;
        }
    }
    return nearest;
}

} // namespace

QStringList unknownSettingsIn(const QString &path, SettingsFileUse use)
{
    const Result<QString> text = QFileInfo(path).isFile() ? readTextFile(path) : QString();
    const auto entries = text ? parseEnvFile(*text, path) : text.error();
    QStringList sentences;
    for (const EnvEntry &entry : entries ? *entries : QList<EnvEntry>()) {
        if (settingRule(entry.name) || entry.name == "DATA_DIR")
            continue;
        const QString nearest = nearestSettingName(entry.name);
        if (nearest.isEmpty() && use == SettingsFileUse::Shared)
            continue;
        const QString fix = nearest.isEmpty() ? SettingWording::tr("Correct it, or remove the line.")
                                              : SettingWording::tr("Did you mean %1?").arg(nearest);
        sentences.append(
            SettingWording::tr("Line %1 of %2 has no effect, since there is no setting %3. %4")
                .arg(QString::number(entry.line), QDir::toNativeSeparators(path), entry.name, fix));
    }
    return sentences;
}

} // namespace cr
