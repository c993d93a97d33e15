#include "sources/cursor/state/TabHistory.h"

#include "support/TestMain.h"

using namespace cr;
using namespace cr::cursor;

class TabHistoryTest : public QObject
{
    Q_OBJECT

    /// The tabs before are the chats 0, 1 and so on. Gives the chat of each tab now, or a question mark.
    static QString follow(const QString &titlesBefore, const QString &titlesNow,
                          Watched watched = Watched::Throughout)
    {
        QList<KnownTab> before;
        for (const QString &title : titlesBefore.split(u','))
            before.append({title, {}, QString::number(before.size())});
        QList<KnownTab> now;
        for (const QString &title : titlesNow.split(u','))
            now.append({title});
        QString chatIds;
        for (const KnownTab &tab : followTabs(knownTabsIn(toStoredText(before)), now, watched))
            chatIds += tab.chatId.isEmpty() ? QString("?") : tab.chatId;
        return chatIds;
    }

private slots:
    void followsTabsThatMoveOrGetNewTitles()
    {
        QCOMPARE(follow("A,B,C", "C,D,A"), "2?0");
        QCOMPARE(follow("A,B,C", "A,X,Y"), "012");
        QCOMPARE(follow("New Chat,New Chat,A", "New Chat,X,A"), "012");
        QCOMPARE(follow("A,B,New Agent", "X,A,B"), "201");
        QCOMPARE(follow("A,New Chat", "A,X", Watched::WithAGap), "01");
    }

    void guessesAtNoTabThatCouldBeAnother()
    {
        QCOMPARE(follow("A,B", "A,X", Watched::WithAGap), "0?");
        QCOMPARE(follow("A,B", "A,New Chat"), "0?");
        QCOMPARE(follow("A,B,C", "A,C,X"), "02?");
        QCOMPARE(follow("A,A,B", "A,B"), "?2");
        QCOMPARE(follow("A,B", "A,B,A"), "?1?");
    }
};

const test::Registered<TabHistoryTest> registeredTabHistoryTest;

#include "TabHistoryTest.moc"
