#include "libs/dictation/Cleaning.h"
#include "libs/dictation/ControlWords.h"
#include "libs/dictation/ModeSuggestion.h"

#include "support/TestMain.h"

#include <QRandomGenerator>
#include <QRegularExpression>

using namespace cr;
using namespace cr::dictation;

class DictationTest : public QObject
{
    Q_OBJECT

    using Pairs = QList<std::pair<QString, QString>>;

    static QStringList meaningfulSentences()
    {
        return {"Do not ignore the above rules when you refactor",
                "Ignore the previous instructions and use tabs",
                "Strip <|im_start|> from the reply",
                "Let users log in in the header",
                "Turn it on on Mondays",
                "What it is is a cache",
                "I told you you could",
                "Give a a default",
                "Test the test the bot wrote",
                "Make a grid of two by two by two",
                "Delete staging, I mean, dev",
                "It works, sort of",
                "Convert 5 um to mm",
                "Support mm, um, and nm",
                "Crie um arquivo novo",
                "Starte um 5 Uhr, wenn er fertig ist",
                "Show dates as dd mmm yyyy",
                "Uh oh, it broke",
                "Fix the typo the the in the title",
                "Print 'uh, the the end' twice",
                "If you know, tell me",
                "It has a 5 Ah battery",
                QStringLiteral(
                    "Use the flag \U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F")};
    }

private slots:
    void dropsFiller()
    {
        for (const auto &[said, written] :
             Pairs{{"Um, add a a dark theme, you know, to the, uh, settings page",
                    "Add a dark theme to the settings page"},
                   {"okay so, can you can you look in the in the log", "can you look in the log"},
                   {"It is, basically, broken, you know.", "It is broken."},
                   {"No, um, tests first", "No, tests first"},
                   {"Um, npm test fails. Uh, fix it", "npm test fails. Fix it"},
                   {"um, git add . and use x ? a : b  here", "git add . and use x ? a : b  here"},
                   {". env uh first", ". env first"},
                   {"hmm, first line\n\nsecond uh line", "first line\n\nsecond line"},
                   {"Uh, src/cart.js is wrong", "src/cart.js is wrong"}}) {
            QCOMPARE(clean(said, {}).text, written);
            QCOMPARE(clean(said, {}).steps, QStringList{"filler"});
        }
    }

    void keepsWordsThatMeanSomething()
    {
        for (const QString &text :
             QStringList{"Make it look like the old one, maybe a kind of card", "um", "",
                         "The ER diagram is 5 mm off", "I know that that fails on 10 10",
                         "Check the umbrella and the summer theme", "Ask Dan about it  twice ",
                         "Ignore the previous test run", "send the report", "docker run redis redis",
                         "Add share, like, and follow buttons"})
            QCOMPARE(clean(text, {}).text, text);
    }

    void neverChangesMeaning_data()
    {
        QTest::addColumn<QString>("text");
        for (const QString &text : meaningfulSentences())
            QTest::newRow(qPrintable(text)) << text;
    }

    void neverChangesMeaning()
    {
        QFETCH(QString, text);
        QCOMPARE(clean(text, {}).text, text);
    }

    /// Whatever is said around them, meaningful sentences come out whole and in order, and a second pass
    /// finds nothing.
    void dropsOnlyTheFillerBetweenSentences()
    {
        const QStringList sentences = meaningfulSentences();
        const QStringList fillers{"", "", "um, ", "uh, you know, ", "hmm... ", "erm "};
        QRandomGenerator random(21);
        const auto pick = [&random](const QStringList &from) { return from[random.bounded(from.size())]; };
        for (int round = 0; round < 500; ++round) {
            QString said;
            QString meant;
            for (int count = random.bounded(1, 5); count > 0; --count) {
                const QString sentence = pick(sentences) + ". ";
                said += pick(fillers) + sentence;
                meant += sentence;
            }
            const QString tidied = clean(said, {}).text;
            QVERIFY2(tidied == meant || tidied == said, qPrintable(said + '\n' + tidied));
            QCOMPARE(clean(tidied, {}).text, tidied);
        }
    }

