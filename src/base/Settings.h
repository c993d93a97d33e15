#pragma once

#include "base/Result.h"

#include <QHostAddress>
#include <QProcessEnvironment>
#include <QUrl>

#include <chrono>

namespace cr {

struct Settings {
    QString dataDir;
    QUrl cdpUrl{QString("http://127.0.0.1:9222")};
    QHostAddress serverHost{QHostAddress::AnyIPv4};
    quint16 serverPort = 3000;
    QUrl publicUrl;
    std::chrono::milliseconds pollInterval{500};
    std::chrono::milliseconds debounce{300};
    QString selectorsPath;                     ///< The default one need not exist.
    QString cursorDatabasePath;                ///< Empty for Cursor's usual place.
    std::chrono::seconds autoRevealAfter{120}; ///< Zero for never.
    QtMsgType logLevel = QtInfoMsg;
    bool telegramEnabled = false;
};

/// Reads the settings. The environment outranks the file at `dotEnvPath`, which outranks
/// `DATA_DIR/settings.env`. Either file may be missing.
Result<Settings> loadSettings(const QProcessEnvironment &environment, const QString &dotEnvPath);

/// Only `DATA_DIR`, and only from the environment: enough to reach a running instance.
QString dataDirFrom(const QProcessEnvironment &environment);

} // namespace cr
