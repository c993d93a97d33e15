#include "services/guard/integration/Integration.h"

#include "base/Settings.h"
#include "services/guard/JsonFile.h"
#include "services/guard/integration/HooksFile.h"
#include "services/guard/integration/RulesFile.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QOperatingSystemVersion>
#include <QSaveFile>

// A project's record is {written, original, madeFile, madeFolders}: a digest of hooks.json as we left it, the
// file as it was before if that is known, and what was not there before.
namespace cr {
namespace {

constexpr char hooksPath[] = "/.cursor/hooks.json";
constexpr char rulesPath[] = "/.cursor/rules/cursor-remote.mdc";
constexpr qint64 largestSharedFile = 100'000;

using Content = std::optional<QByteArray>;

Error refusalOf(const QString &path, const QString &cause)
{
    return {"unreadable_file", QDir::toNativeSeparators(path) + u' ' + cause +
                                   ". Nothing was changed; mend that, and try again."};
}

/// A repository could lead our writes anywhere with one.
bool isBehindLink(const QString &path)
{
    const QFileInfo file(path);
    const QFileInfo folder(file.path());
    return file.isSymbolicLink() || folder.isSymbolicLink() || folder.isJunction();
}

Result<Content> contentOf(const QString &path)
{
    QFile file(path);
    if (!file.exists())
        return Content();
    if (!QFileInfo(path).isFile() || file.size() > largestSharedFile || !file.open(QIODevice::ReadOnly))
        return refusalOf(path, "cannot be read, or is over 100 KB");
    return Content(file.readAll());
}

QString fingerprintOf(const Content &content)
{
    return content
               ? QString::fromLatin1(QCryptographicHash::hash(*content, QCryptographicHash::Sha256).toHex())
               : QString();
}

Result<> apply(const Integration::Edit &edit)
{
    QSaveFile file(edit.path);
    const bool isDone = edit.after
                            ? QDir().mkpath(QFileInfo(edit.path).path()) && file.open(QIODevice::WriteOnly) &&
                                  file.write(*edit.after) >= 0 && file.commit()
                            : QFile::remove(edit.path);
    if (isDone)
        return {};
    return Error{"unwritable_file",
                 QString("Cannot change %1; check its permissions, and that the disk has free space.")
                     .arg(QDir::toNativeSeparators(edit.path))};
}

} // namespace

struct Integration::Found {
    QString folder;
    Content hooksFile;
    QJsonObject hooks;
    Content rulesFile;
    QJsonObject record;

    bool isAsWeLeftIt() const { return record["written"] == fingerprintOf(hooksFile); }

