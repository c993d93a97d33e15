#include "storage/DataDirRecovery.h"

#include "base/Clock.h"
#include "base/TextFile.h"
#include "settings/EnvFile.h"
#include "settings/SettingsStore.h"
#include "storage/Schema.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>

namespace cr {
namespace {

struct RecoveryWording {
    Q_DECLARE_TR_FUNCTIONS(Salvage)
};

/// Renames the file, and those that differ from it only by one of `companionSuffixes`.
Result<QString> moveAside(const QString &path, const QStringList &companionSuffixes = {})
{
    const QString stem = path + ".damaged-" + systemTime().toLocalTime().toString("yyyyMMdd-hhmmss");
    QString aside = stem;
    for (int number = 2; QFileInfo::exists(aside); ++number)
        aside = stem + u'-' + QString::number(number);
    // The file itself goes last: a journal left behind would be applied to its successor.
    for (const QString &suffix : companionSuffixes + QStringList{""}) {
        if (QFileInfo::exists(path + suffix) && !QFile::rename(path + suffix, aside + suffix))
            return Error{code::damagedFile,
                         RecoveryWording::tr("%1 is damaged and cannot be renamed; move it "
                                             "away, then start again.")
                             .arg(QDir::toNativeSeparators(path + suffix))};
    }
    return aside;
}

bool isUsable(const QString &line)
{
    const auto entries = parseEnvFile(line, {});
    if (!entries || entries->isEmpty())
        return static_cast<bool>(entries);
    const SettingRule *rule = settingRule(entries->first().name);
    const QString value = entries->first().value.trimmed();
    Settings scratch;
    return !rule || value.isEmpty() || rule->read(value, scratch);
}

QString usablePart(const QString &text)
{
    QStringList kept;
    for (const QString &line : text.split(u'\n')) {
        // A line that meant to shut others out must not fall back to a default that lets them in.
        if (isUsable(line))
            kept.append(line);
        else if (line.contains(setting::serverHost, Qt::CaseInsensitive))
            kept.append(QString(setting::serverHost) + "=127.0.0.1");
        else if (line.contains(setting::remotePaused, Qt::CaseInsensitive))
            kept.append(QString(setting::remotePaused) + "=true");
    }
    return kept.join(u'\n');
}

Result<> recoverSettings(const QString &dataDir, QList<KeptAside> &moved)
{
    QProcessEnvironment onlyTheFolder;
    onlyTheFolder.insert("DATA_DIR", dataDir);
    const auto loaded = SettingsStore::load(onlyTheFolder);
    if (loaded)
        return {};
    const QString path = settingsFilePath(dataDir);
    auto text = readTextFile(path, BadBytes::Replace);
    // A power cut leaves runs of zeros, which no encoding does.
    const bool isTorn = text && text->contains(QString(4, QChar::Null));
    text = isTorn ? QString(*text).remove(QChar::Null) : readTextFile(path);
    // A file that cannot be read may well be sound, and may be what shuts others out.
    if (!text)
        return text.error();
    const auto aside = moveAside(path);
    if (!aside)
        return aside.error();
    moved.append({RecoveryWording::tr("Some settings could not be read, and were reset. %1")
                      .arg(loaded.error().message),
                  *aside});
    return writeTextFile(path, usablePart(*text), LineEnds::Native);
}

Result<> recoverDatabase(const QString &dataDir, QList<KeptAside> &moved)
{
    if (const auto opened = openStateDatabase(dataDir); opened || opened.error().code != code::damagedFile)
        return {};
    const auto aside = moveAside(stateDatabasePath(dataDir), {"-wal", "-shm", "-journal"});
    if (!aside)
        return aside.error();
    moved.append({RecoveryWording::tr("The database was damaged, so a new one was started. Phones must be "
                                      "paired again, and prompts that were waiting will not be sent."),
                  *aside});
    return {};
}

} // namespace

Result<QList<KeptAside>> recoverDataDir(const QString &dataDir)
{
    QList<KeptAside> moved;
    for (const auto recover : {recoverSettings, recoverDatabase}) {
        if (const auto done = recover(dataDir, moved); !done)
            return done.error();
    }
    return moved;
}

} // namespace cr
