#include "frontends/desktop/mirror/Mirror.h"

#include "frontends/desktop/mirror/RichText.h"
#include "hub/ChatChoice.h"
#include "libs/html/Markdown.h"
#include "model/ChatStatus.h"

namespace cr::desktop {
namespace {
/// Streamed text is laid out at most this often.
constexpr std::chrono::milliseconds frameTime{30};
} // namespace

Mirror::Mirror(const Context &context, Drafts &drafts)
    : m_hub(context.hub), m_guard(context.guard), m_drafts(drafts), m_rows(context), m_agents(this),
      m_requests(this), m_prompts(this), m_messages(this), m_commands(context.operations, this)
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
    // Chats may have got their ids while the window was closed.
    for (const QString &chatId : m_drafts.keys())
        followMerge(chatId, m_hub.roster.resolve(chatId));
    refresh();
}

void Mirror::show(const QString &chatId)
{
    showChat(chatId);
    m_page = chatId.isEmpty() ? QString("inbox") : QString("chat");
    emit pageChanged();
}

void Mirror::showPage(const QString &page)
{
    m_baseChatId = m_chatId.isEmpty() ? chatAtHand(m_hub.roster) : m_chatId;
    m_baseChat = m_rows.chat(m_baseChatId);
    emit overviewChanged();
    m_page = page;
    emit pageChanged();
    showChat({});
}

void Mirror::showChat(const QString &chatId)
{
    m_hasChosen = true;
    const QString resolved = m_hub.roster.resolve(chatId);
    if (std::exchange(m_chatId, resolved) == resolved)
        return;
    if (ChatSource *source = resolved.isEmpty() ? nullptr : m_hub.roster.sourceOf({resolved}))
        source->catchUp(resolved);
    m_messages.replace(m_hub.roster.messages(resolved));
    m_commands.dismissFailure();
    m_overviewIsOld = true;
    refresh();
    emit shownChanged();
    emit draftChanged();
}

QVariantList Mirror::partsOf(const QString &markdown) const
{
    return proseParts(html::renderMarkdownAs<AssistantMessage>(markdown));
}

QString Mirror::draftOf(const QString &chatId) const
{
    return m_drafts.value(m_hub.roster.resolve(chatId));
}

void Mirror::setDraftOf(const QString &chatId, const QString &text)
{
    if (std::exchange(m_drafts[m_hub.roster.resolve(chatId)], text) != text)
        emit draftChanged();
}

void Mirror::sendDraft()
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
    m_baseChat = m_rows.chat(m_hub.roster.resolve(m_baseChatId));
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
