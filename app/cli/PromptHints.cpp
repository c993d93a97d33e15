#include "app/cli/PromptHints.h"

#include "base/Clock.h"
#include "libs/dictation/ModeSuggestion.h"
#include "sources/cursor/disk/PlanFile.h"

namespace cr::cli {
namespace {

constexpr qsizetype maxReadLength = 4'000;
constexpr qsizetype maxTodos = 5;
constexpr qsizetype maxTodoLength = 150;
constexpr int planIsCurrentForDays = 7;

/// Only for the two modes that are easy to forget.
QString modeHint(const HookEvent &prompt)
{
    const QString mode = dictation::modeFor(prompt.text.left(maxReadLength));
    if ((mode != "plan" && mode != "debug") || mode == prompt.mode)
        return {};
    return QString("By its words, this prompt may suit %1 mode. If you agree, offer that, with "
                   "drive_set_mode if you have it.")
        .arg(mode);
}

QString planReminder(const QStringList &roots)
{
    QStringList folders;
    for (const QString &root : roots)
        folders.append(root + "/.cursor/plans");
    const cursor::PlanDocument plan =
        cursor::readLatestPlan(folders, systemTime().addDays(-planIsCurrentForDays))
            .value_or(cursor::PlanDocument());
    QStringList open;
    for (const auto &todo : plan.todos) {
        if (todo.status != "completed" && todo.status != "cancelled")
            open.append("\n- " + todo.text.simplified().left(maxTodoLength));
    }
    if (open.isEmpty())
        return {};
    return QString("The plan \"%1\" has open to-dos: %2. If this prompt is about one, keep its status up to "
                   "date.")
               .arg(plan.title.simplified().left(maxTodoLength), QString::number(open.size())) +
           open.mid(0, maxTodos).join(QString());
}

} // namespace

QString hintsFor(const HookEvent &prompt)
{
    return (modeHint(prompt) + u'\n' + planReminder(prompt.roots)).trimmed();
}

} // namespace cr::cli
