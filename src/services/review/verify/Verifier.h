#pragma once

#include "base/Worker.h"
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
    struct VerifyRequest {
        QString chatId;
        QString actor;
        QString actorId; ///< Empty at the desk.
    };

    Verifier(Hub &hub, Database &database, const Settings &settings);

    /// What the user agrees to with `isAutomatic`.
    static QString automaticWarning();

    CheckCommand commandIn(const Folder &folder) const;
    Result<> setCommand(const VerifyRequest &order, const CheckCommand &check);

    /// `shownCommand` is what the user expects to run. judged() or dropped() follows.
    Result<> verify(const VerifyRequest &order, const QString &shownCommand);
    /// Verifies, if the project has opted in.
    void noteFinish(const QString &chatId);
    Result<> sendEvidence(const VerifyRequest &order);

    std::optional<Verification> latest(const QString &chatId) const;
    /// As docs/protocol.md has it.
    Result<QJsonObject> describe(const QString &chatId) const;
    /// By chat id, a line for each that has a verdict or is being verified.
    QJsonObject overview() const;

signals:
    void changed();
    void judged(const QString &chatId, const cr::Verification &verification);
    /// While a check waited for its turn, its command changed, its chat closed or remote control was paused.
    void dropped(const QString &chatId);

private:
    struct Pending {
        VerifyRequest order;
        Folder folder;
        Verification verification;
        bool hasBegun = false;
    };

    void answer(const Request &request, const Action &action, const QString &typed,
                ActionCallback acted) override;

    Result<Folder> folderFor(const VerifyRequest &order) const;
    bool isPending(const QString &chatId) const;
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
