#pragma once

#include "base/Clock.h"
#include "libs/workspace/ChangeReader.h"
#include "services/review/changes/TurnWatch.h"

#include <QHash>

namespace cr {

class Roster;

/// What has changed in a chat's project. It only reads.
///
/// Error codes: unknown_chat, remote_workspace, no_turn, and those of workspace::failure.
class Review : public QObject
{
public:
    enum class Base { Head, Turn };

    struct Changes {
        workspace::ChangeList list;
        QDateTime since; ///< When the turn began; invalid for Base::Head.
    };

    template <typename Value>
    using Reply = workspace::ChangeReader::Reply<Value>;
    /// Finds the folder of a chat whose window does not tell, and calls back once.
    using FolderLookup = std::function<void(const QString &chatId, std::function<void(Folder)>)>;

    /// `scratchFolder` holds our copies of changed files, and nothing else.
    Review(const Roster &roster, const QString &scratchFolder, FolderLookup lookUp, Clock clock = systemTime);

    void listChanges(const QString &chatId, Base base, const Reply<Changes> &reply);
    /// `path` is one of those listed.
    void readDiff(const QString &chatId, Base base, const QString &path,
                  const Reply<workspace::FileDiff> &reply);
    void readPatch(const QString &chatId, Base base, const Reply<workspace::Patch> &reply);

private:
    /// One side of a comparison, and where the other is.
    struct Origin {
        QString chatId;
        workspace::Location location;
        workspace::BaselinePtr baseline;
        QDateTime since;
    };

    void follow(const QString &chatId);
    void onMerged(const QString &provisionalId, const QString &chatId);
    void beginTurn(const QString &chatId);
    void forgetTurn(const QString &chatId);
    void locate(const QString &chatId, const Reply<workspace::Location> &reply);
    void findOrigin(const QString &chatId, Base base, const Reply<Origin> &reply);

    const Roster &m_roster;
    FolderLookup m_lookUp;
    Clock m_clock;
    workspace::ChangeReader m_reader;
    QHash<QString, TurnWatch> m_watches;
    QList<Origin> m_turns; ///< Oldest first. Destroyed before the reader.
};

} // namespace cr
