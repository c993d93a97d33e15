#pragma once

#include "model/Command.h"
#include "services/operators/Operator.h"

#include <QHash>
#include <QObject>

namespace cr {

struct Chat;
struct Hub;

/// Takes the steps of an order through the outbox, in its actor's name.
class CommandRunner : public QObject
{
public:
    /// Called once, perhaps before the call that takes it returns.
    using Done = std::function<void(const Outcome &)>;

    explicit CommandRunner(Hub &hub) : m_hub(hub) {}

    void operate(const Actor &actor, const QString &chatId, const ChatControl &operation, const Done &done);
    /// Is done when the prompt has arrived, or has had to wait for some seconds: then the code is `queued`.
    void prompt(const Actor &actor, const QString &chatId, const QString &text, const Done &done);
    /// Touches nothing if the chat is in that mode: agent, ask, plan or debug.
    void setMode(const Actor &actor, const QString &chatId, const QString &mode, const Done &done);
    /// Touches nothing if the chat is on screen.
    void show(const Actor &actor, const QString &chatId, const Done &done);

    /// What this device or user has ordered so far takes no further step.
    void callOff(const QString &actorId);

private:
    void submit(const Actor &actor, const QString &chatId, const decltype(Command::what) &what,
                const Done &done);

    Hub &m_hub;
    QHash<QString, std::chrono::steady_clock::time_point> m_calledOffAt;
};

/// Whether a prompt is in its chat, on its way, or may be either. Such a one must not be sent again.
bool mayArrive(const Outcome &outcome);

/// In lower case, by the name that Cursor shows; empty if it is not known.
QString modeOf(const Chat &chat);

} // namespace cr
