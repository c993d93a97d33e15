#include "settings/SettingValues.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace cr {

QString absolutePath(QString path)
{
    // Windows' "Copy as path" adds quotes.
    if (path.size() > 1 && path.startsWith(u'"') && path.endsWith(u'"'))
        path = path.sliced(1, path.size() - 2);
    if (path == u'~' || path.startsWith("~/") || path.startsWith("~\\"))
        path.replace(0, 1, QDir::homePath());
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

bool readOrigin(const QString &text, QUrl &origin)
{
    const QUrl url(text, QUrl::StrictMode);
    origin = url.adjusted(QUrl::RemovePath);
    return url.isValid() && (url.scheme() == "http" || url.scheme() == "https") && !url.host().isEmpty() &&
           url.path().size() <= 1 && url.userInfo().isEmpty() && !url.hasQuery() && !url.hasFragment();
}

QStringList wordsOf(const QString &text)
{
    static const QRegularExpression separators(R"([,;\s]+)");
    return text.split(separators, Qt::SkipEmptyParts);
}

QHostAddress addressIn(const QString &text)
{
    if (text.compare("localhost", Qt::CaseInsensitive) == 0)
        return QHostAddress::LocalHost;
    // Qt would read "3000" and "10.1" as addresses too.
    return text.count(u'.') == 3 || text.contains(u':') ? QHostAddress(text) : QHostAddress();
}

QTime timeOfDayIn(const QString &text)
{
    static const QRegularExpression shape(R"(\A([0-9]{1,2})(?:[:.]([0-9]{2}))?\s*(am|pm)?\z)");
    const QRegularExpressionMatch match = shape.match(text.toLower());
    const QString half = match.captured(3);
    const int hour = match.captured(1).toInt();
    if (!match.hasMatch() || hour > (half.isEmpty() ? 24 : 12))
        return {};
    return {half.isEmpty() ? hour % 24 : hour % 12 + (half == "pm" ? 12 : 0), match.captured(2).toInt()};
}

} // namespace cr
