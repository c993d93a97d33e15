#include "frontends/control/ControlClient.h"
#include "frontends/control/ControlServer.h"
#include "hub/HubScene.h"
#include "services/access/AccessOperations.h"
#include "services/access/network/PhoneAddress.h"
#include "services/access/pairing/Access.h"
#include "support/Probe.h"
#include "support/TestMain.h"
#include "support/TestSettings.h"

#include <QJsonDocument>

#include <array>

using namespace cr;

class LocalChannelTest : public QObject
{
    Q_OBJECT

    struct Instance : test::HubScene {
        test::AwkwardFolder folder;
        std::unique_ptr<SettingsStore> settings = std::move(*test::loadSettings(folder.path()));
        Access access{*storage.database, hub->events};
        PhoneAddress address{*storage.database, *settings, [] { return QList<Adapter>(); }};
        ops::Table table{*hub};
        control::ControlServer server{table, *hub, settings->current().dataDir};

        Instance()
        {
            addDeviceOperations(table, access, address);
            table.add({"status", ops::desk, ops::Effect::None}, [this](const ops::Call &) {
                return QJsonObject{{"dataDir", settings->current().dataDir}};
            });
        }
    };

    static QString answeringFolder(test::Probe &&client)
    {
        const QString line = client.nextLine();
        const QString folder = QJsonDocument::fromJson(line.toUtf8())["dataDir"].toString();
        return folder.isEmpty() ? line : QDir::fromNativeSeparators(folder);
    }

private slots:
    void reachesTheInstanceOfItsFolderHoweverThatIsSpelled()
    {
        Instance first;
        Instance second;
        QVERIFY(first.server.listen());
        QVERIFY(second.server.listen());
        const QString path = first.folder.path();
        QStringList spellings{path, path + "/../" + QDir(path).dirName() + u'/'};
#ifdef Q_OS_WIN
        spellings.append(QDir::toNativeSeparators(path).toUpper());
#endif
        for (const QString &spelling : std::as_const(spellings))
            QCOMPARE(answeringFolder(test::Probe({"ask", spelling, "status"})), path);
        QCOMPARE(answeringFolder(test::Probe({"ask", second.folder.path(), "status"})), second.folder.path());
    }

    void offersNoOtherOperationOfTheDesk()
    {
        Instance instance;
        bool isCalled = false;
        instance.table.add({"command:approve", ops::users}, [&](const ops::Call &) {
            isCalled = true;
            return ops::Response();
        });
        QVERIFY(instance.server.listen());
        QVERIFY(!test::Probe({"ask", instance.folder.path(), "command:approve"}).nextLine().isEmpty());
        QVERIFY(!isCalled);
    }

    void servesSeveralAtOnce()
    {
        Instance instance;
        QVERIFY(instance.server.listen());
        const QStringList request{"ask", instance.folder.path(), "pair"};
        std::array clients{test::Probe(request), test::Probe(request), test::Probe(request)};
        QSet<QString> codes;
        for (test::Probe &client : clients)
            codes.insert(QJsonDocument::fromJson(client.nextLine().toUtf8())["code"].toString());
        codes.remove("");
        QCOMPARE(codes.size(), 3);
    }

    void saysThatNothingIsRunning()
    {
        const Instance silent;
        QCOMPARE(test::Probe({"ask", silent.folder.path(), "status"}).nextLine(), control::noInstance);
    }
};

const test::Registered<LocalChannelTest> registeredLocalChannelTest;

#include "LocalChannelTest.moc"
