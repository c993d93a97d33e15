#include "frontends/desktop/settings/Setup.h"

#include <algorithm>

namespace cr::desktop {

Setup::Setup(SetupCheck checks) : m_checks(std::move(checks)), m_steps(this), m_others(this)
{
    connect(&m_refresh, &QTimer::timeout, this, &Setup::refresh);
    m_refresh.start(std::chrono::milliseconds(700));
    refresh();
}

void Setup::applyRemedy(const QString &checkName, const QString &label)
{
    const QList<Check> checks = m_checks();
    const auto check = std::ranges::find(checks, checkName, &Check::name);
    if (check != checks.end() && check->remedy && check->remedy->label == label) {
        const Result<> applied = check->remedy->carryOut();
        m_failures.insert(checkName, applied ? QString() : applied.error().message);
    }
    refresh();
}

void Setup::refresh()
{
    QList<Check> checks = m_checks();
    takeSteps(checks);
    // What is urgent comes first, and then what has a button.
    std::ranges::stable_sort(checks, {},
                             [](const Check &check) { return std::pair(!check.isUrgent, !check.remedy); });
    QList<QVariantMap> others;
    for (Check check : std::as_const(checks)) {
        if (check.state == Check::State::Works)
            continue;
        if (check.name == check_name::hooks && check.remedy)
            check.fix = tr("You will need them once Cursor updates to 3.32, which has no debugging port.");
        const QString title = std::exchange(check.reason, {});
        others.append(rowFor(check, title));
        others.last().insert("id", QString(check.name + u'/' + title));
    }
    m_others.setRows(others);
    emit changed();
}

void Setup::takeSteps(QList<Check> &checks)
{
    const auto works = [all = checks](const QString &name) {
        const auto found = std::ranges::find(all, name, &Check::name);
        return found != all.end() && found->state == Check::State::Works;
    };
    QList<std::pair<QString, QString>> titles{{check_name::cursorProgram, tr("Cursor found")},
                                              {check_name::cursor, tr("Cursor running")}};
    // Either route will do. The debugger is no step to take, but one that has been taken counts.
    if (works(check_name::hooks) || !works(check_name::debugger))
        titles.append({check_name::hooks, tr("Connected to Cursor")});
    if (works(check_name::debugger))
        titles.append({check_name::debugger, tr("Debugging port open")});
    titles.append({{check_name::chat, tr("Chat readable")}, {check_name::devices, tr("Phone paired")}});

    QList<QVariantMap> steps;
    m_isComplete = true;
    for (const auto &[name, title] : std::as_const(titles)) {
        const auto found = std::ranges::find(checks, name, &Check::name);
        if (found == checks.end())
            continue;
        Check check = checks.takeAt(found - checks.begin());
        const bool isBlocked = name == check_name::chat && !m_isComplete;
        m_isComplete = m_isComplete && check.state == Check::State::Works;
        if (!check.waitsFor.isEmpty() && !works(check.waitsFor))
            check = {name}; // All that it lacks is another step.
        // A step before says what to do, or a button does.
        if (isBlocked || check.remedy || name == check_name::devices)
            check.fix.clear();
        steps.append(rowFor(check, title));
    }
    m_steps.setRows(steps);
}

QVariantMap Setup::rowFor(const Check &check, const QString &title) const
{
    const bool isDone = check.state == Check::State::Works;
    return {{"id", check.name},
            {"name", check.name},
            {"title", title},
            {"isDone", isDone},
            {"isBroken", check.state == Check::State::Unavailable},
            {"reason", check.reason},
            {"fix", check.fix},
            {"failure", isDone ? QString() : m_failures.value(check.name)},
            {"remedy", check.remedy ? check.remedy->label : QString()},
            {"consent", check.remedy ? check.remedy->consent : QString()}};
}

} // namespace cr::desktop
