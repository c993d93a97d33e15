#include "services/access/network/Tailscale.h"

#include "base/InThread.h"
#include "storage/KeyValueStore.h"

using namespace std::chrono_literals;

namespace cr {

Tailscale::Tailscale(Database &database, const SettingsStore &settings)
    : m_database(database), m_settings(settings.current()),
      m_url(recall(database, "tailscale url")), m_ours{recall(database, "tailscale port").toInt(),
                                                       recall(database, "tailscale target")}
{
    m_look.setSingleShot(true);
    connect(&m_look, &QTimer::timeout, this, &Tailscale::look);
    connect(&settings, &SettingsStore::changed, this, [this](const Settings &before) {
        if (before.tailscaleServe != m_settings.tailscaleServe) {
            look();
            emit changed();
        }
    });
}

/// Whatever takes our port next must not be published at the address that holds the phones' tokens.
Tailscale::~Tailscale()
{
    if (m_ours.port != 0)
        tailscale::bringAbout({m_settings.tailscalePath, {}, m_ours, m_url});
}

void Tailscale::setPort(quint16 port)
{
    if (std::exchange(m_port, port) != port && (m_settings.tailscaleServe || !m_url.isEmpty()))
        look();
}

void Tailscale::look()
{
    m_looksAgain = std::exchange(m_isLooking, true);
    if (m_looksAgain)
        return;
    // While our port is another program's, nothing may lead to it.
    const bool canServe = m_settings.tailscaleServe && m_port != 0 && listensOnLoopback();
    const tailscale::DesiredState desired{
        m_settings.tailscalePath, canServe ? "http://127.0.0.1:" + QString::number(m_port) : QString(),
        m_ours, m_url};
    runInThread(
        this, [desired] { return tailscale::bringAbout(desired); },
        [this](const tailscale::State &state) { note(state); });
}

QList<Check> Tailscale::steps() const
{
    using Step = tailscale::State::Step;
    const tailscale::State state = m_state.value_or(tailscale::State());
    QList<Check> steps{
        {"tailscale installed", Check::State::Degraded, tr("Tailscale is not installed."),
         tr("Install it from tailscale.com/download, here and on your phone. If it is in an unusual place, "
            "set TAILSCALE_PATH.")},
        {"tailscale connected", Check::State::Degraded, tr("Tailscale is not connected."),
         (tr("Start it and sign in, with the same account on your phone.") + u' ' + state.complaint)
             .trimmed()},
        {"tailscale certificates", Check::State::Degraded, tr("HTTPS is not enabled in your tailnet."),
         tr("Turn on MagicDNS and HTTPS Certificates at login.tailscale.com/admin/dns.")},
        servingStep()};
    for (qsizetype index = 0; index < steps.size(); ++index) {
        const auto step = static_cast<Step>(index);
        if (step < state.step && step != Step::Serve)
            steps[index] = {steps[index].name};
        else if (step > state.step || !m_state)
            steps[index] = {steps[index].name, Check::State::Degraded};
    }
    return steps;
}

Check Tailscale::servingStep() const
{
    const QString name = "tailscale serving";
    const tailscale::State state = m_state.value_or(tailscale::State());
    if (!state.complaint.isEmpty())
        return {name, Check::State::Unavailable, tr("Tailscale does not serve us."), state.complaint};
    if (!listensOnLoopback())
        return {name, Check::State::Unavailable, tr("Tailscale cannot reach our port."),
                tr("Set SERVER_HOST to 0.0.0.0 or 127.0.0.1.")};
    if (!m_settings.tailscaleServe || state.port == 0)
        return {name, Check::State::Degraded};
    if (state.isPublic)
        return {name, Check::State::Degraded,
                tr("Tailscale Funnel opens CursorRemote to the whole internet."),
                tr("Turn that off with: tailscale funnel --https=%1 off").arg(state.port)};
    return {name, Check::State::Works, m_url.toString()};
}

bool Tailscale::listensOnLoopback() const
{
    return m_settings.serverHost == QHostAddress::LocalHost ||
           m_settings.serverHost.isEqual(QHostAddress::Any, QHostAddress::ConvertUnspecifiedAddress);
}

void Tailscale::note(const tailscale::State &state)
{
    m_isLooking = false;
    m_state = state;
    if (std::exchange(m_ours, state.ours) != state.ours) {
        remember(m_database, "tailscale port", QString::number(m_ours.port));
        remember(m_database, "tailscale target", m_ours.target);
    }
    QUrl url = m_url;
    if (state.port != 0)
        url = QUrl("https://" + state.host +
                   (state.port == 443 ? QString() : u':' + QString::number(state.port)));
    if (!m_settings.tailscaleServe &&
        (m_ours.port == 0 || (!state.host.isEmpty() && state.host != m_url.host())))
        url.clear();
    if (std::exchange(m_url, url) != url)
        remember(m_database, "tailscale url", url.toString());

    if (m_looksAgain) {
        look();
    } else if (m_settings.tailscaleServe || m_ours.port != 0) {
        m_look.start(state.port != 0 ? 60s : 10s);
    }
    emit changed();
}

} // namespace cr
