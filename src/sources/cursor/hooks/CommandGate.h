#pragma once

#include "platform/Screen.h"
#include "settings/SettingsStore.h"
#include "sources/cursor/hooks/HookedChats.h"

namespace cr {
struct Hub;
}

namespace cr::cursor {

/// Answers the hooks that ask for a permission, or holds them for the user.
class CommandGate : public QObject
{
public:
    CommandGate(Hub &hub, const SettingsStore &settings, HookedChats &chats);

    void useScreen(OpenScreen open) { m_openScreen = open; }
    /// Whether a phone or a Telegram user is there to answer. Until this is set, none is.
    void setDeviceCheck(std::function<bool()> hasDevice) { m_hasDevice = std::move(hasDevice); }

    /// `chat` is null for a project's hook, and for a call that names no chat.
    void take(HookLink *link, HookedChat *chat);
    void answer(HookedChat &chat, const Request &request, const Action &action, const ActionCallback &acted);
    static void stop(HookedChat &chat, const ActionCallback &acted);

private:
    QJsonObject decide(const HookCall &call, const HookedChat *chat) const;
    void tellHooksWhatToAsk() const;
    bool shouldHold() const;
    void releaseIfUnwanted();

    Hub &m_hub;
    const Settings &m_settings;
    HookedChats &m_chats;
    OpenScreen m_openScreen = nullptr;
    std::function<bool()> m_hasDevice;
    QTimer m_review;
};

} // namespace cr::cursor
