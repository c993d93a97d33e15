#include "services/patrol/TeamPresets.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cr::patrol {
namespace {

constexpr char roleFileForm[] = R"(# %1: %2

%3

Your team is %4, and %5 leads it. ADMIN is the user. You cannot see each other's chats, so all work
passes through files. Whoever a new file is addressed to is woken for it: end your turn rather than wait.

## When you are woken

1. Read each file that the message names.
2. For a task, do the work, and then write its report. For a report, decide what comes next.
3. Ask ADMIN only what nobody in the team can decide.

## Giving a task

Write `%6/tasks/TASK-YYYYMMDD-NNN-%1-to-RECIPIENT.md` in one go. NNN is one more than the
highest number of that day in `tasks/`, `reports/` and `log/`. Say what is wanted and how to tell that it is done.

```markdown
---
task_id: TASK-YYYYMMDD-NNN
sender: %1
recipient: RECIPIENT
created_at: the date and time
priority: P1
type: task
---

# One line that says what to do
```

## Reporting

Every task gets one report, with the task's id: `%6/reports/TASK-YYYYMMDD-NNN-%1-to-SENDER.md`.
Never answer a report with a report. Say what you did, how you checked it, and what is left.

```markdown
---
task_id: TASK-YYYYMMDD-NNN
reporter: %1
reported_at: the date and time
status: completed
---

# One line that says how it went
```

The status is `completed`, `partial`, `blocked` or `failed`. Only `completed` closes the task. Any other report
also reaches the user, so put your question in it; rewrite it when you have got further.

## The other folders

- `issues/ISSUE-YYYYMMDD-NNN-summary.md` records a fault that is nobody's task yet. It wakes nobody.
- `shared/` is for what the whole team should know.
- %5 moves finished tasks and their reports to `log/`.
)";

} // namespace

const QList<TeamPreset> &teamPresets()
{
    static const QList<TeamPreset> presets{
        {"dev-team",
         "Software",
         {{"PM", "Project manager",
           "Split what ADMIN wants into small tasks, hand them out, check the reports, and report the "
           "result. Leave the code to DEV."},
          {"DEV", "Developer", "Make the change, with its tests, and run them. Keep to the task."},
          {"QA", "Tester",
           "Try the work as a user would, and report each fault with the steps that show it. Do not mend it "
           "yourself."},
          {"OPS", "Operations",
           "Look after builds, configuration and releases. Ask ADMIN before anything that reaches real "
           "users."}}},
        {"media-team",
         "Publishing",
         {{"PUBLISHER", "Publisher",
           "Choose the subjects, hand out the work, and accept the result. Publish nothing without ADMIN's "
           "word."},
          {"COLLECTOR", "Collector", "Gather facts and material, each with its source."},
          {"WRITER", "Writer",
           "Write the piece from the collected material, and mark what you could not confirm."},
          {"EDITOR", "Editor", "Check facts, order and wording, and say what must change."}}},
        {"mvp-team",
         "New product",
         {{"MARKETER", "Marketer",
           "Say who the product is for and what to try first, hand out the work, and report what was "
           "learnt."},
          {"RESEARCHER", "Researcher", "Find out what users need and what exists already, with sources."},
          {"DESIGNER", "Designer", "Turn the findings into flows and screens that can be built."},
          {"BUILDER", "Builder", "Build the smallest version that tests the idea, and check that it runs."}}},
        {"qa-team",
         "Testing",
         {{"LEAD-QA", "Test lead",
           "Plan the testing by risk, hand it out, and report whether the product is fit to ship."},
          {"TESTER", "Tester", "Try the product by hand, and report each fault with the steps that show it."},
          {"AUTO-TESTER", "Test automation", "Write and run automated tests that fail for the right reason."},
          {"PERF-TESTER", "Performance tester",
           "Measure speed and memory under load, and give the method with each figure."}}}};
    return presets;
}

QString roleFileFor(const TeamPreset &preset, const TeamPreset::Role &role, const QString &root)
{
    QStringList codes;
    for (const TeamPreset::Role &member : preset.roles)
        codes.append(member.code);
    return QString(roleFileForm).arg(role.code, role.label, role.duty, codes.join(", "), codes.first(), root);
}

QString teamFileFor(const TeamPreset &preset)
{
    QJsonArray roles;
    for (const TeamPreset::Role &role : preset.roles)
        roles.append(QJsonObject{{"code", role.code}, {"label", role.label}});
    const QJsonObject json{{"team", preset.id},
                           {"team_name", preset.name},
                           {"roles", roles},
                           {"leader", preset.roles.first().code},
                           {"lang", "en"}};
    return QString::fromUtf8(QJsonDocument(json).toJson());
}

} // namespace cr::patrol
