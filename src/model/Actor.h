#pragma once

#include <QFlags>
#include <QString>

#include <chrono>

namespace cr {

/// Who asks for something. There is no default, so that forgetting it cannot grant the desk's rights.
struct Actor {
    enum class Kind {
        Desk = 1 << 0, ///< The user at this computer, or the app finishing what the user has just confirmed.
        Device = 1 << 1,
        TelegramUser = 1 << 2,
        Agent = 1 << 3,
        Automatic = 1 << 4, ///< The app on its own, as when patrol sends a nudge.
    };
    using Kinds = QFlags<Kind>;

    Actor(Kind kind, const QString &name, const QString &id) : kind(kind), name(name), id(id) {}
    static Actor desk(const QString &name = "This computer") { return {Kind::Desk, name, {}}; }

    bool isAgent() const { return kind == Kind::Agent; }

    Kind kind;
    QString name;       ///< For the event log.
    QString id;         ///< Empty only at the desk. Revoking it withdraws what it has asked for.
    QString projectKey; ///< An agent reaches only this project.
    std::chrono::steady_clock::time_point askedAt = std::chrono::steady_clock::now();
};

Q_DECLARE_OPERATORS_FOR_FLAGS(Actor::Kinds)

} // namespace cr
