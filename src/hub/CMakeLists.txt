add_module(hub
    SOURCES
        ActionRunner.cpp
        Confirmations.cpp
        EventLog.cpp
        Hub.cpp
        Inbox.cpp
        Lanes.cpp
        Outbox.cpp
        OutcomeStore.cpp
        PromptMark.cpp
        PromptQueue.cpp
        PromptSender.cpp
        PromptStore.cpp
        Roster.cpp
    USES ports storage)
