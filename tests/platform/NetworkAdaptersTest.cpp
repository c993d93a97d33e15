#include "platform/NetworkAdapters.h"

#include "platform/FreePort.h"
#include "support/TestMain.h"

#include <QNetworkInterface>
#include <QTcpServer>

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <iphlpapi.h>
#else
#include <QFile>
#include <QRegularExpression>
#endif

using namespace cr;

// These read the system's tables, and send nothing.
class NetworkAdaptersTest : public QObject
{
    Q_OBJECT

    /// The name of an adapter that has a default route, found another way than listAdapters() finds it.
    static QString routedAdapter()
    {
#ifdef Q_OS_WIN
        DWORD index = 0;
        const IPAddr unassigned = 0x016433C6; // 198.51.100.1
        return GetBestInterface(unassigned, &index) == NO_ERROR
                   ? QNetworkInterface::interfaceFromIndex(static_cast<int>(index)).humanReadableName()
                   : QString();
#else
        QFile table("/proc/net/route");
        const QString routes =
            table.open(QIODevice::ReadOnly) ? QString::fromUtf8(table.readAll()) : QString();
        return QRegularExpression(R"(\n(\S+)\t00000000\t)").match(routes).captured(1);
#endif
    }

private slots:
    void listsEveryAddressButLoopback()
    {
        QSet<QHostAddress> expected;
        for (const QHostAddress &address : QNetworkInterface::allAddresses()) {
            if (address.protocol() == QAbstractSocket::IPv4Protocol && !address.isLoopback())
                expected.insert(address);
        }
        for (const Adapter &adapter : listAdapters()) {
            QVERIFY(!adapter.name.isEmpty());
            QVERIFY(!adapter.address.isLoopback());
            expected.remove(adapter.address);
        }
        QCOMPARE(expected.size(), 0);
    }

    void knowsWhichLeadsToTheInternet()
    {
        const QString name = routedAdapter();
        if (name.isEmpty())
            QSKIP("This computer has no default route.");
        const QList<Adapter> adapters = listAdapters();
        const auto routed = std::ranges::find(adapters, name, &Adapter::name);
        QVERIFY(routed != adapters.end());
        QVERIFY(routed->defaultRouteCost.has_value());
    }

    void tellsAPortThatIsTaken()
    {
        QTcpServer other;
        QVERIFY(other.listen(QHostAddress::LocalHost, findQuietPort()));
        QVERIFY(other.serverPort() >= 23'000 && other.serverPort() < 24'000);
        QVERIFY(!canListenOn(QHostAddress::LocalHost, other.serverPort()));
    }
};

const test::Registered<NetworkAdaptersTest> registeredNetworkAdaptersTest;

#include "NetworkAdaptersTest.moc"
