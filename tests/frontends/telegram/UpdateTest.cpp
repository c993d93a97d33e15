#include "frontends/telegram/api/Update.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::telegram;

class UpdateTest : public QObject
{
    Q_OBJECT

    static Update read(const QString &text, const QJsonObject &fields = {})
    {
        QJsonObject message{{"message_id", 9}, {"from", QJsonObject{{"id", 5}}}, {"text", text}};
        for (auto field = fields.begin(); field != fields.end(); ++field)
            message.insert(field.key(), field.value());
        return readUpdate(QJsonObject{{"message", message}}, {1, "our_bot"});
    }

private slots:
    void takesForACommandOnlyWhatIsMeantAsOne()
    {
        const Update command = read("/Plan@Our_Bot\nadd a theme");
        QCOMPARE(command.kind, Update::Kind::Command);
        QCOMPARE(command.command + u'|' + command.text, "plan|add a theme");
        QCOMPARE(read("/stop@another_bot").kind, Update::Kind::Ignored);
        QCOMPARE(read("/src/main.js is wrong").kind, Update::Kind::Text);
        QCOMPARE(read("/purge", {{"forward_origin", QJsonObject{{"type", "user"}}}}).kind,
                 Update::Kind::Text);
    }

    void doesNotTakeAChainOfRepliesForATopic()
    {
        QCOMPARE(read("Hi", {{"message_thread_id", 4}}).at.topic, 0);
        QCOMPARE(read("Hi", {{"message_thread_id", 4}, {"is_topic_message", true}}).at.topic, 4);
    }

    void knowsIdsThatStrangersShare()
    {
        QVERIFY(read("Hi").from.isPerson);
        QVERIFY(!read("Hi", {{"sender_chat", QJsonObject{{"id", -100}}}}).from.isPerson);
        for (const qint64 id : {1'087'968'824, 136'817'688, 777'000})
            QVERIFY(!read("Hi", {{"from", QJsonObject{{"id", id}}}}).from.isPerson);
    }
};

const test::Registered<UpdateTest> registeredUpdateTest;

#include "UpdateTest.moc"
