#pragma once

#include "frontends/telegram/in/Answers.h"
#include "frontends/telegram/in/ChatSelection.h"
#include "frontends/telegram/in/DeleteCommands.h"
#include "frontends/telegram/in/HistoryCommands.h"
#include "frontends/telegram/in/ModeAndStopCommands.h"
#include "frontends/telegram/in/OperatorCommands.h"
#include "frontends/telegram/in/PatrolCommands.h"
#include "frontends/telegram/in/Registration.h"
#include "frontends/telegram/in/StatusCommands.h"
#include "frontends/telegram/in/SyncCommands.h"
#include "frontends/telegram/in/VerifyCommands.h"

namespace cr::telegram {

/// Checks who an update is from and where, and hands it to the part that deals with it.
class Dispatcher
{
public:
    Dispatcher(const Context &context, Feeds &feeds, Cards &cards);

    void handle(const Update &update);
    bool isFromUser(const Update &update) const;

    /// For setMyCommands.
    QJsonArray commandMenu() const;
    SyncCommands &syncing() { return m_syncCommands; }
    const SyncCommands &syncing() const { return m_syncCommands; }

private:
    /// What a command needs before it runs. Each includes those before it.
    enum class Needs {
        User,
        TrustedPlace,
        OpenChat,
    };

    struct BotCommand {
        QString name;
        QString description;
        Needs needs = Needs::User;
        std::function<void(const Update &, const QString &chatId)> run;
        bool goesStale = false; ///< Hours later, it would hit something else than was meant.
    };

    QList<BotCommand> listCommands();
    bool mustWait(const Update &update) const;
    void turnAway(const Update &update);
    bool isInTrustedPlace(const Update &update);
    std::optional<QString> chatFor(const Update &update);
    void releaseHeld(qint64 privateChat);
    void onCommand(const Update &update);
    void onText(const Update &update);
    void onTap(const Update &tap);
    void help(const Update &update);

    const Context &m_context;
    Replies m_replies;
    CommandSubmitter m_submitter;
    Targets m_targets;
    Handler m_base;
    Prompts m_prompts;
    HeldPrompts m_held;
    Answers m_answers;
    SyncCommands m_syncCommands;
    Registration m_registration;
    DeleteCommands m_deleteCommands;
    ModeAndStopCommands m_modeAndStopCommands;
    ChatSelection m_chatSelection;
    StatusCommands m_statusCommands;
    HistoryCommands m_historyCommands;
    OperatorCommands m_operatorCommands;
    PatrolCommands m_patrolCommands;
    VerifyCommands m_verifyCommands;
    QList<BotCommand> m_commands;
    QList<Update> m_waiting;
};

} // namespace cr::telegram
