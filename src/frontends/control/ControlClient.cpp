#include "frontends/control/ControlClient.h"

#include "platform/LocalSocketName.h"

#include <QDir>
#include <QJsonDocument>
#include <QLocalSocket>

namespace cr::control {

Result<QJsonValue> askInstance(const QString &dataDir, const QJsonObject &request)
{
    constexpr int timeoutMs = 10'000;
    QLocalSocket socket;
    socket.connectToServer(localSocketName(dataDir));
    if (!socket.waitForConnected(timeoutMs))
        return Error{noInstance,
                     QString("CursorRemote is not running for this user with DATA_DIR %1; start it or "
                             "cursor-remote-cli serve, or set DATA_DIR in the environment to its folder.")
                         .arg(QDir::toNativeSeparators(dataDir))};

    socket.write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\n');
    while (!socket.canReadLine()) {
        if (!socket.waitForReadyRead(timeoutMs))
            return Error{"no_answer", "CursorRemote is running but does not answer; restart it."};
    }
    const QJsonObject reply = QJsonDocument::fromJson(socket.readLine()).object();
    if (!reply.contains("result"))
        return Error{reply["code"].toString(), reply["error"].toString()};
    return reply.value("result");
}

} // namespace cr::control
