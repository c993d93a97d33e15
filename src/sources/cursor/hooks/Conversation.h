#pragma once

#include "sources/cursor/disk/TranscriptFile.h"
#include "sources/cursor/hooks/Turns.h"

#include <functional>

namespace cr::cursor {

/// One chat's messages, put together from three records. The transcript gives the order and the text between
/// tools. The hooks are first, and have the results. The database is late, and fills in what both lack.
class Conversation
{
public:
    void takeTranscript(const TranscriptUpdate &update);
    /// Oldest first. `isWhole` if there is nothing older.
    void takeStored(const QList<ChatEntry> &messages, bool isWhole);

    void hear(const HookCall &call);
    /// For a call that we have denied, which Cursor may not report.
    void markSkipped(const QString &toolCallId);
    /// A card has been answered at the desk, and nothing tells whether with Run or with Skip.
    void markAnswered(const QDateTime &at);
    void addNote(const QString &action, const QString &text);

    bool hasTranscript() const { return !m_transcript.turns().isEmpty(); }
    /// How the transcript says that the newest turn ended.
    TranscriptUpdate::End endOfLastTurn() const;
    const QDateTime &transcriptModifiedAt() const { return m_transcriptModifiedAt; }
    QString firstPrompt() const;
    /// The steps of the newest turn, with the ids that visitBackwards() gives them.
    QList<ChatEntry> lastSteps() const;
    /// Newest first, until `visit` returns false. False if it did.
    bool visitBackwards(const std::function<bool(const ChatEntry &)> &visit) const;

private:
    struct HeardTurn : Turn {
        QString generation;
        QString afterTurnId;
        QHash<QString, QString> afterStepIds; ///< What each step followed when it was heard.
        QHash<QString, QDateTime> startTimes;
    };
    /// What the records have of one turn.
    struct Records {
        QString id;
        const Turn *written = nullptr;
        const Turn *stored = nullptr;
        const HeardTurn *heard = nullptr;
    };

    QList<Records> writtenTurns() const;
    QList<Records> allTurns() const;
    static QList<ChatEntry> stepsOf(const Records &turn);
    static QList<ChatEntry> withHeardSteps(const QList<ChatEntry> &written, const HeardTurn &heard);

    void beginTurn(const HookCall &call);
    HeardTurn &turnOf(const HookCall &call);
    HeardTurn &addHeardTurn(HeardTurn turn);
    ChatEntry &addHeardStep(HeardTurn &turn, const ChatEntry &step);
    void finishTool(const HookCall &call);

    TurnList m_transcript;
    TranscriptUpdate::End m_transcriptEnd = TranscriptUpdate::End::None;
    QDateTime m_transcriptModifiedAt;
    TurnList m_stored;
    bool m_isStoredWhole = false;
    QList<HeardTurn> m_heard;
};

/// What ties a call's step, its request and its result together.
QString toolCallIdOf(const HookCall &call);

} // namespace cr::cursor
