#pragma once

#include "services/patrol/TeamFiles.h"
#include "services/patrol/TeamPoller.h"

#include <QJsonArray>

#include <map>

namespace cr {

/// Keeps teams of agents moving: wakes the chat that a file is addressed to.
class Patrol : public QObject
{
    Q_OBJECT

public:
    /// A team by its id, or else by its window, or else by a chat that has none; and who asks.
    struct TeamRequest {
        QString teamId;
        QString windowId;
        QString actor;
        QString actorId; ///< Empty at the desk.
        QString chatId;
    };

    struct File {
        QString facts; ///< Its front matter, on one line.
        QString markdown;
    };

    explicit Patrol(patrol::Context context);

    /// A team for each project of Cursor's that has a folder, and each other one that is on.
    QJsonArray teams() const;
    /// `[{id, name, roles}]`.
    static QJsonArray presets();
    /// The worst that stands in a running team's way.
    Check check() const;

    Result<> setOn(const TeamRequest &order, bool isOn);
    /// Writes what is missing, switches patrol on and opens the chats. With no preset, only the team file's
    /// chats.
    void createTeam(const TeamRequest &order, const QString &presetId, const patrol::Done &done);
    void testSwitches(const TeamRequest &order, const patrol::Done &done);
    /// Gives its path.
    Result<QString> writeTask(const TeamRequest &order, patrol::NewTask task);
    /// Only one that the team's overview can list.
    Result<File> readFile(const QString &teamId, const QString &path) const;

signals:
    /// Something in teams() has.
    void changed();

private:
    Result<patrol::TeamPoller *> find(const TeamRequest &order, bool mustBeOn);
    patrol::TeamPoller &add(patrol::StoredTeamState storedState);
    Result<> writePreset(patrol::TeamPoller &poller, const QString &presetId);
    void noteChange();

    patrol::Context m_context;
    std::map<QString, std::unique_ptr<patrol::TeamPoller>> m_pollers; ///< By folder.
    QJsonArray m_told;
};

} // namespace cr
