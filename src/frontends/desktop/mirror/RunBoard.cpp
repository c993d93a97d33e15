#include "frontends/desktop/mirror/RunBoard.h"

#include <QFileInfo>
#include <QLocale>
#include <QPointer>

namespace cr::desktop {

RunBoard::RunBoard(BuiltInAgent &agent, QObject *parent) : QObject(parent), m_agent(agent), m_runs(this) {}

void RunBoard::setShown(bool isShown)
{
    m_isShown = isShown;
    m_projects.clear();
    const QStringList folders = isShown ? m_agent.folders() : QStringList();
    for (const QString &folder : folders)
        m_projects.append(QVariantMap{{"value", folder}, {"label", QFileInfo(folder).fileName()}});
    if (!folders.isEmpty())
        choose(folders.contains(m_folder) ? m_folder : folders.first());
    emit changed();
}

void RunBoard::choose(const QString &folder)
{
    m_folder = folder;
    m_runs.setRows({});
    say({});
    m_agent.listRuns(folder, [self = QPointer(this), folder](const Result<QList<RunSummary>> &runs) {
        if (!self || self->m_folder != folder)
            return;
        QList<QVariantMap> rows;
        for (const RunSummary &run : runs ? *runs : QList<RunSummary>())
            rows.append({{"id", run.id},
                         {"title", run.title},
                         {"status", run.status},
                         {"time", QLocale().toString(run.updatedAt.toLocalTime(), QLocale::ShortFormat)}});
        self->m_runs.setRows(rows);
        self->say(runs ? QString() : runs.error().message);
    });
}

void RunBoard::open(const QString &runId)
{
    m_agent.open(m_folder, runId, [self = QPointer(this)](const Result<QString> &chatId) {
        if (self && chatId)
            emit self->opened(*chatId);
        else if (self)
            self->say(chatId.error().message);
    });
}

void RunBoard::say(const QString &problem)
{
    m_problem = problem;
    emit changed();
}

} // namespace cr::desktop
