#include "sources/cursor/launch/InstalledVersion.h"

#include "base/TextFile.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace cr::cursor {
namespace {

QVersionNumber versionInFolder(const QString &folder)
{
    const auto text = readTextFile(QDir::cleanPath(folder + "/resources/app/package.json"));
    return text ? QVersionNumber::fromString(QJsonDocument::fromJson(text->toUtf8())["version"].toString())
                : QVersionNumber();
}

/// `path` is the installation's folder, its program, its command in bin, or anything in its resources.
QVersionNumber versionAround(const QString &path)
{
    const QFileInfo real(QFileInfo(path).canonicalFilePath());
    if (!real.exists())
        return {};
    if (real.filePath().contains("/resources/app/"))
        return versionInFolder(real.filePath().section("/resources/app/", 0, -2));
    const QString folder = real.isDir() ? real.filePath() : real.path();
    return versionInFolder(folder.endsWith("/bin") ? folder + "/.." : folder);
}

/// Such as a package puts in /usr/bin.
QStringList cursorPathsInScript(const QString &program)
{
    constexpr qint64 maxScriptSize = 16'000;
    QFile file(program);
    if (!QFileInfo(program).isFile() || !file.open(QIODevice::ReadOnly) || file.peek(2) != "#!")
        return {};
    static const QRegularExpression absolutePath(R"((?<=")/[^"\n]+|(?<=')/[^'\n]+|(?<=[\s=])/[^\s"';)]+)");
    QStringList paths;
    for (const QRegularExpressionMatch &match :
         absolutePath.globalMatch(QString::fromUtf8(file.read(maxScriptSize))))
        paths.append(match.captured());
    return paths.filter("cursor", Qt::CaseInsensitive);
}

} // namespace

QVersionNumber installedVersion(const QString &program)
{
    for (const QString &path : QStringList{program} + cursorPathsInScript(program)) {
        if (QVersionNumber version = versionAround(path); !version.isNull())
            return version;
    }
    return {};
}

} // namespace cr::cursor
