#include "frontends/web/transport/Listener.h"

#include "base/Logging.h"
#include "platform/FreePort.h"

#include <QLoggingCategory>

namespace cr::web {
namespace {
Q_LOGGING_CATEGORY(listenerLog, "cr.web")
constexpr std::chrono::seconds retryListeningEvery{2};
} // namespace

Listener::Listener(http::Handler &handler, SettingsStore &settings, Kind kind)
    : m_store(settings), m_settings(settings.current()), m_kind(kind), m_server(handler)
{
    m_retry.setSingleShot(true);
    connect(&m_retry, &QTimer::timeout, this, [this] {
        const QString known = m_problem;
        if (!listen() && m_problem != known)
            qCWarning(listenerLog).noquote() << m_problem;
    });
    connect(&settings, &SettingsStore::changed, this, [this](const Settings &before) {
        if (m_isWanted &&
            (before.serverHost != m_settings.serverHost || portIn(before) != portIn(m_settings)))
            static_cast<void>(listen()); // check() has the reason.
    });
}

Result<> Listener::listen()
{
    m_isWanted = true;
    const auto listening = m_server.listen(m_settings.serverHost, portIn(m_settings));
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

void Listener::serve(const std::optional<QSslConfiguration> &certificate)
{
    if (certificate) {
        m_server.encryptWith(*certificate);
        if (!m_isWanted)
            warnIfFailed(listen());
    } else if (std::exchange(m_isWanted, false)) {
        m_retry.stop();
        m_server.close();
        emit portChanged(0);
    }
}

Check Listener::check() const
{
    const bool isPlain = m_kind == Kind::Plain;
    const QString name = isPlain ? QString(check_name::port) : QString(check_name::httpsPort);
    if (m_problem.isEmpty())
        return {name};
    const Remedy move{tr("Use another port"), tr("Each phone will have to scan a new QR code."),
                      [this] { return m_store.set(portSetting(), QString::number(findQuietPort())); }};
    return {.name = name,
            .state = Check::State::Unavailable,
            .reason = isPlain ? tr("Phones cannot connect.") : tr("Phones cannot connect over HTTPS."),
            .fix = m_problem,
            .remedy =
                m_portIsToBlame && !m_store.isOverridden(portSetting()) ? std::optional(move) : std::nullopt,
            .isUrgent = true};
}

QString Listener::portSetting() const
{
    return m_kind == Kind::Plain ? QString(setting::serverPort) : QString(setting::httpsPort);
}

quint16 Listener::portIn(const Settings &settings) const
{
    return m_kind == Kind::Plain ? settings.serverPort : settings.securePort();
}

Error Listener::explain(const Error &cause) const
{
    const QString port = QString::number(portIn(m_settings));
    if (cause.code == http::failure::portInUse)
        return {cause.code, tr("%1 %2 is in use by another program; stop it, or set %1 to a free port.")
                                .arg(portSetting(), port)};
    if (cause.code == http::failure::portForbidden)
        return {cause.code, tr("%1 %2 is reserved by the system; set %1 to another port above 1023.")
                                .arg(portSetting(), port)};
    return {cause.code,
            tr("SERVER_HOST %1 cannot be listened on (%2); set it to an address of this computer, "
               "or to 0.0.0.0.")
                .arg(m_settings.serverHost.toString(), cause.message)};
}

} // namespace cr::web
