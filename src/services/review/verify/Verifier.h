#pragma once

#include "base/Worker.h"
#include "model/Actor.h"
#include "model/Folder.h"
#include "ports/RequestOwner.h"
#include "services/review/verify/Verdicts.h"
#include "storage/Database.h"

namespace cr {

class CheckRun;
struct Hub;
struct Settings;

struct CheckCommand {
    QString command; ///< Empty for none.
    bool isAutomatic = false;
};

/// Runs a project's check command for a chat, and keeps the latest verdict. A FAIL waits in the inbox, from
/// where its evidence can be sent to that chat.
class Verifier : public QObject, private RequestOwner
{
    Q_OBJECT

public:
    struct ChatCheck {
        CheckCommand stored;
        bool isRunning = false;
        std::optional<Verification> latest;
        bool canSendEvidence = false;
    };

    Verifier(Hub &hub, Database &database, const Settings &settings);

    CheckCommand commandIn(const Folder &folder) const;
    /// Gives it as it was stored.
    Result<CheckCommand> setCommand(const QString &chatId, const CheckCommand &check);

    /// `shownCommand` is what the user expects to run. judged() or dropped() follows.
    Result<> verify(const QString &chatId, const QString &shownCommand, const Actor &actor);
    /// Verifies, if the project has opted in.
    void noteFinish(const QString &chatId);
    /// Ends the chat's check, or drops one that waits.
    Result<> cancel(const QString &chatId);
    /// Reads the folder once more first, so that no outdated FAIL goes out.
    void sendEvidence(const QString &chatId, const Actor &actor, const Worker::Reply<void> &reply);

    std::optional<Verification> latest(const QString &chatId) const;
    /// If it is not yet known whether the verdict holds, the reply waits for that.
    void checkOf(const QString &chatId, const Worker::Reply<ChatCheck> &reply);
    QStringList chatsWithVerdicts() const { return m_verdicts.chatIds(); }
    QStringList chatsBeingVerified() const;

signals:
    void changed();
    void judged(const QString &chatId, const cr::Verification &verification);
    /// While a check waited for its turn, its command changed, its chat closed, remote control was paused or
    /// it was cancelled.
    void dropped(const QString &chatId);

private:
    struct Pending {
        QString chatId;
        Actor actor;
        Folder folder;
        QString command;
        Worker *worker = nullptr;    ///< Null until it has begun.
        bool hasAgentWorked = false; ///< In its folder, since it began.
    };

    void answer(const Request &request, const Action &action, const QString &typed,
                ActionCallback acted) override;

    Result<Folder> folderFor(const QString &chatId) const;
    void follow(const QString &chatId);
    void beginWhatCanGo();
    void drop(const Pending &waiting, const QString &result);
    void begin(Pending &next);
    void conclude(const Worker *worker, const CheckRun &run);
    Result<> checkEvidence(const QString &chatId) const;
    void postCard(const QString &chatId);
    void withdrawOutdatedEvidence(const QString &chatId);

    Hub &m_hub;
    Database &m_database;
    const Settings &m_settings;
    git::Scratch m_scratch;
    Verdicts m_verdicts;
    QHash<QString, bool> m_offersSending; ///< By chat, for the cards that are posted.
    QList<Pending> m_pending;
};

} // namespace cr
