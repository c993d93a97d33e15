#include "platform/LocalSocketName.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QStandardPaths>

namespace cr {
namespace {

QString nameFromHash(const QString &folder)
{
    const QByteArray hash = QCryptographicHash::hash(folder.toUtf8(), QCryptographicHash::Sha256);
    return "cursor-remote-" + QString::fromLatin1(hash.left(12).toHex());
}

} // namespace

QString localSocketName(const QString &dataDir)
{
    const QFileInfo info(dataDir);
    const QString folder = info.exists() ? info.canonicalFilePath() : info.absoluteFilePath();
#ifdef Q_OS_WIN
    return nameFromHash(folder.toLower());
#else
    // Another user could take a name in /tmp first. A socket's path holds about 100 bytes, and Qt binds in
    // a temporary subfolder, so a long DATA_DIR falls back to the user's runtime folder.
    constexpr qsizetype maxFolderLength = 85;
    if (folder.toUtf8().size() <= maxFolderLength)
        return folder + "/control";
    return QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation) + u'/' + nameFromHash(folder);
#endif
}

} // namespace cr
