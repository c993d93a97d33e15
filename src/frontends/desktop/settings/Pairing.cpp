#include "frontends/desktop/settings/Pairing.h"

#include "base/InThread.h"
#include "platform/Firewall.h"

#include <QCoreApplication>

namespace cr::desktop {
namespace {
/// Time for someone who has begun to type the old code to finish.
constexpr int renewalLeadSeconds = 60;
constexpr int overdueSeconds = 40;
} // namespace

Pairing::FirewallOpener Pairing::systemFirewallOpener()
{
    if (!firewall::isSupported())
        return {};
    return [program = QCoreApplication::applicationFilePath()] { return firewall::allow(program); };
}

Pairing::Pairing(Context context, Clock clock, FirewallOpener opener)
    : m_context(std::move(context)), m_clock(std::move(clock)), m_openFirewall(std::move(opener))
{
    m_tick.setInterval(std::chrono::seconds(1));
    connect(&m_tick, &QTimer::timeout, this, &Pairing::tick);
    connect(&m_context.access, &Access::paired, this, [this](const Device &device) {
        m_pairedName = device.name;
        tick();
    });
    connect(&m_context.address, &PhoneAddress::changed, this, [this] {
        findObstacle();
        tick();
        emit adaptersChanged();
    });
    findObstacle();
}

void Pairing::setShown(bool isShown)
{
    m_isShown = isShown;
    if (isShown)
        m_tick.start();
    else
        m_tick.stop();
    tick();
}

QVariantList Pairing::adapters() const
{
    if (!addressFollowsAdapter(m_context.settings.current()) ||
        m_context.settings.isOverridden(setting::networkAdapter))
        return {};
    QVariantList choices{QStringList{QString(""), tr("Automatic")}};
    QStringList listed;
    for (const Adapter &card : m_context.address.adapters()) {
        if (!listed.contains(card.name))
            choices.append(QStringList{card.name, tr("%1 (%2)").arg(card.name, card.address.toString())});
        listed.append(card.name);
    }
    if (!adapter().isEmpty() && !listed.contains(adapter()))
        choices.append(QStringList{adapter(), tr("%1 (not connected)").arg(adapter())});
    return choices;
}

void Pairing::chooseAdapter(const QString &name)
{
    if (const auto stored = m_context.settings.set(setting::networkAdapter, name); !stored) {
        m_obstacle = stored.error().message;
        emit changed();
        emit adaptersChanged();
    }
}

void Pairing::pairAnother()
{
    m_pairedName.clear();
    tick();
}

void Pairing::openFirewall()
{
    if (!canOpenFirewall())
        return;
    m_isFirewallAsked = true;
    m_firewallNews = tr("Windows is asking for an administrator's consent.");
    emit changed();
    runInThread(this, m_openFirewall, [this](const Result<> &opened) {
        m_isFirewallAsked = static_cast<bool>(opened);
        m_firewallNews = opened ? tr("The firewall now lets phones in on private networks. If Windows calls "
                                     "yours public, change that in its Settings, under Network & internet.")
                                : opened.error().message;
        emit changed();
    });
}

void Pairing::tick()
{
    const QDateTime now = m_clock();
    if (!m_isShown || !m_isListening || !m_pairedName.isEmpty()) {
        m_code.reset();
    } else if (!m_code || !m_code->isGoodAt(now, renewalLeadSeconds)) {
        if (!m_code)
            m_waitingSince = now;
        m_code = m_context.access.issueCode();
    }
    m_isOverdue = m_code && m_waitingSince.secsTo(now) >= overdueSeconds;
    emit changed();
}

void Pairing::findObstacle()
{
    Check worst = m_context.address.check();
    m_isListening = true;
    for (const Check &check : m_context.checks()) {
        if (check.name == check_name::port && check.state != Check::State::Works) {
            worst = check;
            m_isListening = false;
        }
    }
    for (const Check &check : m_context.https.checks()) {
        if (worst.state == Check::State::Works && check.state != Check::State::Works)
            worst = check;
    }
    m_obstacle = (worst.reason + u' ' + worst.fix).trimmed();
}

} // namespace cr::desktop
