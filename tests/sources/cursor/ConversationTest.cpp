#include "sources/cursor/hooks/Conversation.h"
#include "support/TestMain.h"

#include <QRandomGenerator>

using namespace cr;
using namespace cr::cursor;

class ConversationTest : public QObject
{
    Q_OBJECT

    using MessageKind = ChatEntry::Kind;

    static ChatEntry shell(const QString &command)
    {
        return ChatEntry::toolCall("Shell", {{"command", command}});
    }

    static QString lineOf(const ChatEntry &message)
    {
        return message.text + message.details + message.output;
    }

    static QList<ChatEntry> all(const Conversation &conversation)
    {
        QList<ChatEntry> messages;
        conversation.visitBackwards([&messages](const ChatEntry &message) {
            messages.prepend(message);
            return true;
        });
        return messages;
    }

    static QStringList linesOf(const Conversation &conversation)
    {
        QStringList lines;
        for (const ChatEntry &message : all(conversation))
            lines.append(lineOf(message));
        return lines;
    }

    static QDateTime timeAt(qint64 tick) { return QDateTime::fromSecsSinceEpoch(tick); }

    static HookCall promptCall(const QString &text, const QString &turnId, qint64 tick)
    {
        return {.event = {.kind = HookEvent::Kind::Prompt, .turnId = turnId, .text = text},
                .startedAt = timeAt(tick)};
    }

    /// An agent that repeats itself, and a transcript that is read some time after it is written.
    struct Script {
        QRandomGenerator random;
        Conversation conversation;
        QStringList expected;
        QList<ChatEntry> unread;
        QSet<QString> seenIds;
        qint64 tick = 0;
        qint64 writtenAt = 0;

        void write(const ChatEntry &message)
        {
            unread.append(message);
            writtenAt = ++tick;
            if (random.bounded(2) == 0)
                readTranscript();
        }

        void readTranscript()
        {
            conversation.takeTranscript(
                {.messages = std::exchange(unread, {}), .modifiedAt = timeAt(writtenAt)});
            noteIds();
        }

        void hear(const HookEvent &event)
        {
            ++tick;
            conversation.hear({.id = QString::number(tick), .event = event, .startedAt = timeAt(tick)});
            noteIds();
        }

        void noteIds()
        {
            for (const ChatEntry &message : all(conversation))
                seenIds.insert(message.id);
        }

        void playTurn(const QString &turnId)
        {
            const QString prompt = "go " + QString::number(random.bounded(2));
            hear({.kind = HookEvent::Kind::Prompt, .turnId = turnId, .text = prompt});
            write(ChatEntry::said(MessageKind::Human, prompt));
            expected.append(prompt);
            for (int steps = random.bounded(5); steps > 0; --steps) {
                const QString words = "step " + QString::number(random.bounded(2));
                write(ChatEntry::said(MessageKind::Assistant, words));
                write(shell(words));
                HookEvent event{.kind = HookEvent::Kind::BeforeShell,
                                .turnId = turnId,
                                .toolCallId = QString::number(tick),
                                .tool = "Shell",
                                .arguments = {{"command", words}}};
                hear(event);
                event.kind = HookEvent::Kind::AfterTool;
                event.text = "result " + event.toolCallId;
                hear(event);
                expected += {words, words + event.text};
            }
            hear({.kind = HookEvent::Kind::Response, .turnId = turnId, .text = "done"});
            write(ChatEntry::said(MessageKind::Assistant, "done"));
            expected.append("done");
        }
    };

private slots:
    void showsEachMessageOnceWithOneIdHoweverLateTheTranscriptIs()
    {
        for (quint32 seed = 1; seed <= 60; ++seed) {
            Script script{QRandomGenerator(seed)};
            for (int turn = 0; turn < 6; ++turn)
                script.playTurn(QString::number(turn));
            script.readTranscript();
            QCOMPARE(linesOf(script.conversation), script.expected);
            QCOMPARE(script.seenIds.size(), script.expected.size());
        }
    }

    void takesAPromptThatIsWrittenInOtherWordsForTheSame()
    {
        Conversation conversation;
        conversation.takeTranscript({{ChatEntry::said(MessageKind::Human, "one")}});
        conversation.hear(promptCall("/fix", "2", 5));
        conversation.takeTranscript({{ChatEntry::said(MessageKind::Human, "Fix it all"), shell("ls")}});
        QCOMPARE(linesOf(conversation), (QStringList{"one", "/fix", "ls"}));
    }

    void doesNotDoubleTheFirstPromptOfAChatThatIsWrittenInOtherWords()
    {
        Conversation conversation;
        conversation.hear(promptCall("/fix", "1", 5));
        conversation.takeTranscript({{ChatEntry::said(MessageKind::Human, "Fix it all"), shell("ls")}});
        QCOMPARE(linesOf(conversation), (QStringList{"/fix", "ls"}));
    }

    void forgetsTurnsThatTheUserHasTakenBack()
    {
        Conversation conversation;
        const ChatEntry first = ChatEntry::said(MessageKind::Human, "one");
        conversation.takeTranscript({{first}});
        conversation.hear(promptCall("two", "2", 5));
        conversation.takeTranscript({{ChatEntry::said(MessageKind::Human, "two")}});
        conversation.takeTranscript({{first}, true});
        QCOMPARE(linesOf(conversation), QStringList{"one"});
    }

    void doesNotTakeTheEndOfTheTurnBeforeForThatOfTheNewOne()
    {
        Conversation conversation;
        conversation.takeTranscript({{ChatEntry::said(MessageKind::Human, "go"), shell("ls")}});
        conversation.hear(promptCall("go", "2", 5));
        conversation.takeTranscript({.end = TranscriptUpdate::End::Completed, .modifiedAt = timeAt(6)});
        QCOMPARE(conversation.endOfLastTurn(), TranscriptUpdate::End::None);
    }
};

const test::Registered<ConversationTest> registeredConversationTest;

#include "ConversationTest.moc"
