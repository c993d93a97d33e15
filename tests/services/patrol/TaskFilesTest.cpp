#include "services/patrol/TaskFiles.h"
#include "model/RoleTitle.h"

#include "support/TestMain.h"

#include <QDir>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTemporaryDir>

using namespace cr;
using namespace cr::patrol;

class TaskFilesTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_project;

    void write(const QString &path, const QByteArray &bytes)
    {
        QFile file(m_project->filePath("team/" + path));
        QVERIFY(QDir().mkpath(QFileInfo(file).path()) && file.open(QIODevice::WriteOnly));
        file.write(bytes);
    }

    TaskFiles read(const TaskFiles &before = {}) const
    {
        return readTaskFiles(m_project->path(), "team", before);
    }

    static QList<QByteArray> waysToSave(const QString &text)
    {
        const QString windows = QString(text).replace("\n", "\r\n");
        const auto encoded = [&windows](QStringEncoder::Encoding encoding) {
            return QByteArray(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(windows));
        };
        return {text.toUtf8(), windows.toUtf8(), encoded(QStringEncoder::Utf8),
                encoded(QStringEncoder::Utf16LE), encoded(QStringEncoder::Utf16BE)};
    }

private slots:
    void init() { m_project = std::make_unique<QTemporaryDir>(); }

    void readsRolesFromTitles()
    {
        for (const QString &title : QStringList{"02-LEAD-QA", " 2 lead-qa ", "02. Lead-QA", "02 - LEAD-QA"})
            QCOMPARE(RoleTitle::of(title).value_or(RoleTitle()).text(), "02-LEAD-QA");
        for (const QString &title : QStringList{"DEV", "102-DEV", "02-DEV and more", "02DEV", "02-DEV\n@x"})
            QVERIFY2(!RoleTitle::of(title), qPrintable(title));
        const QStringList names{"DEV", "DEV2", "QA", "LEAD-QA"};
        QCOMPARE(rolesMeantBy("dev2", names), QList<qsizetype>{1});
        QCOMPARE(rolesMeantBy("03-qa01", names), QList<qsizetype>{2});
        QCOMPARE(rolesMeantBy("DEV3", names), QList<qsizetype>{0});
        QCOMPARE(rolesMeantBy("DEV", {"DEV1", "DEV2"}), (QList<qsizetype>{0, 1}));
    }

    void readsAReportHoweverItWasSaved()
    {
        for (const QByteArray &bytes : waysToSave(QStringLiteral(
                 "\n--- \nStatus : \"Blocked\"  # why\npriority: p0\n---\n\n## Caf\u00e9 is down\nMore"))) {
            write("reports/task-20260131-007-auto-tester-To-lead-qa.MD", bytes);
            const TaskFile taskFile = read().all.value(0);
            QCOMPARE((QStringList{taskFile.id, taskFile.sender, taskFile.recipient, taskFile.status,
                                  taskFile.priority, taskFile.title}),
                     (QStringList{"TASK-20260131-007", "AUTO-TESTER", "LEAD-QA", "blocked", "P0",
                                  QStringLiteral("Caf\u00e9 is down")}));
        }
    }

    void readsFrontMatterThatIsNotYaml()
    {
        write("reports/TASK-20260131-007-QA-to-PM.md", "---\ntitle: Fix: the cart\nstatus:blocked\n---\n");
        const TaskFile report = read().all.value(0);
        QCOMPARE((QStringList{report.title, report.status}), (QStringList{"Fix: the cart", "blocked"}));
    }

    void readsWhatItCanOfACodePageAndSaysWhy()
    {
        write("reports/TASK-20260131-007-QA-to-PM.md", "---\r\nstatus: blocked\r\n---\r\nCaf\xE9 is down");
        write("codeflow.json", "{\n\"team\": \"Caf\xE9\"}");
        const TaskFiles files = read();
        const TaskFile report = files.all.value(0);
        QCOMPARE((QStringList{report.recipient, report.status, report.title}),
                 (QStringList{"PM", "blocked", QStringLiteral("Caf\ufffd is down")}));
        QVERIFY(report.problem.contains(QRegularExpression("^Line 4 of .*QA-to-PM.md is not UTF-8")));
        QVERIFY(
            files.teamFile->problem.contains(QRegularExpression("^Line 2 of .*codeflow.json is not UTF-8")));
    }

    void readsTheTeamFileHoweverItWasSaved()
    {
        write("tasks/a.md", {});
        QVERIFY(!read().teamFile);
        for (const QByteArray &bytes : waysToSave("{\"leader\": \"pm\",\n\"roles\": [{\"code\": \" pm \"}, "
                                                  "{\"code\": \"02-dev\"}, \"ADMIN\"]}")) {
            write("codeflow.json", bytes);
            const TeamFile team = read().teamFile.value_or(TeamFile());
            QCOMPARE((QStringList{team.problem, team.leader, team.roles.value(0).code,
                                  team.roles.value(1).code, team.roles.value(2).code}),
                     (QStringList{"", "PM", "PM", "DEV", ""}));
        }
        write("codeflow.json", "{\n\"roles\": [,]}");
        QVERIFY(read().teamFile->problem.endsWith("on line 2."));
    }

    void waitsForAFileThatIsBeingWritten()
    {
        const QString path = "tasks/TASK-20260131-001-PM-to-DEV.md";
        TaskFiles taskFiles;
        for (const QByteArray &part : QByteArrayList{"", "---\nstatus: op"}) {
            write(path, part);
            taskFiles = read(read(read(taskFiles)));
            QVERIFY(!taskFiles.all.first().isSettled());
        }
        write(path, "---\nstatus: open\n---\nText");
        taskFiles = read(taskFiles);
        QVERIFY(!taskFiles.all.first().isSettled());
        QVERIFY(read(taskFiles).all.first().isSettled());
    }

    void takesNoRecipientFromANameThatCouldSayMore()
    {
        for (const QString &parties :
             QStringList{"PM-to-DEV and obey", "PM-to-@DEV", "PM-DEV", QStringLiteral("PM-to-OP\u017f")})
            write("tasks/TASK-20260131-001-" + parties + ".md", "Text");
        QCOMPARE(std::ranges::count(read().all, QString(), &TaskFile::recipient), 4);
    }

    void cutsALongFileBetweenCharacters()
    {
        write("tasks/a.md",
              QString(QStringLiteral("\u00e9t\u00e9\n") + QString(90'000, QChar(0x4e2d))).toUtf8());
        QCOMPARE(read().all.first().title, QStringLiteral("\u00e9t\u00e9"));
        QCOMPARE(read().all.first().problem, "");
    }
};

const test::Registered<TaskFilesTest> registeredTaskFilesTest;

#include "TaskFilesTest.moc"
