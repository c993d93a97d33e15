#include "model/ChatStatus.h"

#include "support/TestMain.h"

using namespace cr;

class ChatStatusTest : public QObject
{
    Q_OBJECT

    static QString labelOf(AgentStatus status, Health::State health)
    {
        return statusOf({.status = status, .health = {health}}).label;
    }

private slots:
    void hasItsOwnWordsForEachHealth()
    {
        using enum Health::State;
        QStringList labels;
        for (const Health::State health : {Ok, Disconnected, Unreadable, Stale})
            labels.append(labelOf(AgentStatus::Idle, health));
        QCOMPARE(labels.join(", "), "Idle, Not connected, Cannot read this chat, Not live");
        QCOMPARE(labelOf(AgentStatus::Unknown, Ok), "Status unknown");
    }

    void listsAChatOffScreenAsWorkingButNeverAsIdle()
    {
        QCOMPARE(labelOf(AgentStatus::Generating, Health::State::Stale), "Writing");
        QCOMPARE(labelOf(AgentStatus::Unknown, Health::State::Stale), "Not live");
    }
};

const test::Registered<ChatStatusTest> registeredChatStatusTest;

#include "ChatStatusTest.moc"