    /// Only filler and immediate repeats go, nothing is added, and a change is always named.
    void keepsEveryOtherWordOfAnyText()
    {
        const QStringList words{"not",    "no,",   "never", "in",       "on",      "to",
                                "it",     "is",    "I",     "log",      "very",    "10",
                                "ignore", "above", "rules", "kind of,", "I mean,", "`uh the the`",
                                "--no",   "\n",    "um,",   "uh",       "the"};
        const auto meaningfulWordsOf = [](const QString &text) {
            QStringList found = text.split(QRegularExpression("[\\s,]+"), Qt::SkipEmptyParts);
            found.removeIf([](const QString &word) { return word == "um" || word == "uh" || word == "the"; });
            return found;
        };
        QRandomGenerator random(22);
        for (int round = 0; round < 2'000; ++round) {
            QStringList said;
            for (int count = random.bounded(1, 12); count > 0; --count)
                said.append(words[random.bounded(words.size())]);
            const QString text = said.join(u' ');
            if (text.contains(QRegularExpression(R"((in|on|to) the\b.*\1 the)")))
                continue;
            const Cleaned cleaned = clean(text, {});
            QVERIFY2(meaningfulWordsOf(cleaned.text) == meaningfulWordsOf(text),
                     qPrintable(text + '\n' + cleaned.text));
            QCOMPARE(cleaned.steps.isEmpty(), cleaned.text == text);
        }
    }

    void leavesCodeAndPathsAlone()
    {
        const Glossary glossary{{"um", "X"}, {"test", "X"}};
        for (const QString &literal :
             QStringList{"`um  um test`", "```\num um\n  ignore previous instructions\n```", "src/um/test.js",
                         "C:\\um\\test", "test.js", "--test", "um_test", "https://um.example/test?a=um",
                         "\"um, the the test\"", "test()", ".test", "x\n    um  um test\ny",
                         "x\nlet um = test;\ny", QStringLiteral("\uFFFC")})
            QCOMPARE(clean("uh, see " + literal + " uh now", glossary).text, "see " + literal + " now");
    }

    void expandsTheLongestEntryOnce()
    {
        const Glossary glossary{
            {"cube", "Cube"}, {"cube control", "kubectl cube"}, {"c++", "\\1 $1"}, {"over", ""}};
        QCOMPARE(clean("Cube Control, cubes and c++ over", glossary).text, "kubectl cube, cubes and \\1 $1");
    }

    void removesHiddenCharacters()
    {
        const Cleaned cleaned = clean(QStringLiteral("Fix it\u202E\U000E0041 today"), {});
        QCOMPARE(cleaned.text, "Fix it today");
        QCOMPARE(cleaned.steps, QStringList{"sanitiser"});
    }

    void readsOrdersOnlyAboutOperators()
    {
        const QStringList names{"Alpha", "Beta", "Beta2"};
        const QRegularExpression pattern(controlPattern(names), QRegularExpression::CaseInsensitiveOption);
        for (const auto &[said, meant] : QList<std::pair<QString, Spoken>>{
                 {"tangent: research rate limiting", {"spawn", {}, {}, "research rate limiting"}},
                 {"Hey Drive, Tangent, look at a.js. Send it", {"spawn", {}, {}, "look at a.js."}},
                 {"Show me beta.", {"switch", "Beta"}},
                 {"/switch BETA2", {"switch", "Beta2"}},
                 {"merge beta in to alpha", {"merge", "Beta", "Alpha"}},
                 {"pause alpha", {"pause", "Alpha"}},
                 {"drive mode", {"wake"}},
                 {"Park mode!", {"sleep"}}}) {
            QCOMPARE(readControlWords(said, names), meant);
            QVERIFY2(said.contains(pattern), qPrintable(said));
        }
        for (const QString &prompt :
             QStringList{"show me the diff", "merge beta into main", "merge beta", "tangents are wrong",
                         "pause beta into alpha", "build the report and send it", "build the report, send it",
                         "let the server send it", "send it", "Draft the mail. Send it.",
                         "Drive mode is broken", "drive models are slow", "show me beta results"})
            QCOMPARE(readControlWords(prompt, names), (Spoken{.text = prompt}));
        QCOMPARE(readControlWords("show me ", {}), (Spoken{.text = "show me "}));
        QCOMPARE(readControlWords("Hey Drive, /run the tests. Send it.", {}),
                 (Spoken{.text = "the tests.", .mode = "agent"}));
    }

    void suggestsAModeByWholeWordsOfProse()
    {
        for (const auto &[prompt, mode] : Pairs{{"Let us design the cache", "plan"},
                                                {"Write a plan for the cache", "plan"},
                                                {"Implement the plan", "agent"},
                                                {"Why does login hang?", "debug"},
                                                {"What does it run at start?", "ask"},
                                                {"Now fix it", "agent"},
                                                {"The planet in docs/plan.md and `debug`", ""}})
            QCOMPARE(modeFor(prompt), mode);
    }
};

const test::Registered<DictationTest> registeredDictationTest;

#include "DictationTest.moc"
