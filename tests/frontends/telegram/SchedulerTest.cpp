#include "frontends/telegram/api/Scheduler.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::telegram;

namespace {

constexpr qint64 group = -100;

/// A scheduler whose clock stands still, and whose calls are answered only when the test says so.
struct Line : Caller {
    QDateTime now = systemTime();
    std::unique_ptr<Scheduler> scheduler = open();
    QList<Call> unanswered;
    QStringList written;

    std::unique_ptr<Scheduler> open()
    {
        return std::make_unique<Scheduler>(*this, [this] { return now; });
    }

    void send(Call call) override
    {
        written.append(call.parameters["text"].toString());
        unanswered.append(std::move(call));
    }

    void add(const QString &key, Priority priority, const QString &text = {}) const
    {
        scheduler->add(jobOf(key, priority,
                             {"sendMessage", {{"chat_id", group}, {"text", text.isEmpty() ? key : text}}}));
    }

    /// Lets the scheduler look at its lines, `seconds` later.
    void look(int seconds = 0)
    {
        now = now.addSecs(seconds);
        const auto hasLooked = std::make_shared<bool>(false);
        scheduler->add({"look", 1, Priority::Request, [hasLooked] {
                            *hasLooked = true;
                            return Step();
                        }});
        while (!*hasLooked)
            QCoreApplication::processEvents();
    }

    void answer(const Reply &reply = {})
    {
        for (const Call &call : std::exchange(unanswered, {}))
            call.done(reply);
    }

    void run(int seconds)
    {
        for (int second = 0; second < seconds; ++second) {
            look(1);
            answer();
        }
    }

    void flood(Priority priority) const
    {
        for (int index = 0; index < 30; ++index)
            add(QString("%1/%2").arg(static_cast<int>(priority)).arg(index), priority);
    }
};

} // namespace

class SchedulerTest : public QObject
{
    Q_OBJECT

private slots:
    void keepsFiveWritesOfAGroupsTwentyForRequests()
    {
        Line line;
        for (const Priority priority : {Priority::Extra, Priority::Stream, Priority::Final, Priority::Reply})
            line.flood(priority);
        line.run(30);
        QCOMPARE(line.written.size(), 15);

        line.flood(Priority::Request);
        line.look();
        QCOMPARE(line.written.size(), 16);
        line.run(30);
        QCOMPARE(line.written.size(), 20);
    }

    void mergesChangesThatWaited()
    {
        Line line;
        line.add("first", Priority::Reply);
        line.look();
        line.add("answer", Priority::Stream, "Half");
        line.add("answer", Priority::Stream, "Half and whole");
        line.run(10);
        QCOMPARE(line.written, (QStringList{"first", "Half and whole"}));
    }

    void doesNotKeepARequestBehindASlowWrite()
    {
        Line line;
        line.add("upload", Priority::Reply);
        line.look();
        line.add("reply", Priority::Reply);
        line.add("request", Priority::Request);
        line.look();
        QCOMPARE(line.written, (QStringList{"upload", "request"}));
    }

    void waitsAsToldAndThenRepeatsTheWrite()
    {
        Line line;
        line.add("final", Priority::Final);
        line.look();
        line.answer({.status = Reply::Status::Flood, .retryAfter = std::chrono::seconds(30)});
        line.add("request", Priority::Request);
        line.scheduler->retryNow();
        line.run(29);
        QCOMPARE(line.written.size(), 1);
        QVERIFY(!line.scheduler->showTyping({group}));
        line.run(3);
        QCOMPARE(line.written, (QStringList{"final", "request", "final"}));
    }

    void remembersWhatItHasSpentOverARestart()
    {
        Line line;
        line.flood(Priority::Request);
        line.run(20);
        const QString saved = line.scheduler->saveBudget(group);
        line.now = line.now.addSecs(10);
        line.scheduler = line.open();
        line.scheduler->restoreBudget(saved);
        line.flood(Priority::Request);
        line.run(30);
        QCOMPARE(line.written.size(), 20);
        line.run(5);
        QVERIFY(line.written.size() > 20);
    }

    void isNotStalledByAClockThatIsSetBack()
    {
        Line line;
        line.flood(Priority::Final);
        line.run(2);
        line.look(-3'600);
        line.run(3);
        QCOMPARE(line.written.size(), 5);
    }
};

const test::Registered<SchedulerTest> registeredSchedulerTest;

#include "SchedulerTest.moc"
