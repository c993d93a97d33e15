#pragma once

#include "sources/cursor/hooks/HookedChats.h"

namespace cr {
class Roster;
}

namespace cr::cursor {

/// Gets prompts into chats through hooks: as the follow-up of a held stop hook, or beside a tool's result.
class PromptDelivery : public QObject
{
public:
    PromptDelivery(Roster &roster, HookedChats &chats);

    void send(HookedChat &chat, const PromptJob &job);

    void takeStop(HookLink *link, HookedChat &chat);
    void takeToolResult(HookLink *link, const HookedChat &chat);
    /// Looks for what shows that a prompt has arrived.
    void hear(HookedChat &chat, const HookEvent &event);

private:
    struct FollowUp {
        QString text;
        std::function<void(Delivery)> report;
    };

    struct Steering {
        PromptJob job;
        QString turnId;
        QString callId;
        bool isPrinted = false;
    };

    void offerHeldStops();
    void confirmSteering(HookedChat &chat);
    void followUp(HookLink *link, HookedChat &chat, const PromptJob &job);
    void steer(HookLink *link, HookedChat &chat, const PromptJob &job);
    void postpone(const HookedChat &chat, const PromptJob &job);

    Roster &m_roster;
    HookedChats &m_chats;
    // By chat id.
    QHash<QString, FollowUp> m_unconfirmed;
    QHash<QString, Steering> m_steering;
    QSet<QString> m_wantSteering;
    QHash<QString, QPointer<HookLink>> m_toolResults;
};

} // namespace cr::cursor
