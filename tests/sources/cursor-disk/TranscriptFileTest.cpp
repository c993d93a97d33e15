#include "sources/cursor/disk/TranscriptFile.h"
#include "support/Files.h"
#include "support/TestMain.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace cr;
using namespace cr::cursor;

class TranscriptFileTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    static QByteArray lineOf(const QJsonObject &json)
    {
        return QJsonDocument(json).toJson(QJsonDocument::Compact);
    }

    static QByteArray said(const QString &role, const QString &text)
    {
        const QJsonArray content{QJsonObject{{"type", "text"}, {"text", text}}};
        return lineOf({{"role", role}, {"message", QJsonObject{{"content", content}}}});
    }

    /// Twice, since a file that has been rewritten counts only once it stands still.
    static void catchUp(TranscriptFile &file, QStringList &texts, bool &hasEnded)
    {
        for (int look = 0; look < 2; ++look) {
            const auto update = file.read();
            if (!update)
                continue;
            if (update->isFromStart)
                texts.clear();
            for (const ChatEntry &message : update->messages)
                texts.append(message.text);
            hasEnded = update->end != TranscriptUpdate::End::None;
        }
    }

private slots:
    void takesOnlyTheUsersOwnWords()
    {
        const QString path = m_folder.filePath("words.jsonl");
        test::putFile(
            path,
            QByteArrayList{
                said("user",
                     "<timestamp>now</timestamp>\n<user_query>\nSay </user_query> twice\n</user_query>"),
                said("user", "<system_reminder>Be brief</system_reminder>"), "{broken", "[]",
                said("assistant", "[REDACTED]"), said("assistant", "Done")}
                .join("\r\n"));
        TranscriptFile file(path);
        QStringList texts;
        bool hasEnded = false;
        catchUp(file, texts, hasEnded);
        QCOMPARE(texts, (QStringList{"Say </user_query> twice", "Done"}));
    }

    void findsAChatInAnyProjectButNoPathInItsId()
    {
        QVERIFY(QDir(m_folder.path()).mkpath("C-src-shop/agent-transcripts"));
        test::putFile(m_folder.filePath("C-src-shop/agent-transcripts/chat.jsonl"), {});
        QVERIFY(TranscriptFile::find(m_folder.path(), "chat", "/elsewhere").endsWith("/chat.jsonl"));
        QCOMPARE(TranscriptFile::find(m_folder.path(), "../agent-transcripts/chat", {}), QString());
    }

    void followsAnyRunOfWritesAndRewrites()
    {
        for (quint32 seed = 1; seed <= 20; ++seed) {
            QRandomGenerator random(seed);
            const QString path = m_folder.filePath(QString::number(seed));
            TranscriptFile file(path);
            QStringList written;
            QStringList texts;
            bool hasEnded = false;
            for (int step = 0; step < 40; ++step) {
                if (random.bounded(8) == 0)
                    written.resize(random.bounded(written.size() + 1));
                written.append(QString("%1 %2").arg(step).arg(QString(random.bounded(700), u'x')));
                const bool ends = random.bounded(3) == 0;
                QByteArray bytes;
                for (const QString &text : std::as_const(written))
                    bytes += said("assistant", text) + '\n';
                if (ends)
                    bytes += lineOf({{"type", "turn_ended"}, {"status", "success"}}) + '\n';
                // Caught in the middle of a write.
                test::putFile(path, bytes.left(random.bounded(bytes.size())));
                catchUp(file, texts, hasEnded);
                test::putFile(path, bytes);
                catchUp(file, texts, hasEnded);
                QCOMPARE(texts, written);
                QCOMPARE(hasEnded, ends);
            }
        }
    }
};

const test::Registered<TranscriptFileTest> registeredTranscriptFileTest;

#include "TranscriptFileTest.moc"
