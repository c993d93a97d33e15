#include "sources/cursor/hooks/HookServer.h"

#include "base/Clock.h"

#include <QDir>
#include <QJsonDocument>

namespace cr::cursor {
namespace {

constexpr std::chrono::seconds callTimeout{10};

/// A hook that was killed leaves its marker.
void removeOldMarkers(const QString &dataDir)
{
    for (const QFileInfo &marker : QDir(hook_protocol::markerFolder(dataDir)).entryInfoList(QDir::Files)) {
        if (marker.lastModified().daysTo(systemTime()) > 2)
            QFile::remove(marker.filePath());
    }
}

} // namespace

HookLink::HookLink(QLocalSocket *socket, QString dataDir, QObject *parent)
    : QObject(parent), m_socket(socket), m_dataDir(std::move(dataDir))
{
    socket->setParent(this);
    socket->setReadBufferSize(hook_protocol::maxLineBytes);
    connect(socket, &QLocalSocket::readyRead, this, &HookLink::read);
    // Queued, since a write can find the socket closed in the middle of an answer.
    connect(socket, &QLocalSocket::disconnected, this, &HookLink::end, Qt::QueuedConnection);
    connect(&m_heartbeat, &QTimer::timeout, this, &HookLink::hold);
    QTimer::singleShot(callTimeout, this, [this] {
        if (!m_isCalled)
            deleteLater();
    });
}

void HookLink::hold()
{
    hook_protocol::send(*m_socket, {{"wait", true}});
    m_heartbeat.start(hook_protocol::heartbeatInterval);
}

void HookLink::answer(const QJsonObject &reply)
{
    m_heartbeat.stop();
    if (!std::exchange(m_isAnswered, true))
        hook_protocol::send(*m_socket, {{"reply", reply}});
}

void HookLink::read()
{
    while (m_socket->canReadLine()) {
        const QJsonObject message = QJsonDocument::fromJson(m_socket->readLine()).object();
        if (!std::exchange(m_isCalled, true)) {
            m_call = hook_protocol::callFromJson(message);
            m_marker = hook_protocol::markerPath(m_dataDir, m_call);
            emit called();
        } else if (message.contains("printed")) {
            m_end.printed = message["printed"].toObject();
        } else {
            m_end.isWithdrawn = true;
            m_isAnswered = true;
            m_heartbeat.stop();
            emit withdrawn();
        }
    }
}

void HookLink::end()
{
    if (m_end.printed && QFile::remove(m_marker))
        m_end.printed.reset();
    m_isAnswered = true;
    m_heartbeat.stop();
    emit ended(m_end);
    deleteLater();
}

HookServer::HookServer()
{
    m_server.setSocketOptions(QLocalServer::UserAccessOption);
    connect(&m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket *socket = m_server.nextPendingConnection()) {
            auto *link = new HookLink(socket, m_dataDir, this);
            connect(link, &HookLink::called, this, [this, link] { emit called(link); });
        }
    });
}

Result<> HookServer::listen(const QString &dataDir)
{
    m_dataDir = dataDir;
    removeOldMarkers(dataDir);
    const QString name = hook_protocol::socketName(dataDir);
    QLocalServer::removeServer(name);
    if (m_server.listen(name))
        return {};
    return Error{"bad_setting", tr("DATA_DIR %1 cannot hold the socket for Cursor's hooks (%2); set DATA_DIR "
                                   "to a folder on a local disk.")
                                    .arg(QDir::toNativeSeparators(dataDir), m_server.errorString())};
}

} // namespace cr::cursor
