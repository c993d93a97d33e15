#pragma once

#include <QNetworkRequest>

namespace cr {

/// Has `request` trust the authorities in that PEM file beside the system's. The path may be empty.
void trustExtraCaCertificates(QNetworkRequest &request, const QString &path);

} // namespace cr
