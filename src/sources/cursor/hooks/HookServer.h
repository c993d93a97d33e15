#pragma once

#include "base/Result.h"
#include "sources/cursor/hooks/HookProtocol.h"

#include <QLocalServer>
#include <QTimer>

#include <optional>

namespace cr::cursor {

/// One hook process that is running. It deletes itself after ended().
class HookLink : public QObject
{
    Q_OBJECT

public:
    /// How a call ended. With neither set, there is no telling what Cursor got.
    struct End {
        std::optional<QJsonObject> printed;
        bool isWithdrawn = false; ///< It printed no reply of ours.
    };

    HookLink(QLocalSocket *socket, QString dataDir, QObject *parent);

    const HookCall &call() const { return m_call; }
    bool isAnswered() const { return m_isAnswered; }

    void setChatId(const QString &chatId) { m_call.event.chatId = chatId; }

    void hold();
    /// Only the first answer counts.
    void answer(const QJsonObject &reply);

signals:
    void called();
    /// It can no longer be answered, though the process may still be running.
    void withdrawn();
    void ended(const cr::cursor::HookLink::End &end);

private:
    void read();
    void end();

    QLocalSocket *m_socket;
    QString m_dataDir;
    QString m_marker;
    QTimer m_heartbeat;
    HookCall m_call;
    End m_end;
    bool m_isCalled = false;
    bool m_isAnswered = false;
};

class HookServer : public QObject
{
    Q_OBJECT

public:
    HookServer();

    /// Call only while holding the lock on `DATA_DIR`: it replaces a dead instance's socket.
    Result<> listen(const QString &dataDir);

signals:
    /// The receiver answers or holds it.
    void called(cr::cursor::HookLink *link);

private:
    QLocalServer m_server;
    QString m_dataDir;
};

} // namespace cr::cursor
