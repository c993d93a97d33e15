#include "frontends/desktop/mirror/TaskBoard.h"

#include "frontends/desktop/Parts.h"
#include "frontends/desktop/mirror/RichText.h"
#include "libs/html/Markdown.h"

#include <QPointer>

namespace cr::desktop {
namespace {

QList<QVariantMap> rowsKeyedBy(const QString &field, const QVariantList &values)
{
    QList<QVariantMap> rows;
    for (const QVariant &value : values) {
        QVariantMap row = value.toMap();
        row.insert({{"taskId", row.value("id")}, {"id", row.value(field)}});
        rows.append(row);
    }
    return rows;
}

} // namespace

TaskBoard::TaskBoard(Patrol &patrol, const Roster &roster, QObject *parent)
    : QObject(parent), m_patrol(patrol), m_files(this), m_checks(this)
{
    connect(&patrol, &Patrol::changed, this, &TaskBoard::list);
    connect(&roster, &Roster::overviewChanged, this, &TaskBoard::list, Qt::QueuedConnection);
}

void TaskBoard::setShown(bool isShown)
{
    m_isShown = isShown;
    read({});
    say({});
}

void TaskBoard::choose(const QString &teamId)
{
    m_team = {{"id", teamId}};
    say({});
}

void TaskBoard::setOn(bool isOn)
{
    say(reasonOf(m_patrol.setOn(order(), isOn)));
}

void TaskBoard::createTeam(const QString &presetId)
{
    m_patrol.createTeam(order(), presetId, begin());
}

void TaskBoard::testSwitches()
{
    m_patrol.testSwitches(order(), begin());
}

bool TaskBoard::writeTask(const QString &recipient, const QString &priority, const QString &text)
{
    const Result<QString> path = m_patrol.writeTask(order(), {recipient, text, priority});
    say(path ? tr("Wrote %1.").arg(*path) : path.error().message);
    return static_cast<bool>(path);
}

void TaskBoard::read(const QString &path)
{
    m_file.clear();
    if (!path.isEmpty()) {
        if (const auto file = m_patrol.readFile(order().teamId, path))
            m_file = {{"path", path},
                      {"facts", file->facts},
                      {"parts", proseParts(html::renderMarkdownAs<AssistantMessage>(file->markdown))}};
        else
            say(file.error().message);
    }
    emit fileChanged();
}

Patrol::TeamRequest TaskBoard::order() const
{
    return {m_team.value("id").toString(), {}, deskActor};
}

patrol::Done TaskBoard::begin()
{
    m_isBusy = true;
    say(tr("Working in Cursor…"));
    return [self = QPointer(this)](const Result<QString> &result) {
        if (!self)
            return;
        self->m_isBusy = false;
        self->say(result ? *result : result.error().message);
    };
}

void TaskBoard::say(const QString &outcome)
{
    m_outcome = outcome;
    list();
    emit changed();
}

void TaskBoard::list()
{
    if (!m_isShown)
        return;
    QVariantList teams;
    QVariantMap chosen;
    for (const QJsonValue team : m_patrol.teams()) {
        teams.append(QVariantMap{{"value", team["id"].toString()}, {"label", team["project"].toString()}});
        if (chosen.isEmpty() || team["id"] == order().teamId)
            chosen = team.toObject().toVariantMap();
    }
    if (teams == m_teams && chosen == m_team)
        return;
    m_teams = teams;
    m_team = chosen;
    m_files.setRows(
        rowsKeyedBy("path", chosen.value("tasks").toList() + chosen.value("otherFiles").toList()));
    m_checks.setRows(rowsKeyedBy("name", chosen.value("checks").toList()));
    emit changed();
}

} // namespace cr::desktop
