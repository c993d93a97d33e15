#include "services/access/pairing/Access.h"
#include "hub/EventLog.h"
#include "hub/Roster.h"
#include "services/access/network/PhoneAddress.h"
#include "services/access/pairing/TelegramUsers.h"
#include "support/TestDatabase.h"
#include "support/TestMain.h"
#include "support/TestSettings.h"

#include <QSignalSpy>

using namespace cr;

class AccessTest : public QObject
{
    Q_OBJECT

    QDateTime m_now = systemTime();
    const Clock m_clock = [this] { return m_now; };
    const QHostAddress m_phone{QString("192.0.2.1")};

    QString redeem(OneTimeCodes &codes, const QString &typed, const QHostAddress &from = {})
    {
        const auto redeemed = codes.redeem(typed, (from.isNull() ? m_phone : from).toString());
        return redeemed ? QString("ok") : redeemed.error().code;
    }

private slots:
    void cutsOffATelegramUserWhoseRemovalCannotBeStored()
    {
        const test::TestDatabase storage;
        QVERIFY(storage.database->run("INSERT INTO telegram_users VALUES (7, 'Dev', '')"));
        const Roster roster;
        EventLog events(*storage.database, roster, m_clock);
        const auto settings = test::loadSettings(storage.folder.path());
        TelegramUsers users(*storage.database, events, **settings);
        QVERIFY(users.allows(7) && storage.setReadOnly(true));
        QVERIFY(users.remove(7).error().message.contains("only until"));
        QVERIFY(!users.allows(7) && storage.setReadOnly(false));
        QVERIFY(users.remove(7) && users.all().isEmpty());
    }

    void takesACodeOnceHoweverItIsTyped()
    {
        OneTimeCodes codes(OneTimeCodes::forPairing(), m_clock);
        const QString issued = codes.issue().text;
        QCOMPARE(redeem(codes, ""), "bad_code");
        QCOMPARE(redeem(codes, issued.toLower().replace(u'-', u' ').replace(u'0', u'o').replace(u'1', u'l')),
                 "ok");
        QCOMPARE(redeem(codes, issued), "bad_code");
    }

    void expiresCodes()
    {
        OneTimeCodes codes(OneTimeCodes::forPairing(), m_clock);
        const OneTimeCode first = codes.issue();
        const OneTimeCode second = codes.issue();
        m_now = first.expiresAt.addMSecs(-1);
        QCOMPARE(redeem(codes, first.text), "ok");
        m_now = second.expiresAt;
        QCOMPARE(redeem(codes, second.text), "bad_code");
    }

    void limitsGuessesForEachAddressAndInAll()
    {
        OneTimeCodes codes(OneTimeCodes::forPairing(), m_clock);
        const QString issued = codes.issue().text;
        for (int guess = 0; guess < 10; ++guess)
            QCOMPARE(redeem(codes, "wrong"), "bad_code");
        QCOMPARE(redeem(codes, issued), "too_many_guesses");
        for (quint32 address = 1; address <= 190; ++address)
            QCOMPARE(redeem(codes, "wrong", QHostAddress(address)), "bad_code");
        QCOMPARE(redeem(codes, issued, QHostAddress(999)), "too_many_guesses");
        m_now = m_now.addSecs(60);
        QCOMPARE(redeem(codes, issued), "ok");
    }

    void pairsAuthenticatesAndRevokes()
    {
        const test::TestDatabase storage;
        const Roster roster;
        EventLog events(*storage.database, roster, m_clock);
        Access access(*storage.database, events, m_clock);
        const auto paired = access.pair(access.issueCode().text, " Ann's\n\x1b[2Jphone ", m_phone);
        QCOMPARE(paired->device.name, "Ann's [2Jphone");
        m_now = m_now.addSecs(30);
        QCOMPARE(access.authenticate(paired->token)->id, paired->device.id);
        QCOMPARE(access.devices()->first().lastSeen, m_now);
        QVERIFY(!access.authenticate(""));

        const QSignalSpy revoked(&access, &Access::revoked);
        QVERIFY(access.revoke(paired->device.id));
        QCOMPARE(revoked.size(), 1);
        QCOMPARE(access.authenticate(paired->token).error().code, "not_paired");
        QCOMPARE(access.revoke(paired->device.id).error().code, "unknown_device");
        QCOMPARE(events.recent(9)->first().kind, "pair");
    }

    void advertisesTheAddressThatAPhoneCanReach()
    {
        const Adapter wsl{"vEthernet (WSL)", QHostAddress(QString("192.0.2.1"))};
        const Adapter cable{"Ethernet", QHostAddress(QString("192.0.2.2"))};
        const Adapter wifi{"Wi-Fi", QHostAddress(QString("192.0.2.3")), true};
        Settings settings;
        QCOMPARE(chooseAddress(settings, 81, {wsl, cable, wifi}).toString(), "http://192.0.2.3:81");
        QCOMPARE(chooseAddress(settings, 81, {wsl, cable}).toString(), "http://192.0.2.2:81");
        QCOMPARE(chooseAddress(settings, 81, {}).toString(), "http://127.0.0.1:81");
        const Adapter docked{"Ethernet 2", QHostAddress(QString("192.0.2.4")), false, true, false, 25};
        const Adapter vpn{"Office", QHostAddress(QString("192.0.2.5")), false, true, true, 1};
        const Adapter bridge{
            "vEthernet (External)", QHostAddress(QString("192.0.2.6")), false, true, false, 5};
        QCOMPARE(chooseAddress(settings, 81, {vpn, wifi, docked}).host(), "192.0.2.4");
        QCOMPARE(chooseAddress(settings, 81, {wsl, wifi, bridge}).host(), "192.0.2.6");
        QCOMPARE(chooseAddress(settings, 81, {wsl, vpn}).host(), "192.0.2.5");
        settings.serverHost = QHostAddress::LocalHostIPv6;
        QCOMPARE(chooseAddress(settings, 81, {wifi}).toString(), "http://[::1]:81");
        settings.publicUrl = QUrl(QString("https://relay.example.com"));
        QCOMPARE(chooseAddress(settings, 81, {wifi}), settings.publicUrl);
    }
};

const test::Registered<AccessTest> registeredAccessTest;

#include "AccessTest.moc"
