#include "frontends/desktop/mirror/Mirror.h"

#include "services/operators/Projects.h"

namespace cr::desktop {
namespace {
/// Streamed text is laid out at most this often.
constexpr std::chrono::milliseconds frameTime{30};
} // namespace

Mirror::Mirror(const Parts &parts, Drafts &drafts)
    : m_hub(parts.hub), m_guard(parts.guard), m_drafts(drafts), m_rows(parts), m_agents(this),
      m_requests(this), m_prompts(this), m_messages(this), m_commands(parts.hub.outbox, this),
      m_board(parts.drive, this), m_tasks(parts.patrol, parts.hub.roster, this), m_runs(parts.agent, this),
      m_verifier(parts.verifier, this), m_preview(parts.drive, this)
{
    m_nextFrame.setSingleShot(true);
    connect(&m_nextFrame, &QTimer::timeout, this, &Mirror::refresh);
    connect(&m_hub.roster, &Roster::overviewChanged, this, [this] { noteChange(true); });
    connect(&m_hub.inbox, &Inbox::changed, this, [this] { noteChange(true); });
    connect(&m_hub.outbox, &Outbox::entriesChanged, this, [this] { noteChange(true); });
    connect(&m_hub.roster, &Roster::chatChanged, this, [this](const QString &chatId) {
        if (chatId == m_chatId)
            noteChange(false);
    });
    connect(&m_hub.roster, &Roster::merged, this, &Mirror::followMerge);
    connect(&m_runs, &RunBoard::opened, this, &Mirror::show, Qt::QueuedConnection);
    connect(&m_preview, &PromptPreview::draftProposed, this, &Mirror::setDraft);
    connect(&m_preview, &PromptPreview::carriedOut, this,
            [this](const QString &chatId, const QString &words, const QString &chatToShow) {
                if (m_drafts.value(m_hub.roster.resolve(chatId)) == words)
                    m_drafts.remove(m_hub.roster.resolve(chatId));
                m_preview.noteEdit(draft());
                emit draftChanged();
                if (!chatToShow.isEmpty())
                    show(chatToShow);
            });
    // Chats may have got their ids while the window was closed.
    for (const QString &chatId : m_drafts.keys())
        followMerge(chatId, m_hub.roster.resolve(chatId));
    refresh();
}

void Mirror::show(const QString &chatId)
{
    m_hasChosen = true;
    m_board.close();
    m_tasks.setShown(false);
    m_runs.setShown(false);
    const QString resolved = m_hub.roster.resolve(chatId);
    if (std::exchange(m_chatId, resolved) == resolved)
        return;
    if (ChatSource *source = resolved.isEmpty() ? nullptr : m_hub.roster.sourceOf({resolved}))
        source->catchUp(resolved);
    m_messages.replace(m_hub.roster.messages(resolved));
    m_commands.dismissFailure();
    m_preview.close();
    m_overviewIsOld = true;
    refresh();
    emit shownChanged();
    emit draftChanged();
}

void Mirror::showOperators()
{
    const QString chatId = m_chatId;
    show({});
    m_board.open(chatId);
}

void Mirror::showTasks()
{
    show({});
    m_tasks.setShown(true);
}

void Mirror::showRuns()
{
    show({});
    m_runs.setShown(true);
}

void Mirror::setDraft(const QString &text)
{
    if (std::exchange(m_drafts[m_chatId], text) == text)
        return;
    m_preview.noteEdit(text);
    emit draftChanged();
}

void Mirror::sendDraft()
{
    if (!draft().trimmed().isEmpty() && !m_preview.holdsBack(m_chatId, draft()))
        sendDraftAsItIs();
}

void Mirror::sendDraftAsItIs()
{
    if (!draft().trimmed().isEmpty() && m_commands.sendPrompt(m_chatId, draft()))
        setDraft({});
}

void Mirror::discard(const QString &promptId)
{
    if (m_drafts.remove(promptId))
        noteChange(true);
    else
        m_commands.discard(promptId);
}

void Mirror::noteChange(bool ofOverview)
{
    m_overviewIsOld = m_overviewIsOld || ofOverview;
    if (!m_nextFrame.isActive())
        m_nextFrame.start(frameTime);
}

void Mirror::refresh()
{
    if (!m_hasChosen && !m_hub.roster.chats().isEmpty()) {
        const Chat *atHand = m_hub.roster.chat(chatAtHand(m_hub.roster));
        m_hasChosen = !m_hub.inbox.requests().isEmpty();
        if (!m_hasChosen && atHand && !isDormant(*atHand) && !m_hub.roster.isOutOfReach(atHand->id))
            show(atHand->id);
    }
    m_messages.update(m_hub.roster.messages(m_chatId));
    if (!std::exchange(m_overviewIsOld, false))
        return;
    m_agents.setRows(m_rows.agents());
    m_requests.setRows(m_rows.requests(m_chatId));
    m_prompts.setRows(m_rows.prompts(m_chatId) +
                      (m_chatId.isEmpty() ? m_rows.strandedDrafts(m_drafts) : QList<QVariantMap>()));
    m_chat = m_rows.chat(m_chatId);
    m_verifier.follow(m_chatId);
    m_waiting = static_cast<int>(m_hub.inbox.requests().size());
    emit overviewChanged();
}

void Mirror::followMerge(const QString &provisionalId, const QString &chatId)
{
    if (provisionalId == chatId)
        return;
    m_drafts[chatId] += m_drafts.take(provisionalId);
    if (m_chatId == provisionalId)
        show(chatId);
}

} // namespace cr::desktop
