#pragma once

#include "sources/agent/loop/Task.h"
#include "support/Files.h"
#include "support/ModelScene.h"
#include "support/ScopedVariable.h"
#include "support/ShellScript.h"
#include "support/Wait.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

namespace cr::test {

using Files = QMap<QString, QByteArray>;

/// CI sets ALL_PROGRAMS, so that a test which needs a missing program fails there, and is not skipped.
inline bool lacksProgram(const QString &name)
{
    return QStandardPaths::findExecutable(name).isEmpty() && !qEnvironmentVariableIsSet("ALL_PROGRAMS");
}

/// A project whose test fails.
inline Files shopFiles()
{
    return {{"cart.js", "exports.cartTotal = (prices) => prices.reduce((sum, price) => sum - price, 0);\n"},
            {"cart.test.js", "process.exit(require('./cart.js').cartTotal([2, 3]) === 5 ? 0 : 3);\n"}};
}

/// The planner's answer. A check is its type, or all of it.
inline ModelStep plan(const QList<QJsonValue> &checks)
{
    QJsonArray listed;
    for (const QJsonValue &check : checks)
        listed.append(check.isObject() ? check.toObject() : QJsonObject{{"type", check}});
    const QJsonObject json{{"planMarkdown", "Look, then act."}, {"acceptanceChecks", listed}};
    return {QString::fromUtf8(QJsonDocument(json).toJson())};
}

inline QJsonObject artifactExists(const QString &path)
{
    return {{"type", "artifact_exists"}, {"artifactPath", path}};
}

inline ModelStep call(const ModelCall &one)
{
    return {.calls = {one}};
}

inline ModelStep done()
{
    return {"Done."};
}

/// A small real repository and a scripted model, for tasks and for the index.
struct AgentScene {
    struct Run {
        QString folder;      ///< From the project's.
        QStringList results; ///< What the tools answered.
        QList<QJsonObject> verdicts;
        QStringList statuses;
        QStringList firstChecks;
    };

    QTemporaryDir home;
    ScopedVariable homeVariable{"HOME", home.path()};
    ScopedVariable configVariable{"XDG_CONFIG_HOME", home.filePath(".config")};
    QString root = QFileInfo(home.path()).canonicalFilePath() + "/shop";
    ModelScene model;
    git::ChangeReader changes{model.storage.folder.filePath("scratch")};
    bool approves = true;

    explicit AgentScene(const Files &files = shopFiles())
    {
        write(files);
        shell("git init -qb main; git add .; git -c user.name=Dev -c user.email=dev@example.com commit -qm "
              "First");
    }

    ~AgentScene()
    {
        if (!model.server.faults.isEmpty())
            QTest::qFail(qPrintable("The model refused: " + model.server.faults.first()), __FILE__, __LINE__);
    }
    Q_DISABLE_COPY_MOVE(AgentScene)

    void write(const Files &files) const
    {
        for (auto file = files.begin(); file != files.end(); ++file) {
            const QFileInfo path(root + u'/' + file.key());
            QDir().mkpath(path.absolutePath());
            putFile(path.filePath(), file.value());
        }
    }

    QByteArray read(const QString &name) const { return bytesOf(root + u'/' + name); }

    QStringList namesIn(const QString &folder) const
    {
        return QDir(root + u'/' + folder)
            .entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot, QDir::Name);
    }

    /// The output of a script that must succeed.
    QByteArray shell(const QString &script) const { return runShellScript(root, script); }

    /// Runs `job` on a worker's thread, and gives its value. An error ends the program.
    template <typename Value>
    static Value onWorker(const std::function<Result<Value>(Worker &)> &job)
    {
        std::optional<Result<Value>> result;
        bool hasEnded = false;
        Worker worker;
        worker.start([&] { result = job(worker); }, [&hasEnded] { hasEnded = true; });
        waitUntil([&hasEnded] { return hasEnded; });
        if (!*result)
            qFatal("%s", qPrintable(result->error().message));
        return **result;
    }

    /// One round, unless `variables` say otherwise.
    Run task(const QList<ModelStep> &steps, const Variables &variables = {}, const QString &prompt = "Do it")
    {
        Variables all{{"AGENCY_MAX_EXECUTION_ROUNDS", "1"}, {"AGENCY_MAX_TOOL_STEPS", "50"}};
        all.insert(variables);
        model.configure(all);
        model.server.script = steps;
        const agent::TaskContext context{
            model.client, changes, [](const RunEvent &) {},
            [this](const Request &, const Worker::Reply<QString> &reply) {
                reply(approves ? Result<QString>(QString("Approved.")) : Error{code::discarded, "Skipped."});
            }};
        const auto folder = agent::RunFolder::fresh(root);
        onWorker<agent::Judgement>([&](Worker &worker) {
            return agent::Task({prompt, model.settings}, folder, context, worker).run();
        });

        Run run{".agency/sessions/" + folder.id()};
        for (const auto &[type, payload] : folder.events()) {
            if (payload["message"]["role"] == "tool")
                run.results.append(payload["message"]["content"].toString());
            if (type == run_event::roundStarted && payload["round"] == 1)
                run.firstChecks = payload["checks"].toVariant().toStringList();
            if (type == run_event::verifierResult) {
                run.verdicts.append(payload);
                run.statuses.append(payload["status"].toString());
            }
        }
        return run;
    }

    /// What each call answers.
    QStringList use(const QList<ModelCall> &calls, const Variables &variables = {})
    {
        return task({plan({"read_only_answer"}), {.calls = calls}, done()}, variables).results;
    }
};

} // namespace cr::test
