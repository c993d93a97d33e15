#include "platform/ExtraCaCertificates.h"

#include "base/TextFile.h"

#include <QSslConfiguration>

namespace cr {

void trustExtraCaCertificates(QNetworkRequest &request, const QString &path)
{
    if (path.isEmpty())
        return;
    const auto authorities = readTextFile(path);
    QSslConfiguration trust = request.sslConfiguration();
    trust.setCaCertificates(QSslConfiguration::systemCaCertificates() +
                            QSslCertificate::fromData(authorities ? authorities->toLatin1() : QByteArray()));
    request.setSslConfiguration(trust);
}

} // namespace cr
