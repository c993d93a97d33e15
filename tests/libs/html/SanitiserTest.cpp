#include "libs/html/Sanitiser.h"
#include "libs/html/Markdown.h"
#include "support/TestMain.h"

using namespace cr;

class SanitiserTest : public QObject
{
    Q_OBJECT

private slots:
    void writesOnlyWhatIsAllowed_data()
    {
        QTest::addColumn<QString>("untrusted");
        QTest::addColumn<QString>("safe");
        const auto row = [](const QString &untrusted, const QString &safe) {
            QTest::newRow(qUtf8Printable(untrusted)) << untrusted << safe;
        };
        // NOLINTBEGIN(modernize-raw-string-literal): moc cannot parse these as raw strings.
        row("<p class=x id=y onclick=z() style=a:b>Hi</p>", "<p>Hi</p>");
        row("a<script>alert(1)</script><style>*{}</style>b", "ab");
        row("<scr<script>ipt>alert(1)</script>", "ipt&gt;alert(1)");
        row("<img src=x onerror=alert(1) alt=\"<cat>\">", "&lt;cat&gt;");
        row("<svg><a xlink:href='javascript:1'><text>x</text></a></svg>y", "y");
        row("<math><mtext><table><mglyph><style><img src=x onerror=1>", "");
        row("<noscript><p title=\"</noscript><img src=x onerror=1>\">", "");
        row("<template><p>x</p></template><!-- <p>y</p> --><iframe>z</iframe>", "");
        row("<form action=x><input value=y><button formaction=z>Go</button></form>", "Go");
        row("<base href=x><meta http-equiv=refresh><link rel=stylesheet><x-y>z</x-y>", "z");
        for (const QString &url :
             QStringList{"javascript:alert(1)", " JaVa&#x09;Script:alert(1)", "data:text/html,x",
                         "//example.com", "/api/devices", "vscode://file/x", "https:x", "#pair=1"})
            row("<a href=\"" + url + "\">x</a>", "<a>x</a>");
        row("<a href='https://example.com/\"onclick=\"1' target=_top>x</a>",
            "<a href=\"https://example.com/%22onclick=%221\" rel=\"noopener noreferrer\">x</a>");
        row("<pre data-code-block=\"1\"></pre><pre data-code-block='1\"x'></pre>",
            "<pre data-code-block=\"1\"></pre><pre></pre>");
        row("<b>open <i>tags", "<b>open <i>tags</i></b>");
        row("&lt;b&gt; &amp;amp; &copy; \" 修 😀", "&lt;b&gt; &amp;amp; © &quot; 修 😀");
        row("<div><p>a<br>b</p> <ol start=3><li><p>c</p></li><li>d</li></ol></div>",
            "<p>a<br>\nb</p>\n<ol start=\"3\"><li><p>c</p></li>\n<li>d</li></ol>");
        row("<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>",
            "<table><tbody><tr><td>a</td>\t<td>b</td></tr>\n<tr><td>c</td></tr></tbody></table>");
        // NOLINTEND(modernize-raw-string-literal)
    }

    void writesOnlyWhatIsAllowed()
    {
        QFETCH(QString, untrusted);
        QFETCH(QString, safe);
        QCOMPARE(html::sanitise(untrusted), safe);
    }

    void rendersMarkdownWithItsCodeApart()
    {
        const html::Rendered rendered = html::renderMarkdown(
            "**Hi** <script>x</script> [a](javascript:1)\n\n```js\na < b && c\n```\nEnd");
        QCOMPARE(rendered.html, "<p><strong>Hi</strong> &lt;script&gt;x&lt;/script&gt; <a>a</a></p>\n<pre "
                                "data-code-block=\"0\"></pre><p>End</p>");
        QCOMPARE(rendered.codeBlocks.first().code, "a < b && c");
        QCOMPARE(rendered.codeBlocks.first().language, "js");
    }

    void keepsTheBoxesOfATaskList()
    {
        const QString items = "<li>☑ a</li>\n<li>☐ b</li></ul>";
        QVERIFY(html::renderMarkdown("- [x] a\n- [ ] b").html.endsWith(items));
        QCOMPARE(html::sanitise("<ul><li><input type=checkbox checked> a<li><input type=checkbox> b</ul>"),
                 "<ul>" + items);
    }

    void flattensEndlessNesting()
    {
        const QString safe = html::sanitise(QString("<sub>").repeated(20'000) + "deep");
        QVERIFY(safe.contains("deep"));
        QVERIFY(safe.count("<sub>") < 100);
        QCOMPARE(safe.count("</sub>"), safe.count("<sub>"));
    }
};

const test::Registered<SanitiserTest> registeredSanitiserTest;

#include "SanitiserTest.moc"
