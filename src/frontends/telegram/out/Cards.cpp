#include "frontends/telegram/out/Cards.h"

#include "base/Random.h"
#include "frontends/telegram/out/CardContent.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "frontends/telegram/out/PromptId.h"
#include "frontends/telegram/out/Topics.h"
#include "frontends/telegram/text/Render.h"
#include "services/alerts/Alerts.h"

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

/// A card leaves the inbox for a moment when Cursor redraws it.
constexpr qint64 settlesAfterMs = 2'000;
/// For a command that is still being written, and a chat that is about to be shown.
constexpr qint64 takesShapeWithinMs = 1'000;
/// A request of more characters than this would use up the reserve by itself.
constexpr qsizetype maxUrgentTextLength = 12'000;
constexpr int retryRefusedAfterSeconds = 60;

} // namespace

Cards::Cards(const Context &context) : m_context(context)
{
    for (const PostPtr &post : context.posts.withPrefix("card/")) {
        if (post->note.isEmpty())
            continue;
        Request request = fromNote(post->note);
        request.chatId = post->chatId;
        m_cards.append({.post = post, .request = request, .content = {render(request)}});
    }
    m_review.setSingleShot(true);
    connect(&m_review, &QTimer::timeout, this, &Cards::review);
    const auto reviewSoon = [this] { m_review.start(0); };
    connect(&context.hub.inbox, &Inbox::changed, this, reviewSoon);
    connect(&context.hub.roster, &Roster::overviewChanged, this, reviewSoon);
    connect(&context.home, &Home::moved, this, [this, reviewSoon] {
        for (const Card &card : std::exchange(m_cards, {}))
            settle(card, "No longer followed here.");
        reviewSoon();
    });
    connect(&context.hub.outbox, &Outbox::answered, this, &Cards::onAnswered);
    connect(&context.topics, &Topics::forgotten, this, &Cards::onTopicLost);
    reviewSoon();
}

void Cards::copyTo(const Address &address, const Request &request)
{
    add({.at = address}, request, false);
    m_review.start(0);
}

void Cards::review()
{
    // A user who has been removed is told nothing more.
    m_cards.removeIf([this](const Card &card) {
        return !card.post->followsChat && !m_context.home.trusts(card.post->at.chat);
    });
    const QList<Request> requests = m_context.hub.inbox.requests();
    QStringList replacedIds;
    for (auto card = m_cards.begin(); card != m_cards.end();) {
        const bool stays = follow(*card, requests);
        if (!stays)
            replacedIds.append(card->request.id);
        card = stays ? card + 1 : m_cards.erase(card);
    }
    for (const Request &request : requests) {
        const bool hasCard = std::ranges::any_of(m_cards, [&request](const Card &card) {
            return card.post->followsChat && card.request.id == request.id;
        });
        if (!hasCard && m_context.home.chat() != 0)
            add({.followsChat = true}, request,
                !isReadyToTell(request, m_context.hub.roster) || replacedIds.contains(request.id));
    }
    if (std::ranges::any_of(m_cards, [](const Card &card) {
            return card.dueAt.isValid() || card.goneAt.isValid() || card.refusedAt.isValid();
        }))
        m_review.start(100ms);
}

/// False once it is settled.
bool Cards::follow(Card &card, const QList<Request> &requests)
{
    const QDateTime now = m_context.clock();
    const auto request = std::ranges::find(requests, card.request.id, &Request::id);
    if (request == requests.end()) {
        if (card.dueAt.isValid()) {
            settle(card, {});
            return false;
        }
        if (card.outcome.isEmpty() && m_context.hub.roster.isOutOfReach(card.request.chatId))
            card.goneAt = {};
        else if (!card.goneAt.isValid())
            card.goneAt = now;
        if (!card.goneAt.isValid() || qAbs(card.goneAt.msecsTo(now)) < settlesAfterMs)
            return true;
        settle(card, card.outcome.isEmpty() ? QString("No longer waiting here: see Cursor.") : card.outcome);
        return false;
    }

    // An edit could put Run, or another command, under a thumb that is on its way.
    const QStringList offered = approvingHandles(card.request);
    const bool isBlankAndUnsent = offered.isEmpty() && card.dueAt.isValid();
    if (!isBlankAndUnsent && request->kind != Request::Kind::Question &&
        offered != approvingHandles(*request)) {
        settle(card, "This request has changed, so it cannot be answered here.");
        return false;
    }
    const bool isReadyToAnswer = !card.request.isReadyToAnswer() && request->isReadyToAnswer();
    const Content content = contentOf(*request, m_context.hub);
    const bool differs = content.text != card.content.text || content.keyboard != card.content.keyboard;
    const bool isDue =
        card.dueAt.isValid() &&
        (isReadyToAnswer || qAbs(now.msecsTo(card.dueAt)) > takesShapeWithinMs || now >= card.dueAt);
    card.request = *request;
    card.content = content;
    card.goneAt = {};
    if (isDue || (differs && !card.dueAt.isValid()) || retriesRefusedParts(card))
        write(card, card.post->parts.isEmpty() ? Priority::Request : Priority::Reply);
    return true;
}

