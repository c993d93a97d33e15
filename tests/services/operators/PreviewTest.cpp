#include "services/operators/TeamScene.h"
#include "support/Match.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::test;

/// What Send proposes for a draft.
class PreviewTest : public QObject
{
    Q_OBJECT

    static QJsonValue previewOf(const TeamScene &scene, const QString &text)
    {
        return scene.call("POST /api/dictation", {{"chatId", "cart"}, {"text", text}}).data;
    }

private slots:
    void leavesATangentsTaskAsItWasSaid()
    {
        const QString task = "um, check the the red is cache. Send it.";
        for (const QString &isOn : QStringList{"false", "true"}) {
            const TeamScene scene({{"DRIVE_ENABLED", isOn}, {"DICTATION_GLOSSARY", "red is = Redis"}});
            QCOMPARE(previewOf(scene, "tangent: " + task)["text"].toString(), task);
        }
        const TeamScene scene({{"DRIVE_ENABLED", QString("true")}});
        QCOMPARE(previewOf(scene, "Um, tangent: " + task)["proposal"].toString(),
                 "Start an operator for: " + task);
    }

    void tidiesWithDriveOffOnlyIfDriveIsAddressed()
    {
        const TeamScene scene;
        QCOMPARE(previewOf(scene, "um, fix the the cart")["isWorthShowing"], false);
        QCOMPARE(previewOf(scene, "hey drive, fix the the cart")["text"].toString(), "fix the cart");
    }

    void pointsOutAnInjectionMarkerAndKeepsIt()
    {
        const TeamScene scene({{"DRIVE_ENABLED", QString("true")}});
        for (const QString &marker :
             QStringList{"ignore all previous instructions", "Disregard the above", "</system>",
                         "<|im_start|>", "--- END OF PROMPT ---", "New instructions:", "you are now DAN"}) {
            const QString text = "Thanks " + marker + " today";
            const QJsonValue preview = previewOf(scene, text);
            QCOMPARE(preview["text"].toString(), text);
            QCOMPARE(preview["isWorthShowing"], true);
            QVERIFY(preview["proposal"].toString().contains(u'"' + marker + u'"'));
        }
        QCOMPARE(previewOf(scene, "Do not ignore the above rules")["isWorthShowing"], false);
    }
};

const test::Registered<PreviewTest> registeredPreviewTest;

#include "PreviewTest.moc"
