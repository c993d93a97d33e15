#include "libs/confinement/Confinement.h"

#include <QDir>
#include <QOperatingSystemVersion>
#include <QRegularExpression>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace cr::confinement {
namespace {

constexpr char refusedPath[] = "refused_path";

/// Empty if it does not exist.
QString realPathOf(const QString &path)
{
#ifdef Q_OS_WIN
    // Neither Qt's canonical path nor MinGW's follows a junction.
    HANDLE file = CreateFileW(QDir::toNativeSeparators(path).toStdWString().c_str(), 0,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return {};
    std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
    const DWORD length = GetFinalPathNameByHandleW(file, name.data(), UNICODE_STRING_MAX_CHARS, 0);
    CloseHandle(file);
    // Only a length that fits is that of a name.
    const QString real =
        QString::fromWCharArray(name.data(), length < name.size() ? length : 0).replace(u'\\', u'/');
    return real.startsWith("//?/UNC/") ? u'/' + real.mid(7) : real.mid(4);
#else
    return QFileInfo(path).canonicalFilePath();
#endif
}

/// Streams, devices, and endings that Windows drops all name something else than they seem to.
bool isDeceptive(const QString &relative)
{
    static const QRegularExpression anywhere(R"(\p{Cc})");
    static const QRegularExpression onWindows(
        R"(:|[^./][. ]+(/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)([./]|$))",
        QRegularExpression::CaseInsensitiveOption);
    return relative.contains(anywhere) ||
           (QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows &&
            relative.contains(onWindows));
}

} // namespace

bool isLink(const QString &path)
{
    const QFileInfo info(path);
    return info.isSymbolicLink() || info.isJunction();
}

Result<InsidePath> resolveInside(const QString &root, const QString &path, Use use)
{
    const auto refuse = [&path](const QString &why) { return Error{refusedPath, path + u' ' + why}; };
    const QString top = realPathOf(root);
    // Joined by hand, since Qt would take ":x" for a resource. Nor is anything outside looked at: on Windows
    // that alone would log in to a server that the path names.
    const bool isAbsolute = QDir::isAbsolutePath(path) && !path.startsWith(u':');
    const QString given = QDir::cleanPath(isAbsolute ? path : top + u'/' + path);
    const auto liesIn = [](const QString &one, const QString &folder) {
        return (one + u'/').startsWith(folder.endsWith(u'/') ? folder : folder + u'/');
    };
    const Error outside = refuse("is outside the project. Name a path inside it.");
    if (top.isEmpty() || (!liesIn(given, top) && !liesIn(given, QDir::cleanPath(root))))
        return outside;

    QString existing = given;
    while (!QFileInfo::exists(existing) && !isLink(existing) && existing.contains(u'/'))
        existing = existing.section(u'/', 0, -2);
    const QString real = realPathOf(existing);
    if (real.isEmpty() || !liesIn(real, top))
        return outside;
    const QString absolute = real + given.mid(existing.size());
    const QString relative = absolute == top ? QString(".") : QDir(top).relativeFilePath(absolute);

    const QStringList parts = relative.toLower().split(u'/');
    if (isDeceptive(relative))
        return refuse("is not a plain file name. Choose another.");
    if (parts.contains(".git") || (use == Use::Write && parts.contains(agencyFolder)))
        return refuse("is not for the tools: it belongs to git or to the agent's own records.");
    if (SecretFiles(top).contains(relative, QFileInfo(absolute).isDir()))
        return refuse("may hold secrets, or .cursorignore names it, so the tools leave it alone. Ask the "
                      "user for what you need.");
    return InsidePath{absolute, relative};
}

Result<QString> openAgencyFolder(const QString &root, const QString &below)
{
    QString path = root;
    for (const QString &name : QStringList{agencyFolder} + below.split(u'/', Qt::SkipEmptyParts)) {
        path += u'/' + name;
        if (isLink(path) || !(QDir().mkdir(path) || QFileInfo(path).isDir()))
            return Error{"unwritable_file",
                         QString("%1 cannot be used. Check that the project can be written to; if that is a "
                                 "link or a file, move it away.")
                             .arg(QDir::toNativeSeparators(path))};
    }
    QFile ignore(root + u'/' + agencyFolder + "/.gitignore");
    if (ignore.open(QIODevice::WriteOnly | QIODevice::NewOnly))
        ignore.write("*\n");
    return path;
}

} // namespace cr::confinement
