#include "services/alerts/routes/GeneratedSecret.h"

#include <QPointer>

namespace cr {

GeneratedSecret::GeneratedSecret(Secrets &secrets, QString name, QString (*make)())
    : m_secrets(secrets), m_name(std::move(name)), m_make(make)
{
}

void GeneratedSecret::get(Reply reply)
{
    m_waiting.append(std::move(reply));
    if (m_waiting.size() > 1)
        return;
    if (!m_value.isEmpty()) {
        finish(m_value);
        return;
    }
    m_secrets.read(m_name, [self = QPointer(this)](const Result<std::optional<QString>> &stored) {
        if (self && stored && !*stored)
            self->make();
        else if (self)
            self->finish(stored ? Result<QString>(stored->value_or(QString())) : stored.error());
    });
}

void GeneratedSecret::renew(Reply reply)
{
    if (!m_waiting.isEmpty() && !m_isMaking) {
        reply(
            Error{code::keychainLocked, tr("The keychain has not answered yet. Unlock it, then try again.")});
        return;
    }
    m_waiting.append(std::move(reply));
    if (!m_isMaking)
        make();
}

void GeneratedSecret::make()
{
    m_isMaking = true;
    const QString made = m_make();
    m_secrets.write(m_name, made, [self = QPointer(this), made](const Result<> &written) {
        if (self)
            self->finish(written ? Result<QString>(made) : written.error());
    });
}

void GeneratedSecret::finish(const Result<QString> &secret)
{
    m_isMaking = false;
    if (secret)
        m_value = *secret;
    for (const Reply &reply : std::exchange(m_waiting, {}))
        reply(secret);
}

} // namespace cr
