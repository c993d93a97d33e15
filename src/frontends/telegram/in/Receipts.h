#pragma once

#include "frontends/telegram/in/Replies.h"
#include "frontends/telegram/out/PromptId.h"

namespace cr::telegram {

/// Tells the sender what became of a prompt, however much later that is. In the chat's own topic, a prompt
/// that simply goes gets no answer.
class Receipts : public QObject
{
public:
    explicit Receipts(const Context &context);

    void submit(const Update &update, const QString &chatId, const QString &text, const QList<Image> &images);

private:
    void onOutcome(const QString &commandId, const Outcome &outcome);
    void tellOfWait(const PromptId &id, const PostPtr &receipt);
    void tellOfFailure(const PromptId &id, const PostPtr &receipt, const QString &reason);
    void write(const PromptId &id, const PostPtr &post, Content content,
               const std::function<void()> &then = {});
    std::optional<OutboxEntry> entryOf(const PromptId &id) const;

    const Context &m_context;
    std::shared_ptr<void>
        m_ticket; ///< Of the update that is being submitted: a refusal is not in the outbox.
};

} // namespace cr::telegram
