#include "libs/crypto/CertificateKey.h"

#include "libs/crypto/OpenSsl.h"

#include <openssl/err.h>
#include <openssl/pem.h>

namespace cr::crypto {

bool isKeyOfCertificate(const QByteArray &keyPem, const QByteArray &certificateDer)
{
    const auto source = owned(BIO_new_mem_buf(keyPem.constData(), static_cast<int>(keyPem.size())), BIO_free);
    // Without this, OpenSSL would ask at the terminal.
    pem_password_cb *noPassphrase = [](char *, int, int, void *) { return -1; };
    const auto key =
        owned(PEM_read_bio_PrivateKey(source.get(), nullptr, noPassphrase, nullptr), EVP_PKEY_free);
    const unsigned char *start = readable(certificateDer);
    const auto certificate =
        owned(d2i_X509(nullptr, &start, static_cast<long>(certificateDer.size())), X509_free);
    const bool fits = key && certificate && X509_check_private_key(certificate.get(), key.get()) == 1;
    ERR_clear_error(); // Qt's TLS shares this thread's errors, and would take ours for its own.
    return fits;
}

} // namespace cr::crypto
