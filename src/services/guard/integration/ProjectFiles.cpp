#include "services/guard/integration/ProjectFiles.h"

#include "services/guard/JsonFile.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>

namespace cr::integration {
namespace {
constexpr char nothingChanged[] = ". Nothing was changed; mend that, and try again.";
}

void EditPlan::add(const Edit &edit)
{
    if (edit.before != edit.after)
        edits.append(edit);
}

void EditPlan::note(const QString &path, const QString &words)
{
    notes.append(QDir::toNativeSeparators(path) + u' ' + words);
}

Error refusalOf(const QString &path, const QString &cause)
{
    return {refusalCode, QDir::toNativeSeparators(path) + u' ' + cause + nothingChanged};
}

QString causeOf(const Error &refusal)
{
    return QString(refusal.message).remove(nothingChanged);
}

bool isBehindLink(const QString &path, const QString &root)
{
    for (QFileInfo part(path); part.filePath().size() > root.size(); part = QFileInfo(part.path())) {
        if (part.isSymbolicLink() || part.isJunction())
            return true;
    }
    return false;
}

Result<Content> contentOf(const QString &path)
{
    QFile file(path);
    if (!file.exists())
        return Content();
    if (!QFileInfo(path).isFile() || file.size() > maxSharedFileSize || !file.open(QIODevice::ReadOnly))
        return refusalOf(path, "cannot be read, or is over 100 KB");
    return Content(file.readAll());
}

QString fingerprintOf(const Content &content)
{
    return content
               ? QString::fromLatin1(QCryptographicHash::hash(*content, QCryptographicHash::Sha256).toHex())
               : QString();
}

Result<> apply(const Edit &edit)
{
    QSaveFile file(edit.path);
    const bool isDone = edit.after
                            ? QDir().mkpath(QFileInfo(edit.path).path()) && file.open(QIODevice::WriteOnly) &&
                                  (!edit.permissions || file.setPermissions(edit.permissions)) &&
                                  file.write(*edit.after) >= 0 && file.commit()
                            : QFile::remove(edit.path);
    if (isDone)
        return {};
    return Error{"unwritable_file",
                 QString("Cannot change %1; check its permissions, and that the disk has free space.")
                     .arg(QDir::toNativeSeparators(edit.path))};
}

QString recordsPath(const QString &dataDir)
{
    return dataDir + "/integrated.json";
}

Result<> withRecord(const QString &dataDir, const QString &key, const std::optional<QJsonObject> &record,
                    const std::function<Result<>()> &change)
{
    const QString path = recordsPath(dataDir);
    if (auto recorded = record ? putInJsonFile(path, key, *record) : Result<>(); !recorded)
        return recorded;
    if (auto changed = change(); !changed || record || !QFileInfo::exists(path))
        return changed;
    return putInJsonFile(path, key, QJsonValue::Undefined);
}

} // namespace cr::integration
