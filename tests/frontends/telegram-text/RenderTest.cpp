#include "frontends/telegram/text/Render.h"
#include "frontends/telegram/text/Split.h"
#include "support/TestMain.h"

using namespace cr;
using namespace cr::telegram;

class RenderTest : public QObject
{
    Q_OBJECT

    static QString html(const Text &text) { return toMessages(text).join("<cut>"); }

    template <typename Content>
    static QString shown(const Content &content)
    {
        return html(render(Element{.content = content}));
    }

private slots:
    void showsAnswers_data()
    {
        QTest::addColumn<QString>("sanitised");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const QString &sanitised, const QString &expected) {
            QTest::newRow(name) << sanitised << expected;
        };
        row("prose", "<h2>A</h2>\n<p>b <em>c</em> <del>d</del><br>\n&lt;e&gt;</p><hr>\n<p>f</p>",
            "<b>A</b>\n\nb <i>c</i> <s>d</s>\n&lt;e&gt;\n\n———\n\nf");
        row("lists",
            "<ol start=\"9\"><li><p>a</p>\n<p>b</p>\n<ul><li>c</li></ul></li>\n<li>d</li></ol>\n<p>e</p>",
            "9. a\n   b\n   • c\n10. d\n\ne");
        row("table",
            "<p>a</p>\n<table><tbody><tr><th>A</th>\t<th>B</th></tr>\n<tr><td><p>1</p></td>\n<td>2<br>\n3</"
            "td></tr>\n"
            "<tr><td></td><td>4</td></tr></tbody></table>",
            "a\n\n<pre>A | B\n--+----\n1 | 2 3\n  | 4</pre>");
        const auto table = [](const QString &first, const QString &second) -> QString {
            return "<table><tr><th>File</th><th>State</th></tr><tr><td>" + first + "</td><td>" + second +
                   "</td></tr><tr><td>a.js</td><td></td></tr></table>";
        };
        const QString lastRecord = "\n\n<b>File</b>: a.js\n<b>State</b>: —";
        row("table of wide characters", table("修正✅e\u0301", "ok"),
            "<pre>File    | State\n--------+------\n修正✅e\u0301 | ok\na.js    |</pre>");
        row("table too wide for a phone", table("<code>b.js</code>", QString(40, u'x')),
            "<b>File</b>: <code>b.js</code>\n<b>State</b>: " + QString(40, u'x') + lastRecord);
        row("table with a link", table("<a href=\"https://a.b\">b</a>", "ok"),
            "<b>File</b>: <a href=\"https://a.b\">b</a>\n<b>State</b>: ok" + lastRecord);
        row("tasks",
            "<ul><li>☑ a</li>\n<li><p>☐ <b>b</b></p></li>\n<li>[x] c [ ] d</li></ul><ol><li>☑ e</li></ol>",
            "✅ a\n⚪ <b>b</b>\n✅ c [ ] d\n\n1. ✅ e");
        const QString isolated = QChar(0x2066) + QString("<code>npm test --</code>") + QChar(0x2069);
        row("a command in Arabic prose",
            "<p>شغل <code>npm test --</code> الآن</p>\n<p>Run <code>ls</code></p>",
            "شغل " + isolated + " الآن\n\nRun <code>ls</code>");
        row("Hebrew prose that begins with a command", "<p><code>npm test --</code> נכשל</p>",
            QChar(0x200F) + isolated + " נכשל");
        row("a command that begins in Hebrew", "<p><code>שלום.sh -v</code></p>",
            QString(QChar(0x200E)) + QChar(0x2066) + "<code>שלום.sh -v</code>" + QChar(0x2069));
        row("quotes",
            "<blockquote><p>a</p>\n<blockquote>b</blockquote></blockquote>\n<blockquote>c</blockquote>",
            "<blockquote>a\n\nb</blockquote>\n\n<blockquote>c</blockquote>");
        row("links", "<a href=\"https://a.b/?c&amp;d\" rel=\"noopener\">e</a><br>\n<a>f</a>",
            "<a href=\"https://a.b/?c&amp;d\">e</a>\nf");
    }

    void showsAnswers()
    {
        QFETCH(QString, sanitised);
        QFETCH(QString, expected);
        QCOMPARE(shown(AssistantMessage{sanitised}), expected);
    }

    void putsCodeInItsPlace()
    {
        const CodeBlock diff{.diffLines = {{"hunk", "@@"}, {"ctx", "a"}, {"rem", "b"}, {"add", "c"}}};
        QCOMPARE(
            shown(AssistantMessage{"<p>One</p>\n<pre data-code-block=\"1\"></pre><p>Two</p>",
                                   {diff, {"if a:\n\tb", "python", "a.py"}}}),
            "One\n\n<code>a.py</code>\n<pre><code class=\"language-python\">if a:\n    b</code></pre>\n\n"
            "Two\n\n<pre><code class=\"language-diff\">@@\n a\n-b\n+c</code></pre>");
    }

    void showsTheOtherElements()
    {
        QCOMPARE(shown(HumanMessage{"Fix it", {{"cart.js"}}, 2}),
                 "<b>You:</b> Fix it\n<i>@cart.js, 2 images</i>");
        QCOMPARE(shown(Thought{"Thought", "for 4s"}), "💭 <i>Thought for 4s</i>");
        QCOMPARE(shown(RunCommand{"id", "List", "ls", "ls\t-l"}),
                 "🖥 <b>List</b> <code>ls</code>\n<pre><code class=\"language-bash\">$ "
                 "ls⟨U+0009⟩-l</code></pre>");
        QCOMPARE(shown(Loading()), "");
        QCOMPARE(render(Element{{}, AssistantMessage{"a"}, {}, Element::Origin::Guess}).plain(),
                 "Guessed from markup that we do not recognise:\na");
    }

    void showsPlansAndTodoLists()
    {
        const QList<Todo> todos{{"a", "completed"}, {"b", "in_progress"}, {"c", "cancelled"}};
        const QString lines = "✅ a\n🔵 b\n⚪ <s>c</s>";
        QCOMPARE(shown(Plan{.todos = todos, .todosCompleted = 1, .todosTotal = 3}),
                 "📝 <b>To-dos</b> 1/3\n" + lines);
        QCOMPARE(shown(Plan{"tax.plan.md", "Tax", "Add it.", "Auto", todos, 1, 3}),
                 "📋 <b>Tax</b>\n<i>tax.plan.md</i>\nAdd it.\n\n<b>To-dos</b> 1/3\n" + lines +
                     "\n\nModel: Auto");
        QCOMPARE(html(render(PlanText{"Tax", "Add it.", "# How", {"<h1>How</h1>"}, todos})),
                 "📋 <b>Tax</b>\n\nAdd it.\n\n<b>How</b>\n\n" + lines);
    }

    void offersWhatAToolLineLeavesOut()
    {
        ToolCall call{
            .action = "Edited", .summary = "ok", .filename = "a.js", .additions = 3, .deletions = 1};
        QCOMPARE(shown(call), "◦ <b>Edited</b> <code>a.js</code> +3 -1 — ok");
        QVERIFY(!hasMoreToShow(call));
        QVERIFY(isStepLine({.content = call}));
        QVERIFY(!isStepLine({.content = RunCommand()}));

        call = {.loading = true, .action = "Ran", .summary = QString(501, u'x')};
        QCOMPARE(shown(call), "● <b>Ran</b>\n<pre>" + QString(499, u'x') + "…</pre>");
        QVERIFY(hasMoreToShow(call));
        QVERIFY(renderWhole(call).plain().endsWith(call.summary));

        call = {.filename = "a.js", .diff = CodeBlock{.filename = "a.js", .diffLines = {{"add", "b"}}}};
        QVERIFY(hasMoreToShow(call));
        QCOMPARE(renderWhole(call).plain(), "◦ a.js\n+b");
    }

    void ticksOnlyWhatIsKnownToHaveRun()
    {
        using enum ToolCall::Outcome;
        const auto line = [](ToolCall::Outcome outcome) {
            return shown(ToolCall{.details = "rm -rf build", .outcome = outcome});
        };
        QCOMPARE(line(Ran), "✓ <code>rm -rf build</code>");
        QCOMPARE(line(Unknown), "◦ <code>rm -rf build</code>");
        QCOMPARE(line(Skipped), "⏭ Skipped: <code>rm -rf build</code>");
        QCOMPARE(line(Failed), "❌ Failed: <code>rm -rf build</code>");
    }

    void showsACommandWholeOrMarksTheCut()
    {
        ToolCall call{.action = "Shell", .details = "echo 'a  b' # c\nrm -rf dist", .summary = "a  b"};
        QCOMPARE(shown(call), "◦ <b>Shell</b>\n<pre>echo 'a  b' # c\nrm -rf dist</pre>\n<pre>a  b</pre>");
        call = {.details = QString(400, u'x') + " && rm -rf dist"};
        QVERIFY(render(Element{.content = call}).plain().endsWith(call.details));
        QVERIFY(!hasMoreToShow(call));
        call.details.prepend(QString(1'000, u'y'));
        QVERIFY(shown(call).endsWith("y…</pre>"));
        QVERIFY(hasMoreToShow(call));
        QVERIFY(renderWhole(call).plain().endsWith(call.details));
    }

    void sendsNoSecretAndNoLineOfASecretFile()
    {
        QCOMPARE(html(Text::verbatim("PGPASSWORD=walrus\tpsql")),
                 html(Text::verbatim("PGPASSWORD=[hidden-secret]\tpsql")));
        QCOMPARE(html("api_key: " + Text::code("walrus1") + Text::bold("x2") + " and " +
                      Text::link("this", "https://me:walrus@example.com/")),
                 "api_key: <code>[hidden-secret]</code> and this");
        const ToolCall edit{.action = "Edit",
                            .details = "api/.env",
                            .filename = "api/.env",
                            .diff = CodeBlock{.diffLines = {{"add", "HOST=walrus"}}}};
        QVERIFY(!cutTo("Use postgres://app:walrus@db/shop", 25).contains("wal"));
        const ToolCall printing{.action = "Shell", .details = "cat .env | sort", .summary = "HOST=walrus"};
        QVERIFY(!(shown(printing) + html(renderWhole(printing))).contains("walrus"));
        QVERIFY(html(render(Request{.kind = Request::Kind::Command, .command = "PGPASSWORD=walrus psql"}))
                    .contains("a secret is hidden here"));
        const QString whole = html(renderWhole(edit));
        QVERIFY2(whole.contains("may hold secrets") && !whole.contains("walrus"), qPrintable(whole));
    }

    void showsRequests()
    {
        QCOMPARE(render(Request{.kind = Request::Kind::Command, .command = "rm \u202Ea\r ", .warning = "Cut"})
                     .plain(),
                 "🖥 Run a command\n$ rm ⟨U+202E⟩a⟨U+000D⟩⟨U+0020⟩\n⚠️ Cut");
        QCOMPARE(html(render(Request{.kind = Request::Kind::Approval, .description = "Delete a\u200B"})),
                 "⚠️ <b>Delete a⟨U+200B⟩</b>");
        QCOMPARE(html(render(Request{.kind = Request::Kind::Prompt, .description = "Waits", .draft = "Hi"})),
                 "✉️ <b>Waits</b>\nThe draft in Cursor:\n<blockquote>Hi</blockquote>");
    }

    void showsQuestionsTheQueueAndActivity()
    {
        const Question first{
            "1.", "Which?", false, false, {{"A", "This"}, {"B", "Other", true, true, "That"}}};
        const Question second{"2.", "And?", true, true, {{"A", "More"}}};
        QCOMPARE(
            render(Questionnaire{{first, second}, "2 of 2"}).plain(),
            "❓ Questions 2 of 2\n\n1. Which?\n⚪ A This\n✅ B Other: That\n\n👉 2. And? (choose any)\n⚪ A More");
        QCOMPARE(renderQueue({{"1", "a\nb"}, {"2", QString(300, u'c')}}).plain(),
                 "⏳ Queued in Cursor\n1. a b\n2. " + QString(219, u'c') + "…");
        QVERIFY(renderQueue({}).isEmpty());
        QCOMPARE(html(render(Activity{.text = "Planning..."})), "<i>● Planning…</i>");
        QVERIFY(render(Activity()).isEmpty());
    }

    void cutsToOneLineOfCodePoints()
    {
        QCOMPARE(cutTo(" a\r\n\x1B b ", 3), "a b");
        QCOMPARE(cutTo("😀😀😀", 3), "😀😀😀");
        QCOMPARE(cutTo("😀😀😀😀", 3), "😀😀…");
    }
};

const test::Registered<RenderTest> registeredRenderTest;

#include "RenderTest.moc"
