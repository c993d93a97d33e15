#pragma once

#include <QString>

// What an agent's report says. Models write these in many shapes and languages.
namespace cr::patrol {

enum class Progress {
    Unclear, ///< Nothing is said, or nothing that we understand.
    Done,
    Unfinished,
    Failed,
    Blocked,
};

/// Done only if the words say so without reservation.
Progress progressMeantBy(const QString &status);

struct ReportText {
    Progress progress = Progress::Unclear;
    QString status;  ///< The words that say so.
    QString title;   ///< Its first line that is no label.
    QString excerpt; ///< The rest if it is short; otherwise its questions, or else its start.
};

/// Takes the whole text, with its front matter.
ReportText readReport(const QString &text);

} // namespace cr::patrol
