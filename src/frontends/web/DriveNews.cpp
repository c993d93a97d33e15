#include "frontends/web/DriveNews.h"

#include "services/guard/Guard.h"
#include "services/operators/Drive.h"

namespace cr::web {

void followDrive(socketio::Socket *socket, const Services &services, QObject *owner)
{
    Drive &drive = services.drive;
    const auto tell = [socket, &drive, told = std::make_shared<QJsonObject>()] {
        if (const QJsonObject state = drive.describe(); std::exchange(*told, state) != state)
            socket->emitEvent("drive:state", state);
    };
    tell();
    QObject::connect(&drive, &Drive::changed, owner, tell);
    QObject::connect(&services.guard, &Guard::changed, owner, tell);

    const auto say = [socket](const QString &text) {
        socket->emitEvent("speech:say", QJsonObject{{"text", text}});
    };
    const auto stop = [socket] { socket->emitEvent("speech:stop", QJsonObject()); };
    QObject::connect(socket, &socketio::Socket::eventReceived, owner,
                     [&drive, owner, say, stop](const QString &name, const QJsonValue &payload) {
                         if (name != "speech:listen")
                             return;
                         const qsizetype level = verbosityNames().indexOf(payload["verbosity"].toString());
                         drive.speech.listen(
                             owner, {level < 0 ? Verbosity::Off : static_cast<Verbosity>(level), say, stop});
                     });
}

} // namespace cr::web
