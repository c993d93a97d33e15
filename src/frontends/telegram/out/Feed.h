#pragma once

#include "frontends/telegram/Context.h"
#include "frontends/telegram/out/Block.h"

namespace cr::telegram {

/// Mirrors one chat's transcript at home, in order, and says when its turn has finished.
///
/// A mark, which outlives a restart, says from where on elements may be new. Of those, what no block holds is
/// posted; the newest blocks are edited when their elements change.
class Feed
{
public:
    Feed(const Context &context, QString chatId);

    /// Takes note of the chat as it is now, so that what it said can be written even after it has closed.
    void see();
    void finish(bool isSure);
    /// If the chat turns out to have finished some time ago, that is no news.
    void forgetOpenTurn();
    /// The same for every chat, in every place. No feed may exist.
    static void forgetOpenTurns(Posts &posts);

    Priority priority() const;
    Step next();

private:
    struct Mark {
        QString elementId; ///< Empty until the chat is first mirrored.
        bool isBeforeIt = false;
        bool isTurnOpen = false; ///< Its finish has not been told.

        bool operator==(const Mark &) const = default;
    };

    void setMark(const Mark &mark);
    void placeFirstMark(const Chat &chat);
    void moveMarkToEnd();
    qsizetype indexOf(const QString &elementId) const;
    qsizetype firstCandidate() const;
    bool isWanted(qsizetype index) const;
    bool isFinalAnswer(qsizetype index) const;
    bool mayJoinLastBlock(const Element &element) const;
    void refreshBlocks();
    void placeNewElements();
    Step writeBlocks();
    void letGoOfOldBlocks();

    const Context &m_context;
    QString m_chatId;
    Messages m_messages;
    bool m_showsItsEnd = false;
    bool m_isInTurn = false;
    bool m_wasSeenEmpty = false;
    PostPtr m_markPost;
    Mark m_mark;
    QList<Block> m_blocks;
    QString m_finalAnswerId; ///< Until it is written.
    PostPtr m_finishPost;    ///< The same.
    Text m_finishText;
};

} // namespace cr::telegram
