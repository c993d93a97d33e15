#pragma once

#include "frontends/web/Queries.h"
#include "frontends/web/Services.h"
#include "frontends/web/session/ClientView.h"
#include "frontends/web/session/CommandAllowance.h"
#include "frontends/web/transport/socketio/Socket.h"
#include "model/Command.h"
#include "services/access/pairing/Devices.h"

#include <QCache>

namespace cr::web {

/// One paired client, for as long as it is joined: paces its updates and passes on its commands.
class ClientSession : public QObject
{
public:
    /// `debounce` paces a plain client. The session is a child of `socket`, and sends the full state at once.
    ClientSession(socketio::Socket *socket, const Services &services, const Queries &queries, Device device,
                  std::shared_ptr<CommandAllowance> allowance, const QJsonObject &auth,
                  std::chrono::milliseconds debounce);

    void setDebounce(std::chrono::milliseconds debounce);

    /// Falls silent now and is deleted later: its socket may join again before then.
    void end();

private:
    void noteOverviewChange();
    void noteChange();
    void sendChanges();
    void sendChangesNow();
    void onEvent(const QString &name, const QJsonValue &payload, std::optional<qint64> ackId);
    Result<> dispatch(const QString &commandId, const QString &event, const QJsonObject &payload);
    void sendViewNow();
    void onOutcome(const QString &commandId, const Outcome &outcome);
    void sendResult(const QString &commandId, const Outcome &outcome, const QJsonValue &data = {});
    void deliver(const QJsonObject &result, const QList<qint64> &ackIds);

    socketio::Socket *m_socket;
    Hub &m_hub;
    Patrol &m_patrol;
    Queries m_queries;
    Device m_device;
    std::shared_ptr<CommandAllowance> m_allowance; ///< Shared by all of the device's clients.
    bool m_wantsDeltas;
    ClientView m_view;

    QTimer m_sendSoon; ///< Lets changes that happen together go together.
    QTimer m_pause;    ///< Runs after each update.
    bool m_hasChanges = false;
    bool m_overviewChanged = false;

    struct OwnCommand {
        QString event;
        QString chatId;
        QList<qint64> awaitedAcks;
    };
    QCache<QString, OwnCommand> m_ownCommands; ///< Those whose results this client gets.
};

} // namespace cr::web
