#pragma once

#include <QByteArray>

namespace cr::crypto {

/// Whether the unencrypted private key is the certificate's own. Qt would find out only in a handshake.
bool isKeyOfCertificate(const QByteArray &keyPem, const QByteArray &certificateDer);

} // namespace cr::crypto