/// Other posts are given up after two refusals, but an agent waits for this one.
bool Cards::retriesRefusedParts(Card &card) const
{
    if (!card.refusedAt.isValid() ||
        qAbs(card.refusedAt.secsTo(m_context.clock())) < retryRefusedAfterSeconds)
        return false;
    card.refusedAt = {};
    for (Post::Part &part : card.post->parts) {
        if (part.refusals > 0)
            part = {part.messageId};
    }
    return true;
}

void Cards::add(Post post, const Request &request, bool mayWait)
{
    post.key = "card/" + randomToken(9);
    post.chatId = request.chatId;
    m_cards.append({m_context.posts.open(post), request, contentOf(request, m_context.hub)});
    if (mayWait)
        m_cards.last().dueAt = m_context.clock().addMSecs(takesShapeWithinMs);
    else
        write(m_cards.last(), post.followsChat ? Priority::Request : Priority::Reply);
}

void Cards::write(Card &card, Priority priority)
{
    card.dueAt = {};
    card.post->note = toNote(card.request);
    Content content = card.content;
    content.isLoud = card.post->followsChat && !m_context.alerts.isSilenced(card.request.chatId);
    if (const auto prompt = PromptId::parse(card.request.key); prompt && card.post->followsChat) {
        const Address place =
            m_context.topics.find(card.request.chatId).value_or(Address{m_context.home.chat()});
        content.replyTo = prompt->at == place ? prompt->messageId : 0;
    }
    const bool isHuge = content.text.plain().size() > maxUrgentTextLength;
    m_context.posts.write(card.post, content, isHuge ? Priority::Final : priority, [this, post = card.post] {
        const auto written = std::ranges::find(m_cards, post, &Card::post);
        if (written != m_cards.end() && std::ranges::any_of(post->parts, &Post::Part::refusals)) {
            written->refusedAt = m_context.clock();
            m_review.start(0);
        }
    });
}

void Cards::settle(const Card &card, const QString &outcome)
{
    const Content content{.text = card.content.text + "\n" + Text::italic(outcome), .isDispensable = true};
    const auto next = [this, post = card.post, content]() -> Step {
        Step step = post->parts.isEmpty() ? Step() : m_context.posts.step(post, content);
        if (!std::holds_alternative<Finished>(step))
            return step;
        post->note = {};
        if (post->parts.isEmpty())
            m_context.posts.forgetIf([&post](const Post &other) { return other.key == post->key; });
        else
            m_context.posts.save(post);
        return {};
    };
    // With the post's key, it takes the place of a write that has not left yet.
    const qint64 chat = card.post->at.chat != 0 ? card.post->at.chat : m_context.home.chat();
    m_context.scheduler.add({card.post->key, chat, Priority::Reply, next});
}

void Cards::onAnswered(const Event &event)
{
    const QString mark = event.kind == "reject" ? QString("⏭ ") : QString("✅ ");
    for (Card &card : m_cards) {
        // An option of a questionnaire settles nothing.
        if (card.request.id == event.requestId &&
            (event.kind != "press" || card.request.kind == Request::Kind::Decision))
            card.outcome = mark + event.detail.section(": ", 0, 0) + ", by " + event.actor;
    }
}

void Cards::onTopicLost(const Address &topic)
{
    for (Card &card : m_cards) {
        if (card.post->at == topic && card.post->followsChat) {
            card.post->at = {};
            card.post->parts.clear();
            // Not at once: a request that has just gone is not worth a new topic.
            card.dueAt = m_context.clock();
            m_review.start(0);
        }
    }
}

} // namespace cr::telegram
