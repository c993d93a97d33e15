#include "frontends/web/session/ClientView.h"
#include "hub/Hub.h"
#include "support/Elements.h"
#include "support/TestDatabase.h"
#include "support/TestMain.h"

using namespace cr;

class ClientViewTest : public QObject
{
    Q_OBJECT

    test::TestDatabase m_storage;
    std::unique_ptr<Hub> m_hub;
    Messages m_messages;

    void growTo(qsizetype count)
    {
        while (m_messages.size() < count)
            m_messages.append(test::human(QString::number(m_messages.size()), "Hi"));
        m_hub->roster.put(nullptr, {.id = "a", .windowId = "1"}, m_messages);
    }

private slots:
    void init()
    {
        m_messages.clear();
        m_hub = std::move(*Hub::open(*m_storage.database));
        m_hub->roster.setSource({.name = "Cursor", .isListComplete = true});
        m_hub->roster.setWindows(nullptr,
                                 {{.id = "1", .activeChatId = "a"}, {.id = "2", .activeChatId = "b"}});
        m_hub->roster.put(nullptr, {.id = "b", .windowId = "2"}, {});
    }

    void keepsWhatADeltasClientHoldsUpToALimit()
    {
        growTo(150);
        web::ClientView view(*m_hub, true);
        const QJsonObject full = view.takeChanges(true).fields;
        QCOMPARE(full["olderMessages"].toInt(), 50);
        QCOMPARE(full["messages"][0]["flatIndex"].toInt(), 50);

        growTo(550);
        const auto grown = view.takeChanges(false);
        QVERIFY(grown.fields.isEmpty());
        QCOMPARE(grown.messageOps.size(), 400);

        growTo(551);
        QCOMPARE(view.takeChanges(false).fields.value("olderMessages").toInt(), 451);
    }

    void staysWithItsWindowWhenAnEarlierOneBecomesReadable()
    {
        web::ClientView view(*m_hub, false);
        QCOMPARE(view.takeChanges(true).fields.value("activeChatId").toString(), "b");
        growTo(1);
        QVERIFY(!view.takeChanges(true).fields.contains("activeChatId"));
    }

    void targetsTheOldChatUntilTheClientIsToldOfTheNew()
    {
        growTo(1);
        web::ClientView view(*m_hub, false);
        view.takeChanges(true);
        m_hub->roster.put(nullptr, {.id = "c", .windowId = "1"}, {});
        m_hub->roster.setWindows(nullptr, {{.id = "1", .activeChatId = "c"}});
        QCOMPARE(view.shownChatId(), "a");
        QCOMPARE(view.takeChanges(true).fields.value("activeChatId").toString(), "c");
        QCOMPARE(view.shownChatId(), "c");
    }
};

const test::Registered<ClientViewTest> registeredClientViewTest;

#include "ClientViewTest.moc"
