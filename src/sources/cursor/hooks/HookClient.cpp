#include "sources/cursor/hooks/HookClient.h"

#include "base/Clock.h"
#include "platform/Console.h"

#include <QDir>
#include <QJsonDocument>
#include <QThread>

#include <cstdlib>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

/// Cursor waits for most hooks, so a hung app must not cost it more than this.
constexpr std::chrono::milliseconds decisionTimeout = 2s;
constexpr std::chrono::milliseconds receiptTimeout = 300ms;
constexpr int socketTimeoutMs = 200;

constexpr std::chrono::milliseconds connectedTick = 1s;
constexpr std::chrono::milliseconds reconnectTick = 250ms;
/// Long enough for the app to restart.
constexpr std::chrono::milliseconds maxAppSilence = 22s;

} // namespace

HookClient::HookClient(QString dataDir, HookCall call, QJsonObject payload, std::chrono::milliseconds maxWait)
    : m_dataDir(std::move(dataDir)), m_call(std::move(call)), m_payload(std::move(payload)),
      m_deadline(maxWait), m_deadlineTime(m_call.startedAt.addMSecs(maxWait.count())),
      m_marker(hook_protocol::markerPath(m_dataDir, m_call))
{
    m_call.canWait = maxWait > 0ms;
}

std::optional<QJsonObject> HookClient::askApp()
{
    const HookEvent::Kind kind = m_call.event.kind;
    const bool endsTurn = kind == HookEvent::Kind::Prompt || kind == HookEvent::Kind::Stop;
    if (m_call.isUserHook && endsTurn && !m_call.event.isOfSubagent())
        releaseHeldHooks();
    const bool needsDecision =
        m_call.canWait || kind == HookEvent::Kind::BeforeShell || kind == HookEvent::Kind::BeforeTool;
    const auto first =
        sendCall() ? nextMessage(needsDecision ? decisionTimeout : receiptTimeout) : std::nullopt;
    if (first && first->contains("reply"))
        return first->value("reply").toObject();

    auto reply = first && m_call.canWait ? waitForReply() : std::nullopt;
    if (!reply)
        tell({{"withdrawn", true}});
    return reply;
}

void HookClient::reportPrinted(const QJsonObject &reply)
{
    if (m_socket.state() == QLocalSocket::ConnectedState && reply != hook_reply::neutral(m_call.event))
        makeMarker();
    tell({{"printed", reply}});
}

void HookClient::exitProcess() const
{
    if (!console::isOutputClosed() || m_socket.state() != QLocalSocket::ConnectedState)
        QFile::remove(m_marker);
    // With no clean-up, which would be time in which to be killed.
    std::_Exit(0);
}

bool HookClient::sendCall()
{
    m_socket.connectToServer(hook_protocol::socketName(m_dataDir));
    if (!m_socket.waitForConnected(socketTimeoutMs))
        return false;
    hook_protocol::send(m_socket, hook_protocol::callToJson(m_call, m_payload));
    return true;
}

std::optional<QJsonObject> HookClient::nextMessage(std::chrono::milliseconds timeout)
{
    const QDeadlineTimer deadline(timeout);
    while (!m_socket.canReadLine()) {
        if (!m_socket.waitForReadyRead(static_cast<int>(deadline.remainingTime())))
            return std::nullopt;
    }
    return QJsonDocument::fromJson(m_socket.readLine()).object();
}

/// The marker tells of a prompt or a stop that the app has missed while it restarted. Cursor checks nothing
/// after the wait, so a late reply would land in another turn.
std::optional<QJsonObject> HookClient::waitForReply()
{
    m_wasHeld = true;
    if (!makeMarker())
        return std::nullopt;
    m_call.isRepeat = true;

    // Counted in ticks, so that time in which the computer slept is no silence of the app's.
    for (auto silence = 0ms; silence < maxAppSilence;) {
        std::optional<QJsonObject> message;
        if (m_socket.state() == QLocalSocket::ConnectedState || sendCall()) {
            message = nextMessage(connectedTick);
            silence = message ? 0ms : silence + connectedTick;
        } else {
            QThread::msleep(reconnectTick.count());
            silence += reconnectTick;
        }
        const QJsonValue reply = message ? message->value("reply") : QJsonValue();
        // A denial is never too late.
        if (reply["permission"] == "deny")
            return reply.toObject();
        if (m_deadline.hasExpired() || systemTime() > m_deadlineTime || !QFile::exists(m_marker) ||
            console::isOutputClosed())
            break;
        if (reply.isObject())
            return reply.toObject();
    }
    return std::nullopt;
}

void HookClient::tell(const QJsonObject &message)
{
    if (m_socket.state() != QLocalSocket::ConnectedState)
        return;
    hook_protocol::send(m_socket, message);
    if (m_socket.bytesToWrite() > 0)
        m_socket.waitForBytesWritten(socketTimeoutMs);
}

bool HookClient::makeMarker() const
{
    return QDir().mkpath(hook_protocol::markerFolder(m_dataDir)) &&
           QFile(m_marker).open(QIODevice::WriteOnly);
}

/// Only an abort ends subagents. Its stop can come after the next turn has begun, so for the chat's own hooks
/// it is left to the app, which also has the log.
void HookClient::releaseHeldHooks() const
{
    const QString prefix = hook_protocol::markerPrefix(m_call.event.chatId, m_call.event.status == "aborted");
    QDir folder(hook_protocol::markerFolder(m_dataDir));
    for (const QString &name : folder.entryList({prefix + u'*'}, QDir::Files, QDir::Unsorted))
        folder.remove(name);
}

} // namespace cr::cursor
