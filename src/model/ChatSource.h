#pragma once

#include "model/RequestOwner.h"

namespace cr {

/// How one attempt to send a prompt ended.
struct PromptAttempt {
    enum class End {
        Submitted, ///< It may have been sent, so it is never tried again.
        Postponed, ///< Not sent; worth trying again later.
        Failed,    ///< Not sent; hand it back.
    };

    End end = End::Failed;
    QString reason;
    QString draftInTheWay;     ///< Postponed: a draft that the user may have us set aside.
    bool draftIsAside = false; ///< The draft that was set aside could not be put back.
};

struct PromptJob {
    QString chatId;
    QString text;
    QString draftToSetAside; ///< The user has seen this draft and chosen "Send anyway".

    /// Call before changing the input, with the draft about to be removed, if any. Stop if it returns false.
    std::function<bool(const QString &draft)> begin;
    /// Call when pressing Enter: the wait for the prompt's row starts here.
    std::function<void()> submitting;
    /// Call exactly once, last.
    std::function<void(const PromptAttempt &)> finish;
};

/// Owns chats: reports them to the roster, and carries out commands on them.
/// The hub outlives its sources, so they may keep its callbacks.
class ChatSource
{
public:
    virtual ~ChatSource() = default;

    virtual void sendPrompt(PromptJob job) = 0;
    virtual void stop(const QString &chatId, Acted acted) = 0;
};

} // namespace cr
