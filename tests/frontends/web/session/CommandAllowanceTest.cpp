#include "frontends/web/session/CommandAllowance.h"
#include "support/TestMain.h"

using namespace cr;
using namespace std::chrono_literals;

class CommandAllowanceTest : public QObject
{
    Q_OBJECT

private slots:
    void givesAHundredASecondAndSavesUpAThousand()
    {
        web::CommandAllowance allowance;
        const auto takenAt = [&allowance,
                              start = std::chrono::steady_clock::now()](std::chrono::seconds later) {
            int taken = 0;
            for (int attempt = 0; attempt < 5'000; ++attempt)
                taken += allowance.spend(start + later) ? 1 : 0;
            return taken;
        };
        QCOMPARE(takenAt(0s), 1'000);
        QCOMPARE(takenAt(1s), 100);
        QCOMPARE(takenAt(1h), 1'000);
    }
};

const test::Registered<CommandAllowanceTest> registeredCommandAllowanceTest;

#include "CommandAllowanceTest.moc"
