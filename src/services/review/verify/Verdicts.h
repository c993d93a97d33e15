#pragma once

#include "libs/git/Host.h"
#include "model/Folder.h"
#include "services/review/verify/Verdict.h"

#include <QObject>
#include <QSet>

namespace cr {

class Database;
class FingerprintWatch;
class Roster;

/// Each chat's latest verdict, kept on disk and held against its folder. A folder is watched for as long as
/// an open chat has a verdict on it that holds.
class Verdicts : public QObject
{
    Q_OBJECT

public:
    Verdicts(const Roster &roster, Database &database, git::Scratch scratch);

    QStringList chatIds() const { return m_verdicts.keys(); }
    /// It is outdated unless its folder is known to be as it was judged.
    std::optional<Verdict> of(const QString &chatId) const;
    /// Whether its folder is being read for the first time since we started, or since its chat opened.
    bool isBeingCompared(const QString &chatId) const;
    /// Reads the chat's folder anew if its verdict still holds, and then calls back.
    void compare(const QString &chatId, const std::function<void()> &then);
    QStringList ownFilesIn(const QString &projectKey) const;

    /// Until put(), this is what the next start finds.
    void begin(const QString &chatId, const Verdict &interrupted);
    void put(const QString &chatId, const Verdict &verdict);
    void dismiss(const QString &chatId);

signals:
    /// What of() gives for that chat may have changed.
    void changed(const QString &chatId);

private:
    Folder folderOf(const QString &chatId) const;
    bool isWatchable(const QString &chatId) const;
    void follow(const QString &chatId);
    void updateWatches();
    void holdAgainst(const QString &projectKey, const Result<QString> &digest);
    void store(const QString &chatId);
    void write(const QString &chatId, const Verdict &verdict);

    const Roster &m_roster;
    Database &m_database;
    git::Scratch m_scratch;
    QHash<QString, Verdict> m_verdicts; ///< By chat.
    QHash<QString, Folder> m_folders;   ///< Where those chats were last seen to work.
    QSet<QString> m_compared;           ///< The chats whose verdicts have been held against a watch's report.
    QSet<QString> m_begun;
    QHash<QString, FingerprintWatch *> m_watches; ///< By project.
};

} // namespace cr
