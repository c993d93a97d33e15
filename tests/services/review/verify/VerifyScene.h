#pragma once

#include "base/Random.h"
#include "libs/git/Project.h"
#include "services/review/verify/Verifier.h"
#include "services/review/verify/VerifyOperations.h"
#include "support/StandInWindow.h"
#include "support/TestDatabase.h"
#include "support/TestSettings.h"
#include "support/Wait.h"

namespace cr::test {

/// The real hub and verifier, and the chat "cart" in a real repository. Calls come from a phone.
struct VerifyScene {
    Project project;
    TestDatabase storage;
    std::unique_ptr<SettingsStore> settings = std::move(*loadSettings(storage.folder.path()));
    StandInWindow window;
    std::unique_ptr<Hub> hub;
    std::unique_ptr<Verifier> verifier;
    std::unique_ptr<ops::Table> table;

    VerifyScene()
    {
        window.addChat("cart", project.root);
        start();
    }

    void start()
    {
        hub = std::move(*Hub::open(*storage.database));
        verifier = std::make_unique<Verifier>(*hub, *storage.database, settings->current());
        table = std::make_unique<ops::Table>(*hub);
        addVerifyOperations(*table, *verifier);
        window.reportTo(hub.get());
    }

    void stop()
    {
        window.reportTo(nullptr);
        table.reset();
        verifier.reset();
        hub.reset();
    }

    void restart()
    {
        stop();
        start();
    }

    ops::Response call(const QString &name, const QJsonObject &arguments = {}) const
    {
        const ops::Call call{
            .actor = {Actor::Kind::Device, "Phone", "phone"}, .arguments = arguments, .shown = {"cart"}};
        return waitForReply<ops::Response>(
            [&](const auto &reply) { table->call(name, call, table.get(), reply); });
    }

    QJsonObject verdict() const { return call("GET /api/verify").data["verdict"].toObject(); }

    /// Such as "PASS" or "PASS, outdated".
    QString status() const
    {
        const QJsonObject shown = verdict();
        return shown["status"].toString() +
               (shown["isOutdated"].toBool() ? QString(", outdated") : QString());
    }

    void begin(const QString &command) const
    {
        call("POST /api/verify/command", {{"command", command}});
        call("POST /api/verify", {{"command", command}});
    }

    /// Begins a check that says when it runs, and then waits for release().
    void beginHeld() const
    {
        project.run("rm -f ~/running ~/go");
        begin("touch ~/running; until [ -e ~/go ]; do sleep 0.02; done");
        waitUntil([this] { return QFile::exists(project.home.filePath("running")); });
    }

    QString release() const
    {
        project.run("touch ~/go");
        return statusAtEnd();
    }

    QString statusAtEnd() const
    {
        waitUntil([this] { return verifier->chatsBeingVerified().isEmpty(); });
        return status();
    }

    QString verify(const QString &command) const
    {
        begin(command);
        return statusAtEnd();
    }

    QStringList cards() const
    {
        QStringList descriptions;
        for (const Request &request : hub->inbox.requests())
            descriptions.append(request.description);
        return descriptions;
    }

    Outcome tap(Action::Type type) const
    {
        const Request card = hub->inbox.requests().first();
        const Answer answer{std::ranges::find(card.actions, type, &Action::type)->handle};
        return waitForReply<Outcome>([&](const auto &reply) {
            hub->outbox.submitStep({randomToken(12), Actor::desk(), "cart", answer}, table.get(), reply);
        });
    }
};

} // namespace cr::test
