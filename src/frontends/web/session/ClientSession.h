#pragma once

#include "frontends/web/Context.h"
#include "frontends/web/session/Channel.h"
#include "frontends/web/session/ClientView.h"
#include "frontends/web/session/CommandAllowance.h"

#include <QTimer>

namespace cr::web {

/// One paired client, for as long as it is joined: paces its updates, and passes on its calls and its topics.
class ClientSession : public ops::Viewer
{
public:
    /// The session is a child of `channel`, and sends the full state at once.
    ClientSession(Channel *channel, const Context &context, Device device,
                  std::shared_ptr<CommandAllowance> allowance, const QJsonObject &auth);

private:
    void send(const QString &event, const QJsonValue &payload) override;
    QStringList shownApprovals(const QString &chatId) const override { return m_view.shownApprovals(chatId); }
    Result<QString> chatTitled(const QString &title) const override { return m_view.chatTitled(title); }
    Result<> show(const ChatOrWindow &place) override;
    void followWindow() override;
    bool showOlder(const QString &chatId) override;

    void followState();
    void subscribe(const QJsonObject &auth);
    void cutOff(const QString &deviceId, const QJsonObject &why);
    void end();

    void noteOverviewChange();
    void noteChange();
    void sendChanges();
    void sendChangesNow();
    void sendViewNow();

    void onEvent(const QString &name, const QJsonValue &payload, std::optional<qint64> ackId);
    void sendResult(const QJsonObject &result, const QList<qint64> &ackIds);

    Channel *m_channel; ///< Null once the client has left.
    Context m_context;
    Device m_device;
    std::shared_ptr<CommandAllowance> m_allowance; ///< Shared by all of the device's clients.
    bool m_wantsDeltas;
    ClientView m_view;
    QTimer m_sendSoon; ///< Lets changes that happen together go together.
    QTimer m_pause;    ///< Runs after each update.
    bool m_hasChanges = false;
    bool m_overviewChanged = false;
    QHash<QString, QList<qint64>> m_awaitedAcks; ///< Has a key for each command that has no result yet.
};

} // namespace cr::web
