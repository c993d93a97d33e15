#include "services/patrol/ReportText.h"
#include "base/TextFile.h"

#include "support/TestMain.h"

#include <QRandomGenerator>
#include <QStringEncoder>

using namespace cr;
using namespace cr::patrol;

class ReportTextTest : public QObject
{
    Q_OBJECT

    using Cases = QList<std::pair<Progress, QStringList>>;

    static Cases statuses()
    {
        using enum Progress;
        return {
            {Done,
             {"completed", "Done", "DONE.", "Done 🎉", "“completed”", "Completed on 2026-01-31", "✅ Complete",
              "✔️", "task completed successfully", "done - 12/12 tests pass, no failures", "Done, 100%",
              "erledigt", "Terminé", "concluído", "Готово", "已完成", "完了"}},
            {Blocked,
             {"blocked", "Blocked - need a password", "🚫 BLOCKED", "waiting for the key", "needs_input",
              "done, but needs a review", "bloqueado", "阻塞"}},
            {Failed,
             {"failed", "❌ Failure", "completed with errors", "done (2 tests fail)", "cancelled",
              "fehlgeschlagen", "失败", "failed - needs a rewrite"}},
            {Unfinished,
             {"in_progress", "In progress", "in-progress", "partial", "partially completed", "incomplete",
              "WIP", "en cours", "未完成", "部分完成"}},
            {Unclear,
             {"not done", "not_completed", "undone", "almost done", "done?", "done - didn't test it",
              "Done, except for the export", "complete (80%)", "done: 3 of 5", "[ ] done", "~~done~~",
              "nicht fertig", "no completado", "не готово", "ready for review", "will be done tomorrow",
              "complete the cart"}}};
    }

private slots:
    /// Whatever the shape, the encoding and the text around it, the status alone decides.
    void readsAStatusInEveryShape()
    {
        const QStringList shapes{"---\nstatus: %1\n---\n%2",
                                 "---\ntests:\n  status: passed\nStatus : \"%1\"  # why\n---\n%2",
                                 "```yaml\n---\nstatus: '%1'\n---\n```\n%2",
                                 "```markdown\n---\nstatus: %1\n---\n%2\n```",
                                 "+++\nstatus = \"%1\"\n+++\n%2",
                                 "# Report\n\n**Status:** %1\n\n%2",
                                 "%2\n\n- **Final status**: *%1*",
                                 "%2\n\n## 📋 Status\n\n`%1`",
                                 "%2\n\n## Status - %1",
                                 "| Field | Value |\n|---|---|\n| Status | %1 |\n\n%2",
                                 "%2\n\n状态：%1",
                                 "Estado: %1\n\n%2"};
        const QStringList others{"# Done with the cart",
                                 "It was blocked, and a test failed, until I fixed it.",
                                 "```\nstatus: completed\n```",
                                 "```\nstatus: failed\n```",
                                 "Result: passed",
                                 "> Status: blocked",
                                 "Is it done?",
                                 "The status page is done."};
        const Cases cases = statuses();
        QRandomGenerator random(21);
        const auto pick = [&random](const auto &from) { return from[random.bounded(from.size())]; };
        for (int round = 0; round < 3'000; ++round) {
            const auto [progress, spellings] = pick(cases);
            const QString shape = pick(shapes);
            const QString status = pick(spellings);
            QString text =
                shape.arg(status, "Words.\n\n" + (shape.startsWith("```m") ? QString() : pick(others)));
            if (random.bounded(2) == 0)
                text.replace("\n", "\r\n");
            const auto encoding =
                pick(QList{QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE});
            const QByteArray bytes = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(text);
            QVERIFY2(readReport(decodeText(bytes).text).progress == progress, qPrintable(text));
        }
    }

    void takesNoHintForADone()
    {
        using enum Progress;
        for (const auto &[progress, texts] : Cases{
                 {Done,
                  {"Done.", "# Task completed\n\nAll of it.", "Result: success", "__Status__: done",
                   "<b>Status:</b> done", "Status: done\n## Status\nThe cart now logs its errors",
                   "Status: done\n\nStatus: 200 OK"}},
                 {Blocked,
                  {"# Blocked: no key", "---\nstatus: completed\n---\n**Status:** blocked",
                   "> **Status:** blocked"}},
                 {Failed, {"Result: passed\nResult: failed"}},
                 {Unclear,
                  {"", "# Fix failed logins", "# Complete the cart", "I ran it:\n```\nstatus: completed\n```",
                   "---\nstatus:\ndone: false\n---", "Status: in review\n\nStatus: done"}}}) {
            for (const QString &text : texts)
                QVERIFY2(readReport(text).progress == progress, qPrintable(text));
        }
    }

    void findsTheQuestion()
    {
        const ReportText brief = readReport("---\nstatus: blocked\nquestion: Which key?\nreporter: "
                                            "DEV\n---\n# Deploy\nSend it to <b>me</b>, for __init__.py.");
        QCOMPARE((QStringList{brief.title, brief.excerpt}),
                 (QStringList{"Deploy", "question: Which key?\nSend it to <b>me</b>, for __init__.py."}));
        const QString lengthy =
            "# Deploy\n" + QString("I tried.\n").repeated(200) + "## Blocker\nNo key.\n## Notes\nNone.";
        QCOMPARE(readReport(lengthy).excerpt, "…\nBlocker\nNo key.");
    }
};

const test::Registered<ReportTextTest> registeredReportTextTest;

#include "ReportTextTest.moc"
