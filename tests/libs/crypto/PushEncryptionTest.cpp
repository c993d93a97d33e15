#include "libs/crypto/PushEncryption.h"
#include "base/Random.h"
#include "libs/crypto/Vapid.h"
#include "support/TestMain.h"

using namespace cr;

class PushEncryptionTest : public QObject
{
    Q_OBJECT

    // These and the first test's values are from RFC 8291, section 5.
    const crypto::PushReceiver m_receiver{
        fromBase64Url(
            "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"),
        fromBase64Url("BTBZMqHH6r4Tts7J_aSIgg")};
    const QByteArray m_senderScalar = fromBase64Url("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw");

private slots:
    void reproducesTheVectorOfTheRfc()
    {
        const auto sender = crypto::P256Key::from(
            fromBase64Url(
                "BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8"),
            m_senderScalar);
        const QByteArray body =
            sender ? crypto::encryptPush("When I grow up, I want to be a watermelon", m_receiver, *sender,
                                         fromBase64Url("DGv6ra1nlYgDCS1FRnbzlw"))
                   : QByteArray();
        QCOMPARE(
            toBase64Url(body),
            "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS"
            "6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qu"
            "lcy4a-fN");
    }

    void usesAFreshSaltAndKeyAndStaysWithinTheSize()
    {
        const QByteArray fullMessage(crypto::maxPushMessageLength, 'x');
        const QByteArray first = crypto::encryptPush(fullMessage, m_receiver);
        const QByteArray second = crypto::encryptPush(fullMessage, m_receiver);
        QCOMPARE(first.size(), 4096);
        QVERIFY(first.left(16) != second.left(16));
        QVERIFY(first.mid(21, 65) != second.mid(21, 65));
        QVERIFY(crypto::encryptPush(fullMessage + 'x', m_receiver).isEmpty());
    }

    void refusesKeysThatAreNone()
    {
        QVERIFY(!crypto::P256Key::from(QByteArray(65, 4)));
        QVERIFY(!crypto::P256Key::from(m_receiver.point, m_senderScalar));
        QVERIFY(!crypto::Vapid::from(toBase64Url(m_receiver.point)));
    }

    void keepsATokenForSixHoursUnlessTheClockGoesBack()
    {
        auto vapid = crypto::Vapid::from(crypto::Vapid::newSecret());
        const QDateTime start = QDateTime::currentDateTimeUtc();
        const auto after = [&](qint64 minutes) {
            return vapid ? vapid->authorization(QUrl(QString("https://push.test/a")),
                                                start.addSecs(minutes * 60))
                         : QByteArray();
        };
        const QByteArray first = after(0);
        QCOMPARE(after(359), first);
        const QByteArray second = after(361);
        QVERIFY(second != first);
        QVERIFY(after(0) != second);
    }
};

const test::Registered<PushEncryptionTest> registeredPushEncryptionTest;

#include "PushEncryptionTest.moc"