    Plan planWith(const Content &newHooks, const Content &newRules) const
    {
        Plan plan{folder};
        if (newHooks != hooksFile)
            plan.edits.append({folder + hooksPath, hooksFile, newHooks});
        if (isBehindLink(folder + rulesPath))
            plan.notes.append(QDir::toNativeSeparators(folder + rulesPath) +
                              " is behind a link, so it is left as it is.");
        else if (rulesFile && !rules_file::isUnedited(*rulesFile))
            plan.notes.append(QDir::toNativeSeparators(folder + rulesPath) +
                              " has been edited, so it is left as it is.");
        else if (newRules != rulesFile)
            plan.edits.append({folder + rulesPath, rulesFile, newRules});
        return plan;
    }
};

Integration::Integration(QString dataDir) : m_dataDir(std::move(dataDir)) {}

Result<Integration::Plan> Integration::planInstall(const QString &folder, bool guardsEdits) const
{
    const auto found = inspect(folder);
    if (!found)
        return found.error();
    const bool isOnWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;
    const QString program = QCoreApplication::applicationDirPath() + "/cursor-remote-cli" +
                            (isOnWindows ? QString(".exe") : QString());
    const QString command = hooks_file::commandFor(
        program, m_dataDir == defaultSettings({}).dataDir ? QString() : m_dataDir, isOnWindows);
    const QJsonObject hooks = hooks_file::withOurs(found->hooks, command, guardsEdits);
    const Content written = hooks == found->hooks
                                ? found->hooksFile
                                : hooks_file::write(hooks, found->hooksFile.value_or(QByteArray()));

    QJsonObject record = found->record;
    if (!found->isAsWeLeftIt())
        record.remove("original");
    if (hooks_file::withoutOurs(found->hooks) == found->hooks) {
        record.insert("madeFile", !found->hooksFile);
        record.insert("original", QString::fromLatin1(found->hooksFile.value_or(QByteArray()).toBase64()));
    }
    record.insert("written", fingerprintOf(written));
    QStringList madeFolders = record.value("madeFolders").toVariant().toStringList();
    for (const QString &name : QStringList{".cursor/rules", ".cursor"}) {
        if (!QDir(found->folder).exists(name) && !madeFolders.contains(name))
            madeFolders.append(name);
    }
    record.insert("madeFolders", QJsonArray::fromStringList(madeFolders));

    Plan plan = found->planWith(written, rules_file::current());
    plan.record = record;
    return plan;
}

Result<Integration::Plan> Integration::planRemoval(const QString &folder) const
{
    const auto found = inspect(folder);
    if (!found)
        return found.error();
    const QJsonObject others = hooks_file::withoutOurs(found->hooks);
    const bool holdsNothingElse = others == QJsonObject{{"version", 1}, {"hooks", QJsonObject()}};
    Content restored = found->hooksFile;
    if (found->record["madeFile"].toBool() && holdsNothingElse)
        restored.reset();
    else if (found->isAsWeLeftIt() && found->record.contains("original"))
        restored = QByteArray::fromBase64(found->record["original"].toString().toLatin1());
    else if (others != found->hooks)
        restored = hooks_file::write(others, found->hooksFile.value_or(QByteArray()));

    Plan plan = found->planWith(restored, {});
    plan.foldersToRemove = found->record["madeFolders"].toVariant().toStringList();
    return plan;
}

Result<> Integration::carryOut(const Plan &plan) const
{
    // Recorded before, and forgotten after, so that whatever is left half done can still be undone.
    if (auto recorded = plan.record ? putInJsonFile(recordsPath(), plan.folder, *plan.record) : Result<>();
        !recorded)
        return recorded;
    for (const Edit &edit : plan.edits) {
        if (auto applied = apply(edit); !applied)
            return applied;
    }
    for (const QString &name : plan.foldersToRemove)
        QDir(plan.folder).rmdir(name);
    if (plan.record || !QFileInfo::exists(recordsPath()))
        return {};
    return putInJsonFile(recordsPath(), plan.folder, QJsonValue::Undefined);
}

bool Integration::isInstalledIn(const QString &folder) const
{
    const auto found = inspect(folder);
    return found && hooks_file::withoutOurs(found->hooks) != found->hooks;
}

Result<> Integration::removeEverywhere() const
{
    const auto records = readJsonFile(recordsPath());
    if (!records)
        return records.error();
    QStringList failures;
    for (const QString &folder : records->keys()) {
        // Its record stays: the drive may only be unplugged.
        if (!QFileInfo::exists(folder))
            continue;
        const Result<Plan> plan = planRemoval(folder);
        if (const Result<> removed = plan ? carryOut(*plan) : plan.error(); !removed)
            failures.append(removed.error().message);
    }
    return failures.isEmpty() ? Result<>() : Error{"unwritable_file", failures.join(u'\n')};
}

Result<Integration::Found> Integration::inspect(const QString &folder) const
{
    const QString root = QFileInfo(folder).canonicalFilePath();
    if (!QFileInfo(root).isDir())
        return refusalOf(folder, "is not a folder");
    if (isBehindLink(root + hooksPath))
        return refusalOf(root + hooksPath, "or its folder is a link, which we do not write through");
    const auto hooksFile = contentOf(root + hooksPath);
    const Result<Content> rulesFile =
        isBehindLink(root + rulesPath) ? Content() : contentOf(root + rulesPath);
    if (!hooksFile || !rulesFile)
        return hooksFile ? rulesFile.error() : hooksFile.error();
    const auto hooks = hooks_file::parse(hooksFile->value_or(QByteArray()));
    if (!hooks)
        return refusalOf(root + hooksPath, hooks.error().message);
    const auto records = readJsonFile(recordsPath());
    if (!records)
        return records.error();
    return Found{root, *hooksFile, *hooks, *rulesFile, records->value(root).toObject()};
}

} // namespace cr
