#include "services/operators/FinishDigest.h"

namespace cr {

FinishDigest::FinishDigest(const OperatorContext &context) : m_context(context)
{
    m_lull.setSingleShot(true);
    connect(&m_lull, &QTimer::timeout, this, &FinishDigest::tell);
}

bool FinishDigest::covers(const QString &chatId) const
{
    const auto one = m_context.registry.liveOf(chatId);
    return one && one->state != Operator::State::Active &&
           chatShownBeside(chatId, m_context.hub.roster) != chatId;
}

void FinishDigest::noteFinish(const QString &chatId)
{
    // Operators that keep finishing must not put it off for ever.
    constexpr int lullsAtMost = 4;
    if (m_finishedIds.isEmpty())
        m_latest = QDeadlineTimer(lullsAtMost * m_context.settings.newsQuiet);
    m_finishedIds.append(m_context.registry.liveOf(chatId).value_or(Operator()).id);
    m_finishedIds.removeDuplicates();
    // Its answer is in Cursor's database by the time that we tell of it.
    if (ChatSource *source = m_context.hub.roster.sourceOf({chatId}))
        source->catchUp(chatId);
    m_lull.start(std::min<std::chrono::milliseconds>(m_context.settings.newsQuiet,
                                                     std::chrono::milliseconds(m_latest.remainingTime())));
}

void FinishDigest::tell()
{
    constexpr qsizetype maxLineLength = 200;
    QMap<QString, std::pair<Project, QStringList>> byProject;
    for (const QString &id : std::exchange(m_finishedIds, {})) {
        const auto one = m_context.registry.byId(id);
        if (!one || !one->isLive())
            continue;
        // Off screen we know only that it has stopped, not whether all went well.
        const QString opening =
            openingOf(latestAnswerIn(m_context.hub.roster.messages(one->chatId)), 1, maxLineLength);
        auto &[project, lines] = byProject[one->project.key];
        project = one->project;
        lines.append(opening.isEmpty()
                         ? tr("%1 is no longer working.").arg(one->name)
                         : tr("%1 is no longer working, and last said: %2").arg(one->name, opening));
    }
    for (const auto &entry : std::as_const(byProject)) {
        const QString text = entry.second.join(u'\n');
        m_context.summaries.summarise(
            llm::Tier::Routing, "in two sentences that keep every operator's name", text, text,
            [this, project = entry.first](const QString &summary) { emit ready(project, summary); });
    }
}

} // namespace cr
