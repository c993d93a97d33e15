#pragma once

#include "platform/keychain/SystemKeychain.h"
#include "services/guard/Guard.h"
#include "services/review/verify/Verifier.h"
#include "sources/agent/AgentSource.h"
#include "storage/Secrets.h"

#include <QTemporaryDir>

namespace cr {

/// The built-in agent for a command line that finds no running instance. It shares the user's settings, rules
/// and trust, but has a hub of its own and does not hold `DATA_DIR`, so the app or another can start
/// meanwhile.
class StandaloneAgent
{
public:
    static Result<std::unique_ptr<StandaloneAgent>> start();

    Hub &hub() { return *m_hub; }
    BuiltInAgent &agent() { return m_agent; }

private:
    StandaloneAgent(std::unique_ptr<SettingsStore> settings, std::unique_ptr<Database> state,
                    std::unique_ptr<Database> ownState, std::unique_ptr<Hub> hub);

    std::unique_ptr<SettingsStore> m_settings;
    std::unique_ptr<Database> m_state;
    std::unique_ptr<Database> m_ownState;
    std::unique_ptr<Hub> m_hub;
    QTemporaryDir m_scratch;
    SystemKeychain m_keychain;
    Secrets m_secrets;
    Guard m_guard;
    Verifier m_verifier;
    llm::Client m_model;
    agent::AgentSource m_agent;
};

} // namespace cr
