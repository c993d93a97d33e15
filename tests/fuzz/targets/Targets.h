#pragma once

#include <QMap>
#include <QString>

namespace cr {
struct Hub;
}

namespace cr::fuzz {

/// Gives any bytes to one of our parsers. Returns the promise that the result breaks, if there is one.
using Target = QString (*)(const QByteArray &input);

QString tryEnvFile(const QByteArray &input);
QString tryPackets(const QByteArray &input);
QString tryPolicy(const QByteArray &input);
QString tryReports(const QByteArray &input);
QString trySanitiser(const QByteArray &input);
QString trySplitter(const QByteArray &input);

/// By the name of their folder in corpus/.
const QMap<QString, Target> &targets();

/// With no chats, for the parts that ask for one.
Hub &emptyHub();

} // namespace cr::fuzz
