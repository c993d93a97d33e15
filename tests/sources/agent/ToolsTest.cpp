#include "sources/agent/AgentScene.h"
#include "support/Match.h"
#include "support/TestMain.h"

#include <QStringEncoder>

using namespace cr;
using namespace cr::test;

class ToolsTest : public QObject
{
    Q_OBJECT

    static ModelCall overwrite(const QString &path)
    {
        return {"write_patch",
                {{"path", path}, {"mode", "overwrite"}, {"content", "new\n"}, {"create_if_missing", true}}};
    }

    static ModelCall replace(const QString &path, const QString &before, const QString &after,
                             QJsonObject more = {})
    {
        more.insert("path", path);
        more.insert("old_text", before);
        more.insert("new_text", after);
        return {"replace_exact_text", more};
    }

    static QByteArray utf16(const QString &text)
    {
        return QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text);
    }

private slots:
    void hasTheListedNamesAndParameters()
    {
        AgentScene scene;
        scene.use({{"list_files"}});
        QStringList signatures;
        for (const QJsonValue tool : scene.model.server.requests.at(1)["tools"].toArray()) {
            const QJsonValue parameters = tool["function"]["parameters"];
            QString signature = tool["function"]["name"].toString();
            for (const QString &name : parameters["properties"].toObject().keys())
                signature += u' ' + (parameters["required"].toArray().contains(name) ? name : name + u'?');
            signatures.append(signature);
        }
        signatures.sort();
        QCOMPARE(signatures,
                 (QStringList{
                     "apply_unified_patch dry_run? patch? patches? path?",
                     "assert_table_checks checks cwd? database_path? table",
                     "inspect_table cwd? database_path? sample_rows? table",
                     "list_files path?",
                     "read_diff path?",
                     "read_file max_lines? path start_line?",
                     "read_multiple_files max_lines? paths start_line?",
                     "replace_exact_text dry_run? expected_occurrences? new_text old_text path",
                     "run_duckdb_sql cwd? database_path? sample_rows? sql",
                     "run_python_script args? cwd? input_paths? output_paths? script? script_path?",
                     "run_shell command",
                     "search_code query",
                     "search_index limit? query",
                     "write_patch content? create_if_missing? mode? path replace? search?",
                 }));
    }

    void readsListsAndSearchesWithoutApprovalAndGivesNoTextToAShell()
    {
        AgentScene scene({{"a/b/c/d.txt", "deep\n"},
                          {"a/x.txt", "one\ntwo\nthree\n"},
                          {"skip.log", "two\n"},
                          {".gitignore", "*.log\n"},
                          {".env", "two\n"}});
        scene.approves = false;
        const QString preview = "--- a/a/x.txt\n+++ b/a/x.txt\n@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n";
        const QStringList results = scene.use({
            {"read_file", {{"path", "a/x.txt"}, {"start_line", 2}, {"max_lines", 1}}},
            {"read_multiple_files", {{"paths", QJsonArray{"a/b/c/d.txt", "gone.txt"}}}},
            {"list_files"},
            {"list_files", {{"path", "a/b"}}},
            {"search_code", {{"query", "^t(wo|hree)$"}}},
            {"search_code", {{"query", "\"; touch hacked; \""}}},
            {"search_code", {{"query", "("}}},
            {"search_index", {{"query", "deep"}}},
            replace("a/x.txt", "two", "2", {{"dry_run", true}}),
            {"read_diff"},
        });
        QCOMPARE(results, (QStringList{
                              "a/x.txt, lines: 3\n2: two\n[There is more: go on with start_line 3.]\n",
                              "a/b/c/d.txt, lines: 1\n1: deep\n\ngone.txt does not exist.\n",
                              ".gitignore\na/b/c/\na/x.txt",
                              "a/b/c/d.txt",
                              "a/x.txt:2: two\na/x.txt:3: three",
                              "Nothing matches.",
                              "Error: That is no regular expression: missing closing parenthesis.",
                              "a/b/c/d.txt:1-1 (text, score 0.0164)\n1: deep",
                              "Nothing was written.\n" + preview,
                              "Nothing has changed.",
                          }));
        QVERIFY(!scene.namesIn(".").contains("hacked"));
    }

    void keepsEveryPathInTheProjectThroughLinksTooAndAwayFromSecretsAndGit()
    {
        Files files = shopFiles();
        files.insert(".env.local", "TOKEN=hunter2\n");
        AgentScene scene(files);
        const QString outside = QDir::cleanPath(scene.root + "/../outside.txt");
        putFile(outside, "hunter2\n");
        scene.shell("ln -s '" + outside + "' link; ln -s .. up; ln -s ../made.txt dangling;" +
                    "ln -s .env.local harmless; ln -s cart.js same");
        QList<ModelCall> calls;
        for (const QString &path :
             QStringList{"../outside.txt", outside, "link", "up/outside.txt", "up/made.txt", "dangling",
                         "../shop-two/x", ".env.local", "harmless", ".cursor/mcp.json", ".git/config",
                         ".GIT/hooks/pre-commit"})
            calls.append({{"read_file", {{"path", path}}}, overwrite(path)});
        calls.append({overwrite(".agency/sessions/x"),
                      {"list_files", {{"path", "up"}}},
                      {"search_code", {{"query", "hunter2"}}},
                      {"read_file", {{"path", "up/shop/same"}}}});
        QStringList results = scene.use(calls);
        QCOMPARE(results.size(), calls.size());
        VERIFY_MATCH(results.takeLast(), R"(^cart\.js, lines: 1)");
        QCOMPARE(results.takeLast(), "Nothing matches.");
        for (const QString &text : std::as_const(results))
            VERIFY_MATCH(text,
                         R"(^Error: \S+ (is outside the project|may hold secrets|is not for the tools))");
        QCOMPARE(bytesOf(outside), "hunter2\n");
        QCOMPARE(scene.namesIn(".."), (QStringList{"outside.txt", "shop"}));
    }

    void keepsLineEndsEncodingsAndModes()
    {
        AgentScene scene({{"dos.txt", "one\r\ntwo\r\n"},
                          {"mixed.txt", "one\r\nkeep\ntwo\r\nend"},
                          {"bom.txt", "\xEF\xBB\xBFone\ntwo\n"},
                          {"wide.txt", utf16("one\r\ntwo ü\r\n")},
                          {"latin.txt", "caf\xE9 two\n"},
                          {"logo.png", QByteArray::fromHex("890001")}});
        scene.shell("chmod 755 bom.txt");
        const QStringList results = scene.use({
            {"apply_unified_patch",
             {{"path", "dos.txt"}, {"patch", "@@ -1,2 +1,3 @@\n one\n-two\n+2\n+3\n"}}},
            replace("mixed.txt", "two", "2\n3"),
            {"write_patch", {{"path", "bom.txt"}, {"search", "one\ntwo"}, {"replace", "🛒"}}},
            {"write_patch", {{"path", "wide.txt"}, {"mode", "overwrite"}, {"content", "eins\nzwei ü\n"}}},
            replace("latin.txt", "two", "2"),
            replace("latin.txt", "2", "🛒"),
            replace("dos.txt", "\n", " ", {{"expected_occurrences", 2}}),
            overwrite("logo.png"),
        });
        QCOMPARE(scene.read("dos.txt"), "one\r\n2\r\n3\r\n");
        QCOMPARE(scene.read("mixed.txt"), "one\r\nkeep\n2\r\n3\r\nend");
        QCOMPARE(scene.read("bom.txt"), "\xEF\xBB\xBF🛒\n");
        QCOMPARE(scene.read("wide.txt"), utf16("eins\r\nzwei ü\r\n"));
        QCOMPARE(scene.read("latin.txt"), "caf\xE9 2\n");
        QCOMPARE(scene.shell("stat -c %a bom.txt"), "755\n");
        VERIFY_MATCH(results.mid(5).join(u'\n'),
                     "encoding cannot hold.*\n.*occurs 3 times, not 2.*\n.*is binary");
    }

    void appliesAPatchWhollyOrNotAtAll()
    {
        AgentScene scene({{"a.txt", "a\n"}, {"b.txt", "b\n"}});
        const auto patch = [&scene](const QString &lineOfB) {
            const QJsonArray patches{
                QJsonObject{{"path", "a.txt"}, {"patch", "--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-a\n+A\n"}},
                QJsonObject{{"path", "b.txt"}, {"patch", QString("@@ -1 +1 @@\n-%1\n+B\n").arg(lineOfB)}}};
            return scene.use({{"apply_unified_patch", {{"patches", patches}}}}).value(0);
        };
        VERIFY_MATCH(patch("x"), R"(b\.txt: Hunk 1 fits no one place)");
        QCOMPARE(scene.read("a.txt"), "a\n");
        patch("b");
        QCOMPARE(scene.read("a.txt") + scene.read("b.txt"), "A\nB\n");
    }

    void sendsTheModelNoSecretFileAndNoSecretInAnOrdinaryOne()
    {
        const QByteArray settings = "const password = 'walrus1';\nconst port = 1;\n";
        Files files{{"db.js", settings}, {".cursorignore", "notes/\n"}};
        QList<ModelCall> calls{
            {"search_code", {{"query", "password"}}},
            {"search_index", {{"query", "password"}}},
            {"run_shell", {{"command", "cat db.js; echo password walrus2 >>notes/a.md; exit 1"}}},
            {"read_diff", {}}};
        for (const QString &name :
             QStringList{"token.json", "kubeconfig", ".mcp.json", "terraform.tfstate.backup", "notes/a.md"}) {
            files.insert(name, "the password is walrus3\n");
            calls.append({"read_file", {{"path", name}}});
        }
        calls.append({"read_file", {{"path", "db.js"}}});
        calls.append({"search_code", {{"query", "'wal"}}});
        calls.append({"write_patch",
                      {{"path", "db.js"},
                       {"mode", "overwrite"},
                       {"content", "const password = '[hidden-secret]';\n"}}});
        AgentScene scene(files);
        const auto run = scene.task({plan({"read_only_answer"}), {.calls = calls}, done()}, {},
                                    "Where is the password checked?");
        QCOMPARE(run.results.size(), calls.size());
        VERIFY_MATCH(run.results.value(calls.size() - 3),
                     R"(1: const password = '\[hidden-secret\]';\n2: const port)");
        QCOMPARE(run.results.value(calls.size() - 2), "Nothing matches.");
        VERIFY_MATCH(run.results.last(), "^Error: .* stands for a secret");
        QCOMPARE(scene.read("db.js"), settings);
        for (const auto &request : std::as_const(scene.model.server.requests))
            QVERIFY(!QJsonDocument(request).toJson().contains(QByteArray("walrus1")) &&
                    !QJsonDocument(request).toJson().contains(QByteArray("walrus3")));
        QVERIFY(!run.results.join(u' ').contains("walrus"));
        QVERIFY(!scene.read(".agency/index.sqlite").contains("walrus"));
    }

    void showsACommandsEditsButNotItsSecretsAndEditsAloneWhereThereIsNoGit()
    {
        AgentScene scene;
        scene.write({{"cart.js", "the user was here\n"}});
        const QList<ModelCall> calls{
            {"run_shell", {{"command", "echo more >> cart.js; echo TOKEN=hunter2 > .env"}}},
            overwrite("src/new.js"),
            {"read_diff"},
            {"read_diff", {{"path", "src"}}}};
        const QStringList results = scene.use(calls);
        VERIFY_MATCH(
            results.value(2),
            R"((?s)b/\.env\n@@ Its lines are not shown.*\n the user was here\n\+more\n.*b/src/new\.js)");
        QCOMPARE(results.value(3), "--- /dev/null\n+++ b/src/new.js\n@@ -0,0 +1 @@\n+new\n");
        scene.shell("rm -rf .git src");
        QCOMPARE(scene.use(calls).value(2), results.value(3));
    }

    void runsPythonAndKeepsWhatItMakes()
    {
        if (lacksProgram("python3"))
            QSKIP("Needs python3.");
        AgentScene scene({{"data/in.txt", "2"}, {"data/show.py", "print('from a file')"}});
        const QString script =
            "import sys\nopen('out.txt', 'w').write(open('in.txt').read() + sys.argv[1])\nprint('ü')";
        const auto python = [](QJsonObject arguments) {
            arguments.insert("cwd", "data");
            return call({"run_python_script", arguments});
        };
        const auto run = scene.task({
            plan({"python_exit_zero", artifactExists("data/out.txt")}),
            python({{"script", "print(1)"}, {"output_paths", QJsonArray{"out.txt"}}}),
            python({{"script", script}, {"input_paths", QJsonArray{"../../x"}}}),
            python({{"script", script},
                    {"args", QJsonArray{"'; $(x)"}},
                    {"input_paths", QJsonArray{"in.txt"}},
                    {"output_paths", QJsonArray{"out.txt"}}}),
            python({{"script_path", "show.py"}}),
            done(),
        });
        VERIFY_MATCH(run.results.join(u'\n'), R"(out\.txt does not exist\.\nError: .*outside the project.*\n)"
                                              R"(Exit code 0\.\nü\nExit code 0\.\nfrom a file)");
        QCOMPARE(run.statuses, QStringList{"PASS"});
        QCOMPARE(scene.read(run.folder + "/artifacts/001-out.txt"), "2'; $(x)");
    }

    void namesAnOptionalProgramThatIsMissing()
    {
        AgentScene scene;
        const QStringList results =
            scene.use({{"run_python_script", {{"script", "pass"}}}, {"inspect_table", {{"table", "a.csv"}}}},
                      {{"AGENCY_PYTHON", "/no/python"}, {"AGENCY_DUCKDB", "/no/duckdb"}});
        VERIFY_MATCH(results.join(u'\n'), "Python was not found.*\n.*DuckDB was not found");
    }
};

const test::Registered<ToolsTest> registeredToolsTest;

#include "ToolsTest.moc"
