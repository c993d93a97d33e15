#include "sources/cursor/disk/FolderUri.h"

#include <QRegularExpression>
#include <QUrl>

namespace cr::cursor {

Folder folderAt(const QJsonObject &uri)
{
    const QString authority = QUrl::fromPercentEncoding(uri["authority"].toString().toUtf8());
    const QString scheme = uri["scheme"].toString();
    QString path = uri["path"].toString(uri["fsPath"].toString().replace(u'\\', u'/'));
    if (authority.startsWith("wsl+", Qt::CaseInsensitive))
        return path.startsWith(u'/') ? Folder{Folder::Kind::Wsl, path, authority.mid(4)} : Folder();
    if (scheme.isEmpty() ? !authority.isEmpty() : scheme != "file")
        return {Folder::Kind::Remote, path};

    // The authority of a file is a network share's server, and WSL's files are such a share too.
    if (!authority.isEmpty())
        path.prepend("//" + authority);
    static const QRegularExpression wslShare(R"(\A//wsl(?:\$|\.localhost)/([^/]+)(/.*))",
                                             QRegularExpression::CaseInsensitiveOption);
    if (const auto share = wslShare.match(path); share.hasMatch())
        return {Folder::Kind::Wsl, share.captured(2), share.captured(1)};

    static const QRegularExpression drive(R"(\A/?([A-Za-z]:/.*))");
    if (const auto onDrive = drive.match(path); onDrive.hasMatch())
        return {Folder::Kind::Local, onDrive.captured(1)};
    return path.startsWith(u'/') ? Folder{Folder::Kind::Local, path} : Folder();
}

} // namespace cr::cursor
