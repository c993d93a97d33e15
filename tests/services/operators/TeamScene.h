#pragma once

#include "services/operators/Drive.h"
#include "services/operators/DriveOperations.h"
#include "support/GuardScene.h"
#include "support/ModelScene.h"

namespace cr::test {

/// Drive on the real guard, with a scripted model.
struct TeamScene : GuardScene {
    enum class FirstChat { UnderWay, Empty };

    ModelScene model;
    std::unique_ptr<Drive> drive;

    explicit TeamScene(const Variables &variables = {}, FirstChat firstChat = FirstChat::UnderWay)
        : GuardScene(variables), model(variables)
    {
        startDrive();
        if (firstChat == FirstChat::UnderWay) {
            window.addHuman("cart", "Build the cart");
            window.addAssistant("cart", "<p>On it.</p>");
        }
    }

    void crashAndRestart()
    {
        drive.reset();
        stop();
        start();
        startDrive();
    }

    ops::Response direct(const QString &action, const QString &name, QJsonObject arguments = {}) const
    {
        arguments.insert("action", action);
        arguments.insert("name", name);
        return call("POST /api/operators", arguments);
    }

    ops::Response spawn(const QString &task, QJsonObject arguments = {}) const
    {
        arguments.insert("task", task);
        return direct("spawn", "", arguments);
    }

    ops::Response merge(const QString &source, const QString &target) const
    {
        return direct("merge", source, {{"target", target}});
    }

    /// On the inbox's first card.
    Outcome press(const QString &label, const QString &text = {}) const
    {
        const QList<Action> actions = hub->inbox.requests().value(0).actions;
        const auto at = std::ranges::find(actions, label, &Action::label) - actions.begin();
        return submit(Answer{.handle = actions.value(at).handle, .text = text}, {});
    }

    /// Such as "Alpha active".
    QStringList listed(const QString &field = "status") const
    {
        QStringList lines;
        for (const QJsonValue one : call("GET /api/drive").data["operators"].toArray())
            lines.append(one["name"].toString() + u' ' + one[field].toString());
        return lines;
    }

private:
    void startDrive()
    {
        const Drive::Alarm alarm{[](const QString &) { return false; },
                                 [](const QString &, const QString &, const QString &, const QString &) {}};
        drive = std::make_unique<Drive>(*hub, *storage.database, *settings, *guard, model.client, alarm);
        addDriveOperations(*table, *drive);
    }
};

inline QString chatIdOf(const ops::Response &spawned)
{
    return spawned.data["operator"]["chatId"].toString();
}

inline QString messageOf(const ops::Response &response)
{
    return response.data["message"].toString();
}

} // namespace cr::test
