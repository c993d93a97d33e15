#include "libs/policy/Paths.h"

#include "libs/policy/Text.h"

#include <QStringList>

namespace cr::policy {
namespace {

bool hasDrive(QStringView path)
{
    return path.size() >= 2 && path[0].isLetter() && path[1] == u':';
}

QString withoutAliases(QString path)
{
    if (path.startsWith("//?/") || path.startsWith("//./"))
        return path.mid(4);
    if (path.startsWith("//wsl$/", Qt::CaseInsensitive) ||
        path.startsWith("//wsl.localhost/", Qt::CaseInsensitive))
        return u'/' + path.section(u'/', 4);
    return path;
}

/// `/mnt/c/x`, `/cygdrive/c/x` and `/c/x` are `c:/x`.
void nameDrive(QString &root, QStringList &segments)
{
    const qsizetype at = isOneOf(segments.value(0), u"mnt cygdrive") ? 1 : 0;
    const QString letter = segments.value(at);
    if (root != "/" || letter.size() != 1 || !letter[0].isLetter())
        return;
    root = letter + ":/";
    segments.remove(0, at + 1);
}

} // namespace

QString plainPath(QString path, const QString &folder, bool splitsAtBackslash)
{
    if (path.isEmpty())
        return {};
    if (splitsAtBackslash || hasDrive(path))
        path.replace(u'\\', u'/');
    path = withoutAliases(path);
    if (!hasDrive(path) && !path.startsWith(u'/'))
        path = (folder.isEmpty() ? "." : folder) + u'/' + path;

    QString root = hasDrive(path) ? path.left(2) + u'/' : path.left(path.startsWith(u'/') ? 1 : 0);
    QStringList segments;
    for (const QString &segment : path.mid(hasDrive(path) ? 2 : 0).split(u'/', Qt::SkipEmptyParts)) {
        if (segment == ".." && !segments.isEmpty() && segments.last() != "..")
            segments.removeLast();
        else if (segment != "." && (segment != ".." || root.isEmpty()))
            segments.append(segment);
    }
    nameDrive(root, segments);
    const QString plain = root + segments.join(u'/');
    if (plain.isEmpty())
        return ".";
    return hasDrive(plain) ? plain.toLower() : plain;
}

bool isAbsolute(const QString &plain)
{
    return plain.startsWith(u'/') || hasDrive(plain);
}

bool isWithin(const QString &plain, const QString &folder)
{
    if (folder.isEmpty() || !plain.startsWith(folder))
        return false;
    return plain.size() == folder.size() || folder.endsWith(u'/') || plain[folder.size()] == u'/';
}

bool isRoot(const QString &plain)
{
    return plain == "/" || (plain.size() == 3 && hasDrive(plain));
}

bool looksLikeHome(const QString &plain)
{
    const QString path = plain.mid(hasDrive(plain) ? 2 : 0);
    return path == "/root" || (path.startsWith(u'/') && path.count(u'/') <= 2 &&
                               isOneOf(path.section(u'/', 1, 1).toLower(), u"home users"));
}

bool isSystemFolder(const QString &plain)
{
    return isOneOf(plain,
                   u"/bin /boot /etc /lib /lib64 /opt /sbin /usr /usr/bin /usr/lib /usr/sbin /var /var/lib "
                   u"/Applications /Library /System") ||
           matchesOneOf(
               plain,
               u"?:/windows ?:/windows/system32 ?:/program?files ?:/program?files?(x86) ?:/programdata");
}

bool isSystemPath(const QString &plain)
{
    return matchesOneOf(plain + u'/',
                        u"/bin/* /boot/* /etc/* /lib/* /lib64/* /sbin/* /usr/* /var/lib/* /sys/* "
                        u"/proc/sys* /library/* /system/* ?:/windows/* ?:/program?files*");
}

bool isDisk(const QString &path)
{
    const QString name = path.toLower().replace(u'\\', u'/');
    if (name.startsWith("//./"))
        return name.mid(4).startsWith("physicaldrive") || (name.size() == 6 && hasDrive(name.mid(4)));
    const QString plain = plainPath(name, {}, false);
    const QList<QStringView> kinds =
        QStringView(u"sd hd vd xvd nvme mmcblk disk rdisk mapper/ md dm-").split(u' ');
    return plain.startsWith("/dev/") &&
           std::ranges::any_of(kinds, [&](QStringView kind) { return plain.mid(5).startsWith(kind); });
}

QString lastSegment(const QString &path)
{
    return path.mid(std::max(path.lastIndexOf(u'/'), path.lastIndexOf(u'\\')) + 1);
}

bool matchesWildcard(QStringView pattern, QStringView text)
{
    qsizetype inPattern = 0;
    qsizetype afterStar = -1;
    qsizetype starEnd = 0;
    for (qsizetype inText = 0; inText < text.size();) {
        const QChar wanted = inPattern < pattern.size() ? pattern[inPattern] : QChar();
        if (wanted == u'*') {
            afterStar = ++inPattern;
            starEnd = inText;
        } else if (!wanted.isNull() && (wanted == u'?' || wanted.toLower() == text[inText].toLower())) {
            ++inPattern;
            ++inText;
        } else if (afterStar >= 0) {
            inPattern = afterStar;
            inText = ++starEnd;
        } else {
            return false;
        }
    }
    return pattern.mid(inPattern).count(u'*') == pattern.size() - inPattern;
}

bool matchesOneOf(QStringView text, QStringView patterns)
{
    if (text.isEmpty())
        return false;
    const char16_t first = text[0].toLower().unicode();
    const char16_t *end = patterns.utf16() + patterns.size();
    for (const char16_t *start = patterns.utf16(); start != end;) {
        const char16_t *space = std::find(start, end, u' ');
        // Most patterns fail at once, and the tables are long.
        const bool mayMatch = *start == first || *start == u'*' || *start == u'?';
        if (mayMatch && matchesWildcard(QStringView(start, space), text))
            return true;
        start = space == end ? end : space + 1;
    }
    return false;
}

} // namespace cr::policy
