#include "services/operators/FinishDigest.h"

namespace cr {

News::News(const Team &team) : m_team(team)
{
    m_lull.setSingleShot(true);
    connect(&m_lull, &QTimer::timeout, this, &News::tell);
}

bool News::covers(const QString &chatId) const
{
    const auto one = m_team.registry.liveOf(chatId);
    return one && one->state != Operator::State::Active &&
           chatShownBeside(chatId, m_team.hub.roster) != chatId;
}

void News::noteFinish(const QString &chatId)
{
    // Operators that keep finishing must not put it off for ever.
    constexpr int lullsAtMost = 4;
    if (m_finishedIds.isEmpty())
        m_latest = QDeadlineTimer(lullsAtMost * m_team.settings.newsQuiet);
    m_finishedIds.append(m_team.registry.liveOf(chatId).value_or(Operator()).id);
    m_finishedIds.removeDuplicates();
    // Its answer is in Cursor's database by the time that we tell of it.
    if (ChatSource *source = m_team.hub.roster.sourceOf({chatId}))
        source->catchUp(chatId);
    m_lull.start(std::min<std::chrono::milliseconds>(m_team.settings.newsQuiet,
                                                     std::chrono::milliseconds(m_latest.remainingTime())));
}

void News::tell()
{
    constexpr qsizetype longestLine = 200;
    QMap<QString, std::pair<Project, QStringList>> byProject;
    for (const QString &id : std::exchange(m_finishedIds, {})) {
        const auto one = m_team.registry.byId(id);
        if (!one || !one->isLive())
            continue;
        // Off screen we know only that it has stopped, not whether all went well.
        const QString opening =
            openingOf(latestAnswerIn(m_team.hub.roster.messages(one->chatId)), 1, longestLine);
        auto &[project, lines] = byProject[one->project.key];
        project = one->project;
        lines.append(opening.isEmpty()
                         ? tr("%1 is no longer working.").arg(one->name)
                         : tr("%1 is no longer working, and last said: %2").arg(one->name, opening));
    }
    for (const auto &entry : std::as_const(byProject)) {
        const QString text = entry.second.join(u'\n');
        m_team.summaries.summarise(
            llm::Tier::Routing, "in two sentences that keep every operator's name", text, text,
            [this, project = entry.first](const QString &summary) { emit ready(project, summary); });
    }
}

} // namespace cr
