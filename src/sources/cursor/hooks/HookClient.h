#pragma once

#include "sources/cursor/hooks/HookProtocol.h"

#include <QDeadlineTimer>

#include <optional>

namespace cr::cursor {

/// A hook process's side of one call. It blocks, so it is for the command line alone.
class HookClient
{
public:
    /// `maxWait` is how long the app may hold the call; zero for not at all.
    HookClient(QString dataDir, HookCall call, QJsonObject payload, std::chrono::milliseconds maxWait);

    /// Nothing if the app is absent, hung or too late, or if the chat has moved on meanwhile.
    std::optional<QJsonObject> askApp();
    bool wasHeld() const { return m_wasHeld; }
    void reportPrinted(const QJsonObject &reply);
    /// Call once Cursor has had time to read the reply.
    [[noreturn]] void exitProcess() const;

private:
    bool sendCall();
    std::optional<QJsonObject> nextMessage(std::chrono::milliseconds timeout);
    std::optional<QJsonObject> waitForReply();
    void tell(const QJsonObject &message);
    bool makeMarker() const;
    void releaseHeldHooks() const;

    QString m_dataDir;
    HookCall m_call;
    QJsonObject m_payload;
    QDeadlineTimer m_deadline;
    QDateTime m_deadlineTime; ///< A timer may stand still while the computer sleeps.
    QLocalSocket m_socket;
    QString m_marker;
    bool m_wasHeld = false;
};

} // namespace cr::cursor
