#include "frontends/telegram/in/Prompt.h"
#include "frontends/telegram/api/Joiner.h"
#include "support/TestMain.h"

#include <QJsonArray>
#include <QRandomGenerator>

using namespace cr;
using namespace cr::telegram;

class PromptTest : public QObject
{
    Q_OBJECT

    static QJsonObject json(const QString &text, QJsonObject fields = {}, int id = 1)
    {
        fields.insert("message_id", id);
        fields.insert("text", text);
        if (!fields.contains("from"))
            fields.insert("from", QJsonObject{{"id", 5}});
        return {{"update_id", id}, {"message", fields}};
    }

    static Update read(const QString &text, const QJsonObject &fields = {})
    {
        return readUpdate(json(text, fields), {1, "our_bot"});
    }

    static QJsonObject entity(const QString &type, int offset, int length, const QString &argument = {})
    {
        return {{"type", type},
                {"offset", offset},
                {"length", length},
                {type == "pre" ? QString("language") : QString("url"), argument}};
    }

    static QString formatted(const QString &text, const QJsonArray &entities)
    {
        return promptOf(read(text, {{"entities", entities}})).text;
    }

    /// The texts of the prompts that they make. A /stop ends the wait for more.
    static QStringList promptsFor(const QList<Update> &updates)
    {
        QStringList texts;
        Joiner joiner;
        connect(&joiner, &Joiner::gathered, [&texts](const QList<Update> &parts) {
            if (parts.first().isPrompt())
                texts.append(promptOf(joinUpdates(parts)).text);
        });
        for (const Update &update : updates)
            joiner.add(update);
        joiner.add(read("/stop"));
        return texts;
    }

    /// As apps do: after the last `seam` of the second half, or else at the limit.
    static QList<Update> pasted(QString text, QChar seam)
    {
        constexpr qsizetype limit = 4'096;
        QList<Update> parts;
        while (!text.isEmpty()) {
            qsizetype cut = text.size() <= limit ? text.size() : text.lastIndexOf(seam, limit - 1) + 1;
            if (text.size() > limit && cut <= limit / 2)
                cut = text[limit].isLowSurrogate() ? limit - 1 : limit;
            parts.append(read(text.left(cut).trimmed()));
            text.remove(0, cut);
        }
        return parts;
    }

    static QString randomText(QRandomGenerator &random, QChar seam, int longestPiece)
    {
        const QStringList letters{"a", "b", "é", "😀", "修", "/", "<"};
        const qsizetype length = random.bounded(4'097, 20'000);
        QString text = "x";
        while (text.size() < length) {
            if (!seam.isNull())
                text += seam + QString("x");
            for (int left = random.bounded(longestPiece); left > 0; --left)
                text += letters[random.bounded(static_cast<int>(letters.size()))];
        }
        return text;
    }

private slots:
    void makesAnyPasteWholeAgain()
    {
        for (quint32 seed = 0; seed < 60; ++seed) {
            QRandomGenerator random(seed);
            const QChar seam = QList<QChar>{u'\n', u' ', QChar()}.at(seed % 3);
            const QString text = randomText(random, seam, seam == u'\n' ? 400 : 20);
            const QString command = seed % 2 == 0 ? QString() : QString("/plan@our_bot ");
            const QList<Update> parts = pasted(command + text, seam);
            QVERIFY(parts.size() > 1);
            QVERIFY2(promptsFor(parts) == QStringList{text}, qPrintable(QString("Seed %1").arg(seed)));
        }
    }

    void keepsApartWhatWasSentApart()
    {
        const QString longText(4'090, u'a');
        QCOMPARE(promptsFor({read("a"), read("b")}), QStringList({"a", "b"}));
        QCOMPARE(promptsFor({read(longText.left(2'500)), read("b")}).size(), 2);
        QCOMPARE(promptsFor({read(longText), read("later", {{"date", 60}})}).size(), 2);
        QCOMPARE(
            promptsFor({read(longText), read("b", {{"message_thread_id", 4}, {"is_topic_message", true}})})
                .size(),
            2);
        QCOMPARE(promptsFor({read(longText), read("b", {{"from", QJsonObject{{"id", 6}}}})}),
                 QStringList{longText});
        const Update forward = read("b", {{"forward_origin", QJsonObject{{"sender_user_name", "Ann"}}}});
        QCOMPARE(promptsFor({read("/verify set make"), forward}), QStringList{"Forwarded from Ann:\nb"});
    }

    void takesNoCommandFromTheMiddleOfAPaste()
    {
        const QString head = QString("a\n").repeated(2'000) + u'a';
        QCOMPARE(promptsFor({read(head), read("/purge is next")}), QStringList{head + "\n/purge is next"});
    }

    void writesFormattingAsMarkdown()
    {
        QCOMPARE(formatted("/plan 😀 init.py", {entity("italic", 9, 4)}), "😀 __init__.py");
        QCOMPARE(formatted("a b", {entity("bold", 2, 1), entity("text_link", 0, 3, "https://a.b")}),
                 "[a **b**](https://a.b)");
        QCOMPARE(formatted("Run ls now", {entity("pre", 4, 2, "sh")}), "Run \n```sh\nls\n```\n now");
        QCOMPARE(formatted("a\nb\nc", {entity("blockquote", 0, 3)}), "> a\n> b\nc");
        QCOMPARE(formatted("ab", {entity("code", 1, 99), entity("pre", -5, 2), entity("pre", 7, 1)}), "a`b`");
    }

    void joinsABlockThatWasCut()
    {
        const QString half = QString("a\n").repeated(1'500) + u'a';
        const Update part = read(half, {{"entities", QJsonArray{entity("pre", 0, 3'001)}}});
        QCOMPARE(promptsFor({part, part}), QStringList{"```\n" + half + u'\n' + half + "\n```"});
    }

    void quotesWhatWasPickedOutOfAnAnswer()
    {
        const QJsonObject answer{{"message_id", 3},
                                 {"from", QJsonObject{{"id", 1}}},
                                 {"text", "Use it or\nit"},
                                 {"entities", QJsonArray{entity("text_link", 10, 2, "https://a.b")}}};
        QCOMPARE(promptOf(read("Go", {{"reply_to_message", answer}})).text, "Go");
        const QJsonObject quote{{"text", "or\nit"}, {"position", 7}};
        QCOMPARE(promptOf(read("Go", {{"reply_to_message", answer}, {"quote", quote}})).text,
                 "> or\n> [it](https://a.b)\n\nGo");
        QCOMPARE(promptOf(read("Go", {{"external_reply", QJsonObject()}, {"quote", quote}})).text,
                 "> or\n> it\n\nGo");
    }
};

const test::Registered<PromptTest> registeredPromptTest;

#include "PromptTest.moc"
