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
    /// A team by its id, or else by its window, or else by a chat that has none.
    struct TeamRequest {
        QString teamId;
        QString windowId;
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

    /// Gives the name of the team's project.
    void setOn(const TeamRequest &request, bool isOn, const patrol::Done &done);
    /// Writes what is missing, switches patrol on and opens the chats. With no preset, only the team file's
    /// chats.
    void createTeam(const TeamRequest &request, const QString &presetId, const patrol::Done &done);
    void testSwitches(const TeamRequest &request, const patrol::Done &done);
    /// Gives its path.
    void writeTask(const TeamRequest &request, patrol::NewTask task, const patrol::Done &done);
    /// Only one that the team's overview can list.
    void readFile(const QString &teamId, const QString &path,
                  const std::function<void(const Result<File> &)> &done);

signals:
    /// Something in teams() has.
    void changed();

private:
    Result<patrol::TeamPoller *> find(const TeamRequest &request, bool mustBeOn);
    patrol::TeamPoller &add(patrol::StoredTeamState storedState);
    void writePreset(patrol::TeamPoller &poller, const QString &presetId, const patrol::Done &done);
    void noteChange();

    patrol::Context m_context;
    std::map<QString, std::unique_ptr<patrol::TeamPoller>> m_pollers; ///< By folder.
    QJsonArray m_told;
};

} // namespace cr
