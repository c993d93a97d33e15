#pragma once

#include "base/Worker.h"
#include "model/Actor.h"
#include "model/Folder.h"
#include "model/Verification.h"
#include "ports/RequestOwner.h"
#include "storage/Database.h"

#include <QHash>

namespace cr {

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
    };

    Verifier(Hub &hub, Database &database, const Settings &settings);

    CheckCommand commandIn(const Folder &folder) const;
    /// Gives it as it was stored.
    Result<CheckCommand> setCommand(const QString &chatId, const CheckCommand &check);

    /// `shownCommand` is what the user expects to run. judged() or dropped() follows.
    Result<> verify(const QString &chatId, const QString &shownCommand, const Actor &actor);
    /// Verifies, if the project has opted in.
    void noteFinish(const QString &chatId);
    Result<> sendEvidence(const QString &chatId, const Actor &actor);

    std::optional<Verification> latest(const QString &chatId) const;
    Result<ChatCheck> checkOf(const QString &chatId) const;
    /// The latest of each chat, by its id.
    const QHash<QString, Verification> &verdicts() const { return m_latest; }
    QStringList chatsBeingVerified() const;

signals:
    void changed();
    void judged(const QString &chatId, const cr::Verification &verification);
    /// While a check waited for its turn, its command changed, its chat closed or remote control was paused.
    void dropped(const QString &chatId);

private:
    struct Pending {
        QString chatId;
        Actor actor;
        Folder folder;
        Verification verification;
        bool hasBegun = false;
    };

    void answer(const Request &request, const Action &action, const QString &typed,
                ActionCallback acted) override;

    Result<Folder> folderFor(const QString &chatId) const;
    void beginWhatCanGo();
    void conclude(const QString &chatId, const Verification &result);
    void outdate(const QString &chatId);
    void store(const QString &chatId, const Verification &verification);

    Hub &m_hub;
    Database &m_database;
    const Settings &m_settings;
    QHash<QString, Verification> m_latest; ///< By chat.
    QList<Pending> m_pending;
};

} // namespace cr
