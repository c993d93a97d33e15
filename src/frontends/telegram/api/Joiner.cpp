#include "frontends/telegram/api/Joiner.h"

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

constexpr std::chrono::milliseconds nextPartComesWithin = 1'500ms;
/// Short, since every prompt waits this long.
constexpr std::chrono::milliseconds forwardFollowsCommentWithin = 400ms;
constexpr qint64 forwardsAreDatedWithinSeconds = 2;

bool isOfSameAlbum(const Update &one, const Update &other)
{
    return !one.messages.isEmpty() && !other.messages.isEmpty() && !one.messages.last().album.isEmpty() &&
           one.messages.last().album == other.messages.last().album;
}

bool belongsTo(const QList<Update> &parts, const Update &next)
{
    // A command with nothing after it, such as /stop, is never the end of a text.
    const bool hasContent =
        next.kind == Update::Kind::Text || (next.kind == Update::Kind::Command && !next.text.isEmpty());
    if (!hasContent || next.isJoined || next.at != parts.last().at)
        return false;
    if (isOfSameAlbum(parts.last(), next))
        return true;
    const Message &message = parts.last().messages.last();
    const Message &nextMessage = next.messages.first();
    const bool isForward = !nextMessage.forwardedFrom.isEmpty() &&
                           qAbs(nextMessage.date - message.date) <= forwardsAreDatedWithinSeconds;
    return parts.first().isPrompt() && (isForward || isCutBetween(message, nextMessage));
}

/// How long more may take to come.
std::chrono::milliseconds waitForMore(const QList<Update> &parts)
{
    const Update &first = parts.first();
    if (first.isJoined || (first.kind != Update::Kind::Text && first.kind != Update::Kind::Command))
        return 0ms;
    const Message &last = parts.last().messages.last();
    if (!last.album.isEmpty() || (first.isPrompt() && (mayBeCut(last) || !last.forwardedFrom.isEmpty())))
        return nextPartComesWithin;
    return first.isPrompt() ? forwardFollowsCommentWithin : 0ms;
}

} // namespace

Update joinUpdates(const QList<Update> &parts)
{
    Update whole = parts.first();
    for (const Update &part : parts.sliced(1)) {
        // An album's caption can be on any of its pictures.
        if (whole.kind == Update::Kind::Text && whole.text.isEmpty()) {
            whole.kind = part.kind;
            whole.command = part.command;
            whole.text = part.text;
        }
        whole.messages += part.messages;
    }
    if (parts.size() > 1)
        whole.ticket = std::make_shared<QList<Update>>(parts);
    whole.isJoined = true;
    return whole;
}

void Joiner::add(const Update &update)
{
    const Source source{update.at.chat, update.from.id};
    if (const auto open = m_batches.find(source); open != m_batches.end()) {
        // A video among an album's photos is refused by itself.
        if (update.kind == Update::Kind::Unsupported && isOfSameAlbum(open->second.parts.last(), update)) {
            emit gathered({update});
            return;
        }
        if (!belongsTo(open->second.parts, update))
            close(source);
    }
    Batch &batch = m_batches[source];
    batch.parts.append(update);
    batch.wait = ++m_waits;
    const std::chrono::milliseconds wait = waitForMore(batch.parts);
    if (wait == 0ms) {
        close(source);
        return;
    }
    QTimer::singleShot(wait, this, [this, source, number = batch.wait] {
        if (const auto open = m_batches.find(source); open != m_batches.end() && open->second.wait == number)
            close(source);
    });
}

void Joiner::close(const Source &source)
{
    const QList<Update> parts = m_batches.at(source).parts;
    m_batches.erase(source);
    emit gathered(parts);
}

} // namespace cr::telegram
