#pragma once

#include "model/Command.h"
#include "model/Element.h"
#include "ports/RequestOwner.h"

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
    bool waitsForDesk = false; ///< Postponed: only someone at the desk, or Send anyway, can clear the way.
    bool draftIsAside = false; ///< The draft that was set aside could not be put back.
    bool isOutOfReach = false; ///< Postponed: we could not get at the chat's input at all.
    bool waitsForTurn = false; ///< Postponed until the agent's turn ends, however long that takes.
    bool canSteer = false;     ///< Postponed: the user may have it put into the running turn instead.
};

/// What a source has learnt of a prompt that it handed over.
enum class Delivery { Delivered, NotSent };

struct PromptJob {
    QString chatId;
    QString text;
    QList<Image> images;
    QString editHandle;
    QString draftToSetAside; ///< The user has seen this draft and chosen "Send anyway".
    bool maySwitchChats =
        true;                ///< False once it waits for the desk: asking again must not pull the user back.
    bool onlyIfIdle = false; ///< Postpone it at any sign that the agent is busy.
    bool steers = false;     ///< The user wants it put into the running turn.

    /// Call before changing the input, with the draft about to be removed, if any. Stop if it returns false.
    std::function<bool(const QString &draft)> begin;
    /// Call when pressing Enter: the wait for the prompt's row starts here.
    std::function<void()> submitting;
    /// Call instead of those two, if the source will itself report the delivery. Stop if it returns false.
    std::function<bool()> handOver;
    /// Call exactly once, after those.
    std::function<void(const PromptAttempt &)> finish;
    /// After handOver() and finish(), at most once. With no report in time, the prompt is unknown.
    std::function<void(Delivery)> report;
};

struct PlanText {
    QString title;
    QString overview;
    QString markdown;
    AssistantMessage body;
    QList<Todo> todos;
};

/// A chat, or where there is none a window.
struct ChatOrWindow {
    QString chatId;
    QString windowId;
};

/// Owns chats: reports them to the roster, and carries out commands on them.
/// The hub outlives its sources, so they may keep its callbacks.
class ChatSource
{
public:
    virtual ~ChatSource() = default;

    virtual void sendPrompt(PromptJob job) = 0;

    /// Whether the operation would move something under the hands of someone who is typing.
    virtual bool wouldInterrupt(const ChatOrWindow &, const Operation &) const { return false; }
    virtual void operate(const ChatOrWindow &place, const Operation &operation, ActionCallback acted) = 0;

    // These only read. Each calls back exactly once.
    virtual void readPlan(const QString &chatId, const QString &planId,
                          std::function<void(Result<PlanText>)> reply) = 0;
    virtual void takePicture(const ChatOrWindow &place, std::function<void(Result<Image>)> reply) = 0;

    /// Someone is looking at this chat, so fetch what is not on screen.
    virtual void catchUp(const QString & /*chatId*/) {}
};

} // namespace cr
