#pragma once

#include "libs/toolschema/ToolParameters.h"
#include "ops/Call.h"
#include "ops/Response.h"

namespace cr::ops {

inline constexpr Actor::Kinds desk = Actor::Kind::Desk;
inline constexpr Actor::Kinds users = Actor::Kind::Desk | Actor::Kind::Device | Actor::Kind::TelegramUser;
inline constexpr Actor::Kinds devices = Actor::Kind::Device;
inline constexpr Actor::Kinds agents = Actor::Kind::Agent;

enum class Effect {
    /// It reads, or changes only what somebody is shown or told.
    None,
    /// It is refused while remote control is paused, happens once for each id, and is logged.
    Change,
    /// A change that goes to a chat. The outbox applies the same rules, since it may have to wait or to
    /// outlive
    /// the process.
    ChatCommand,
};

/// One thing that a front end can ask for.
struct Operation {
    enum class Exception {
        None,
        WorksWhilePaused, ///< Also while the disk is full: it only takes rights away.
        RefusesRepeats,   ///< Its result is not stored, so a repeated id gets `in_progress`.
    };

    QString name; ///< Its documented route, event or tool, such as "POST /api/verify".
    Actor::Kinds callers;
    Effect effect = Effect::Change;
    Parameters parameters;
    QString eventKind; ///< What the event log calls a Change.
    Exception exception = Exception::None;
    QString description; ///< For the agents that may call it.
};

/// Something that connected clients are told unasked.
struct Topic {
    QString name;
    QString subscription;                ///< The flag in `auth` that asks for it. Empty if all get it.
    std::function<QJsonValue()> current; ///< If set, a client gets this on joining.
};

// Shorthands for parameters. Each is required unless wrapped in maybe().

/// A name, id or path that we have given out.
Parameter reference(const QString &name);
/// Any text. Its service knows how long it may be.
Parameter text(const QString &name);
Parameter flag(const QString &name);
Parameter choice(const QString &name, const QStringList &choices);
Parameter maybe(Parameter parameter);
/// Read it with Call::chatId().
Parameter chatId();

} // namespace cr::ops
