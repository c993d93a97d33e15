#include "frontends/web/Listener.h"

#include "base/os/FreePort.h"

#include <QLoggingCategory>

namespace cr::web {
namespace {
Q_LOGGING_CATEGORY(listenerLog, "cr.web")
constexpr std::chrono::seconds retryListeningEvery{2};
} // namespace

Listener::Listener(http::Handler &handler, SettingsStore &settings)
    : m_store(settings), m_settings(settings.current()), m_server(handler)
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, [this] {
        const QString known = m_problem;
        if (!listen() && m_problem != known)
            qCWarning(listenerLog).noquote() << m_problem;
    });
    connect(&settings, &SettingsStore::changed, this, [this](const Settings &before) {
        if (before.serverHost != m_settings.serverHost || before.serverPort != m_settings.serverPort)
            static_cast<void>(listen()); // check() has the reason.
    });
}

Result<> Listener::listen()
{
    const auto listening = m_server.listen(m_settings.serverHost, m_settings.serverPort);
    Result<> result = listening ? Result<>() : explain(listening.error());
    const QString problem = result ? QString() : result.error().message;
    m_portIsToBlame = !result && result.error().code != http::failure::badAddress;
    if (result)
        m_retry.stop();
    else
        m_retry.start(retryListeningEvery);
    if (std::exchange(m_problem, problem) != problem || result)
        emit portChanged(m_server.port());
    return result;
}

Check Listener::check() const
{
    if (m_problem.isEmpty())
        return {check_name::port};
    const Remedy move{tr("Use another port"), tr("Each phone will have to scan a new QR code."),
                      [this] { return m_store.set(setting::serverPort, QString::number(findQuietPort())); }};
    return {.name = check_name::port,
            .state = Check::State::Unavailable,
            .reason = tr("Phones cannot connect."),
            .fix = m_problem,
            .remedy = m_portIsToBlame && !m_store.isOverridden(setting::serverPort) ? std::optional(move)
                                                                                    : std::nullopt,
            .isUrgent = true};
}

Error Listener::explain(const Error &cause) const
{
    if (cause.code == http::failure::portInUse)
        return {cause.code,
                tr("SERVER_PORT %1 is in use by another program; stop it, or set SERVER_PORT to a "
                   "free port.")
                    .arg(m_settings.serverPort)};
    if (cause.code == http::failure::portForbidden)
        return {cause.code,
                tr("SERVER_PORT %1 is reserved by the system; set SERVER_PORT to another port above 1023.")
                    .arg(m_settings.serverPort)};
    return {cause.code,
            tr("SERVER_HOST %1 cannot be listened on (%2); set it to an address of this computer, "
               "or to 0.0.0.0.")
                .arg(m_settings.serverHost.toString(), cause.message)};
}

} // namespace cr::web
