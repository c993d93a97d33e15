#pragma once

#include <QHostAddress>
#include <QTime>
#include <QUrl>

// The kinds of value that settings hold, as people type them.
namespace cr {

QString absolutePath(QString path);

template <typename Number>
bool readNumber(const QString &text, int minimum, int maximum, Number &number)
{
    bool isNumber = false;
    const int value = text.toInt(&isNumber);
    number = static_cast<Number>(value);
    return isNumber && value >= minimum && value <= maximum;
}

/// A scheme, a host and perhaps a port; nothing here can live under a path.
bool readOrigin(const QString &text, QUrl &origin);

/// Split at commas, semicolons and spaces.
QStringList wordsOf(const QString &text);

/// An IP address, or "localhost". Null for anything else.
QHostAddress addressIn(const QString &text);

/// As "7", "22:30", "22.30" or "10pm". Invalid for anything else.
QTime timeOfDayIn(const QString &text);

} // namespace cr
