#include "services/awake/KeepAwake.h"

#include "hub/Roster.h"

#include <QPointer>

#include <algorithm>

namespace cr {
namespace {
constexpr int maxWaitSeconds = 60 * 60;
constexpr std::chrono::seconds watchMainsEvery{5};
} // namespace

KeepAwake::KeepAwake(const Roster &roster, const SettingsStore &settings, Power &power, Clock clock)
    : m_roster(roster), m_settings(settings.current()), m_power(power), m_clock(std::move(clock))
{
    m_mainsWatch.setInterval(watchMainsEvery);
    connect(&m_mainsWatch, &QTimer::timeout, this, [this] {
        review();
        askAboutMains();
    });
    connect(&roster, &Roster::overviewChanged, this, &KeepAwake::review);
    connect(&settings, &SettingsStore::changed, this, &KeepAwake::review);
}

Check KeepAwake::check() const
{
    if (!m_settings.keepAwake || !m_power.wasRefused())
        return {"keep awake"};
    return {"keep awake", Check::State::Degraded,
            tr("The system would not stay awake while an agent worked."),
            tr("Turn off sleep on mains power in the system's settings.")};
}

bool KeepAwake::isWanted()
{
    const bool anyWorks = std::ranges::any_of(m_roster.chats(), isWorking, &Chat::status);
    // A silence may be a long step. That gets as long as a wait for the user.
    const bool anyWaits = std::ranges::any_of(m_roster.chats(), [](const Chat &chat) {
        return chat.isSilent || chat.status == AgentStatus::WaitingApproval;
    });
    if (anyWorks || !anyWaits)
        m_waitingSince = {};
    else if (!m_waitingSince.isValid())
        m_waitingSince = m_clock();
    return m_settings.keepAwake &&
           (anyWorks || (anyWaits && qAbs(m_waitingSince.secsTo(m_clock())) < maxWaitSeconds));
}

void KeepAwake::review()
{
    if (!isWanted()) {
        m_mainsWatch.stop();
        hold(false);
    } else if (!m_mainsWatch.isActive()) {
        m_mainsWatch.start();
        askAboutMains();
    }
}

void KeepAwake::askAboutMains()
{
    m_power.askIsOnMains([self = QPointer(this)](bool isOnMains) {
        if (self)
            self->hold(isOnMains && self->m_mainsWatch.isActive());
    });
}

void KeepAwake::hold(bool on)
{
    if (std::exchange(m_isHeld, on) == on)
        return;
    if (on)
        m_power.stayAwake(tr("An agent is at work in Cursor"));
    else
        m_power.allowSleep();
}

} // namespace cr
