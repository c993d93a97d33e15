#include "frontends/telegram/out/Feed.h"

#include "base/Random.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/Topics.h"
#include "frontends/telegram/text/Render.h"
#include "model/ChatStatus.h"
#include "services/alerts/Alerts.h"
#include "services/alerts/FinishWatch.h"
#include "services/operators/Projects.h"

#include <algorithm>

namespace cr::telegram {
namespace {

using Amount = Settings::TelegramContent;

constexpr qsizetype elementsAtFirstSight = 5;
constexpr qsizetype watchedBlocks = 15;
constexpr qsizetype watchedElements = 1'000;
/// Catching up after a long absence leaves out steps that are further back than this.
constexpr qsizetype oldestStep = 200;

/// A request's own message shows it.
bool waitsForAnswer(const Element &element)
{
    return element.as<RunCommand>() || std::ranges::any_of(element.actions, [](const Action &action) {
               return action.type != Action::Type::Other;
           });
}

/// Thoughts and spinners come and go, and their ids with them.
bool hasLastingId(const ElementPtr &element)
{
    return !element->as<Thought>() && !element->as<Loading>();
}

} // namespace

Feed::Feed(const Context &context, QString chatId) : m_context(context), m_chatId(std::move(chatId))
{
    const qint64 home = context.home.chat();
    for (const PostPtr &post : context.posts.withPrefix("feed/")) {
        if (post->chatId != m_chatId || post->at.chat != home)
            continue;
        if (post->key.startsWith("feed/mark/"))
            m_markPost = post;
        else if (!post->parts.isEmpty() && !post->note["ids"].toArray().isEmpty())
            m_blocks.append(Block::restore(post));
    }
    m_blocks = m_blocks.last(std::min(m_blocks.size(), watchedBlocks));
    if (!m_blocks.isEmpty())
        m_blocks.last().wasNewestBeforeRestart = true;
    if (m_markPost)
        m_mark = {m_markPost->note["id"].toString(), m_markPost->note["isBeforeIt"].toBool(),
                  m_markPost->note["isTurnOpen"].toBool()};
}

void Feed::see()
{
    const Chat *chat = m_context.hub.roster.chat(m_chatId);
    m_isInTurn = m_context.finishes.isInTurn(m_chatId);
    if (!chat)
        return;
    m_messages = m_context.hub.roster.messages(m_chatId);
    m_showsItsEnd =
        chat->health.state == Health::State::Ok || chat->health.state == Health::State::Unreadable;

    if (m_isInTurn)
        m_finishPost.reset();
    if (m_isInTurn || chat->status == AgentStatus::Failed)
        setMark({m_mark.elementId, m_mark.isBeforeIt, m_isInTurn});
    else if (m_mark.isTurnOpen && chat->status == AgentStatus::Idle && !m_finishPost)
        finish(true); // It ended while we were not looking.
    if (m_mark.elementId.isEmpty())
        placeFirstMark(*chat);
}

void Feed::finish(bool isSure)
{
    const auto answer = std::find_if(m_messages.crbegin(), m_messages.crend(), [](const ElementPtr &element) {
        return element->as<AssistantMessage>();
    });
    m_finalAnswerId = answer == m_messages.crend() ? QString() : (*answer)->id;
    m_isInTurn = false;
    m_finishText = isSure ? "🏁 " + Text::bold(finishOf(m_context.hub.roster.chat(m_chatId)))
                          : "🏁 " + Text::bold("No longer working") +
                                "\nThe end of this chat is not on screen in Cursor, so there may be more.";
    m_finishPost =
        m_context.posts.open({.key = "finish/" + randomToken(9), .chatId = m_chatId, .followsChat = true});
}

void Feed::forgetOpenTurn()
{
    if (!m_isInTurn && !m_finishPost)
        setMark({m_mark.elementId, m_mark.isBeforeIt, false});
}

void Feed::forgetOpenTurns(Posts &posts)
{
    for (const PostPtr &mark : posts.withPrefix("feed/mark/")) {
        if (mark->note.take("isTurnOpen").toBool())
            posts.save(mark);
    }
}

Priority Feed::priority() const
{
    return m_isInTurn && m_finalAnswerId.isEmpty() ? Priority::Stream : Priority::Final;
}

Step Feed::next()
{
    refreshBlocks();
    placeNewElements();
    if (Step step = writeBlocks(); !std::holds_alternative<Finished>(step))
        return step;
    m_finalAnswerId.clear();
    if (m_finishPost) {
        Step step = m_context.posts.step(
            m_finishPost, {.text = m_finishText, .isLoud = !m_context.alerts.isSilenced(m_chatId)});
        if (!std::holds_alternative<Finished>(step))
            return step;
        m_finishPost.reset();
        setMark({m_mark.elementId, m_mark.isBeforeIt, false});
    }
    if (!m_mark.isTurnOpen && m_showsItsEnd)
        moveMarkToEnd();
    return {};
}

void Feed::setMark(const Mark &mark)
{
    if (std::exchange(m_mark, mark) == mark)
        return;
    if (!m_markPost)
        m_markPost = m_context.posts.open({"feed/mark/" + randomToken(9), m_chatId, {m_context.home.chat()}});
    m_markPost->note = {
        {"id", mark.elementId}, {"isBeforeIt", mark.isBeforeIt}, {"isTurnOpen", mark.isTurnOpen}};
    m_context.posts.save(m_markPost);
}

/// Old chats are listed too, and only those that are in use are mirrored.
void Feed::placeFirstMark(const Chat &chat)
{
    const bool isOnScreen = m_showsItsEnd && !isDormant(chat);
    const bool isInUse = m_mark.isTurnOpen || m_wasSeenEmpty || m_context.topics.find(m_chatId);
    Messages lasting = m_messages;
    lasting.removeIf([](const ElementPtr &element) { return element->as<Loading>(); });
    // An old chat that wakes is mirrored from the prompt that woke it.
    if (chat.windowId.isEmpty() && m_mark.isTurnOpen) {
        const auto prompt = std::find_if(lasting.crbegin(), lasting.crend(), [](const ElementPtr &element) {
            return element->as<HumanMessage>();
        });
        lasting = lasting.mid(std::max<qsizetype>(0, lasting.crend() - prompt - 1));
    }
    if (lasting.isEmpty())
        m_wasSeenEmpty = isOnScreen || m_mark.isTurnOpen || m_wasSeenEmpty;
    else if (isInUse || (isOnScreen && m_context.home.hasTopics()))
        setMark({lasting.at(std::max<qsizetype>(0, lasting.size() - elementsAtFirstSight))->id, true,
                 m_mark.isTurnOpen});
    else if (isOnScreen)
        setMark({lasting.last()->id}); // Without topics, the past of every chat would be in one heap.
}

void Feed::moveMarkToEnd()
{
    const auto last = std::find_if(m_messages.crbegin(), m_messages.crend(), hasLastingId);
    if (last != m_messages.crend() && !m_mark.elementId.isEmpty() &&
        m_messages.crend() - last > indexOf(m_mark.elementId))
        setMark({(*last)->id});
}

/// -1 if it is not there.
qsizetype Feed::indexOf(const QString &elementId) const
{
    const auto found =
        std::find_if(m_messages.crbegin(), m_messages.crend(),
                     [&elementId](const ElementPtr &element) { return element->id == elementId; });
    return m_messages.crend() - found - 1;
}

qsizetype Feed::firstCandidate() const
{
    if (const qsizetype marked = indexOf(m_mark.elementId); marked >= 0)
        return m_mark.isBeforeIt ? marked : marked + 1;
    if (m_mark.elementId.isEmpty() || (!m_showsItsEnd && !m_finishPost))
        return m_messages.size();
    // The marked element was taken back, or Cursor has started again and shows only the newest.
    qsizetype lastHeld = -1;
    for (const Block &block : m_blocks) {
        for (const Block::Member &member : block.members)
            lastHeld = std::max(lastHeld, member.element ? indexOf(member.id) : -1);
    }
    return lastHeld >= 0 ? lastHeld + 1 : std::max<qsizetype>(0, m_messages.size() - elementsAtFirstSight);
}

bool Feed::isWanted(qsizetype index) const
{
    const Element &element = *m_messages[index];
    const Amount amount = m_context.settings.current().telegramContent;
    if (amount == Amount::Alerts || waitsForAnswer(element))
        return false;
    if (amount == Amount::Answers && !isFinalAnswer(index) &&
        !(element.as<Plan>() && !element.actions.isEmpty()))
        return false;
    return !(isStepLine(element) && m_messages.size() - index > oldestStep) && !render(element).isEmpty();
}

bool Feed::isFinalAnswer(qsizetype index) const
{
    if (!m_messages[index]->as<AssistantMessage>())
        return false;
    const auto later =
        std::find_if(m_messages.begin() + index + 1, m_messages.end(), [](const ElementPtr &element) {
            return element->as<AssistantMessage>() || element->as<HumanMessage>();
        });
    return later == m_messages.end() ? !m_isInTurn : (*later)->as<HumanMessage>() != nullptr;
}

/// Whenever that saves a write, and for a run of steps.
bool Feed::mayJoinLastBlock(const Element &element) const
{
    if (m_blocks.isEmpty() || m_blocks.last().holds(m_finalAnswerId) || !m_blocks.last().hasRoomFor(element))
        return false;
    const Block &last = m_blocks.last();
    if (last.post->parts.isEmpty())
        return true;
    const bool savesScarceWrite =
        m_context.home.isGroup() && !element.as<HumanMessage>() && !last.isWritten &&
        !std::holds_alternative<Finished>(m_context.posts.step(last.post, last.content()));
    return m_context.posts.isNewestInItsPlace(*last.post) &&
           (savesScarceWrite || (last.hasOnlySteps() && isStepLine(element)));
}

void Feed::refreshBlocks()
{
    QHash<QString, ElementPtr> newest;
    for (const ElementPtr &element : m_messages.last(std::min(m_messages.size(), watchedElements)))
        newest.insert(element->id, element);
    for (Block &block : m_blocks) {
        for (Block::Member &member : block.members) {
            const ElementPtr now = newest.value(member.id);
            if (now && !waitsForAnswer(*now) && std::exchange(member.element, now) != now)
                block.isWritten = false;
        }
    }
}

void Feed::placeNewElements()
{
    for (qsizetype index = firstCandidate(); index < m_messages.size(); ++index) {
        const ElementPtr &element = m_messages.at(index);
        const auto holdsIt = [&element](const Block &block) { return block.holds(element->id); };
        if (std::ranges::any_of(m_blocks, holdsIt) || !isWanted(index))
            continue;
        if (!mayJoinLastBlock(*element))
            m_blocks.append({m_context.posts.open(
                {.key = "feed/block/" + randomToken(9), .chatId = m_chatId, .followsChat = true})});
        m_blocks.last().add(element);
    }
}

Step Feed::writeBlocks()
{
    letGoOfOldBlocks();
    for (Block &block : m_blocks) {
        // An edit would take out what we have not seen since the restart. The newest may be unfinished.
        if (!block.isWritten && (block.isComplete() || block.wasNewestBeforeRestart)) {
            const Content content = block.content();
            Step step = content.text.isEmpty() ? Step() : m_context.posts.step(block.post, content);
            if (!std::holds_alternative<Finished>(step))
                return step;
        }
        block.isWritten = true;
        if (block.holds(m_finalAnswerId))
            m_finalAnswerId.clear();
    }
    return {};
}

void Feed::letGoOfOldBlocks()
{
    while (m_blocks.size() > watchedBlocks && m_blocks.first().isWritten) {
        const Block oldest = m_blocks.takeFirst();
        Mark mark = m_mark;
        for (const Block::Member &member : oldest.members) {
            if (indexOf(member.id) >= std::max<qsizetype>(0, indexOf(mark.elementId)))
                mark = {member.id, false, mark.isTurnOpen};
        }
        setMark(mark);
    }
}

} // namespace cr::telegram
