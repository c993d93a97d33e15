#pragma once

#include "ports/ChatSource.h"
#include "sources/cursor/disk/ChatDatabase.h"
#include "sources/cursor/hooks/HookServer.h"
#include "sources/cursor/hooks/MessageView.h"
#include "sources/cursor/hooks/TurnState.h"

#include <QDeadlineTimer>
#include <QPointer>

namespace cr::cursor {

/// What the hooks and Cursor's files have told of one chat, and the hooks of it that we hold.
class HookedChat : public QObject
{
    Q_OBJECT

public:
    HookedChat(QString chatId, ChatDatabase &database);

    /// False for the stop of a turn that another has replaced.
    bool hear(const HookCall &call);
    void read(const LogEvent &event);
    void takeTranscript(const TranscriptUpdate &update);
    /// Takes the newest messages from the database.
    void readStored();
    void loadOlder(const ActionCallback &acted);

    void holdCommand(HookLink *link);
    /// The hook takes no follow-up for the time of `delay`.
    void holdStop(HookLink *link, std::chrono::milliseconds delay);
    /// Lets go of the held stop hook, if there is one.
    void releaseStop();
    void releaseCommands(const std::function<QJsonObject(const HookCall &)> &replyTo) const;
    /// Call when a hook that asked for a permission has ended.
    void notePermission(const HookCall &call, const QString &permission);
    void addNote(const QString &action, const QString &text);

    const QString &id() const { return m_id; }
    QList<HookLink *> heldCommands() const;
    /// Null unless it could take a follow-up now.
    HookLink *heldStop() const;
    const Conversation &conversation() const { return m_conversation; }
    const Messages &messages() const { return m_view.messages(); }
    bool isLoaded() const { return m_isLoaded; }
    /// Call after a change to `turn`.
    void update();

    TurnState turn;
    Folder root; ///< As the hooks name it; unknown for a workspace of several folders.
    QString project;
    QString transcriptPath;
    QString mode;
    QString model;
    QString error;
    bool editsOutsideRoot = false; ///< By its latest edit.
    bool isHeard = false;          ///< Since our start.

signals:
    void changed();

private:
    void whenLoaded(const std::function<void()> &change);
    void finishLoading();
    void followLink(HookLink *link) const;

    QString m_id;
    ChatDatabase &m_database;
    Conversation m_conversation;
    MessageView m_view;
    /// What is heard has its place only once the history is known.
    QList<std::function<void()>> m_earlyChanges;
    bool m_isLoaded = false;
    QList<ChatEntry> m_stored;
    bool m_hasOlderStored = false;
    bool m_isReadingStored = false;
    QList<QPointer<HookLink>> m_commands;
    QPointer<HookLink> m_stop;
    QDeadlineTimer m_stopDelay;
};

} // namespace cr::cursor
