#pragma once

#include "base/Random.h"
#include "services/guard/Guard.h"
#include "services/guard/GuardOperations.h"
#include "support/StandInWindow.h"
#include "support/TestDatabase.h"
#include "support/TestSettings.h"
#include "support/Wait.h"

namespace cr::test {

/// The real hub and guard, with their operations, and a window to work on. Calls come from a phone.
struct GuardScene {
    TestDatabase storage;
    std::unique_ptr<SettingsStore> settings;
    StandInWindow window;
    std::unique_ptr<Hub> hub;
    std::unique_ptr<Guard> guard;
    std::unique_ptr<ops::Table> table;

    explicit GuardScene(const QHash<QString, QString> &variables = {})
        : settings(std::move(*loadSettings(storage.folder.path(), variables)))
    {
        start();
    }

    static Actor phone() { return {Actor::Kind::Device, "Phone", "phone"}; }

    void start(bool isPaused = false)
    {
        // What the window does, it does at once.
        hub = std::move(*Hub::open(*storage.database, {.confirmWithin = std::chrono::milliseconds(50)}));
        hub->outbox.setRemotePaused(isPaused);
        guard = std::make_unique<Guard>(*hub, *storage.database, settings->current());
        table = std::make_unique<ops::Table>(*hub);
        addGuardOperations(*table, *guard, hub->roster, settings->current());
        window.reportTo(hub.get());
    }

    /// As in a crash: nothing is left but the data folder.
    void stop()
    {
        window.reportTo(nullptr);
        table.reset();
        guard.reset();
        hub.reset();
    }

    /// About the chat "cart", unless the arguments name another.
    void send(const QString &name, const QJsonObject &arguments, const QString &id,
              const ops::Reply &reply) const
    {
        table->call(name, {.actor = phone(), .arguments = arguments, .id = id, .shown = {"cart"}},
                    table.get(), reply);
    }

    ops::Response call(const QString &name, const QJsonObject &arguments = {}) const
    {
        return waitForReply<ops::Response>([&](const auto &reply) { send(name, arguments, {}, reply); });
    }

    /// Its first outcome.
    Outcome submit(const decltype(Command::what) &what, const QString &chatId = "cart") const
    {
        return waitForReply<Outcome>([&](const auto &reply) {
            hub->outbox.submitStep({randomToken(12), phone(), chatId, what}, table.get(), reply);
        });
    }
};

} // namespace cr::test
