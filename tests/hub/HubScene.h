#pragma once

#include "hub/Hub.h"
#include "support/Elements.h"
#include "support/TestDatabase.h"

namespace cr::test {

/// A hub with one chat, "chat", whose source does nothing until the test says so.
struct HubScene : ChatSource, RequestOwner {
    TestDatabase storage;
    QDateTime now = systemTime();
    std::unique_ptr<Hub> hub;
    QHash<QString, QString> outcomes; ///< The latest of each command: "ok", or its code.
    QList<PromptJob> jobs;
    QList<ActionCallback> clicks;
    bool isTyping = false;

    HubScene()
    {
        restart();
        show({});
    }

    /// As after a crash: nothing is left but the database.
    void restart(std::chrono::milliseconds confirmWithin = std::chrono::minutes(1))
    {
        jobs.clear();
        clicks.clear();
        outcomes.clear();
        hub.reset();
        hub = std::move(*Hub::open(*storage.database, {.clock = [this] { return now; },
                                                       .confirmWithin = confirmWithin,
                                                       .retryEvery = std::chrono::milliseconds(1)}));
        QObject::connect(&hub->outbox, &Outbox::outcome, [this](const QString &id, const Outcome &outcome) {
            outcomes[id] = outcome.code.isEmpty() ? QString("ok") : outcome.code;
        });
    }

    void show(const Messages &messages, const QList<QueueItem> &queue = {})
    {
        hub->roster.setSource({.name = "Cursor", .isListComplete = true});
        hub->roster.put(this, {.id = "chat", .windowId = "window", .queue = queue, .lane = "window"},
                        messages);
    }

    /// Posts a command card, and returns the handle of its Run.
    QString ask(const QString &command)
    {
        const Request request{.chatId = "chat",
                              .key = "tool",
                              .kind = Request::Kind::Command,
                              .command = command,
                              .actions = {{"Run", Action::Type::Approve}, {"Skip", Action::Type::Reject}}};
        hub->inbox.post(this, "chat", {request});
        return hub->inbox.assignHandles(request).actions.first().handle;
    }

    void submit(const QString &id, const decltype(Command::what) &what) const
    {
        hub->outbox.submit({.id = id, .actor = "Phone", .chatId = "chat", .what = what, .actorId = "phone"});
    }

    /// Plays the oldest job up to and including Enter.
    bool pressEnter()
    {
        const PromptJob job = jobs.takeFirst();
        const bool begun = job.begin({});
        if (begun)
            job.submitting();
        job.finish({begun ? PromptAttempt::End::Submitted : PromptAttempt::End::Postponed});
        return begun;
    }

    void sendPrompt(PromptJob job) override { jobs.append(job); }
    bool wouldInterrupt(const ChatOrWindow &, const Operation &) const override { return isTyping; }
    void operate(const ChatOrWindow &, const Operation &, ActionCallback acted) override
    {
        clicks.append(acted);
    }
    void readPlan(const QString &, const QString &, std::function<void(Result<PlanText>)>) override {}
    void takePicture(const ChatOrWindow &, std::function<void(Result<Image>)>) override {}
    void catchUp(const QString &) override {}
    void answer(const Request &, const Action &, const QString &, ActionCallback acted) override
    {
        clicks.append(acted);
    }
};

} // namespace cr::test
