#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace cr::test {

struct ModelCall {
    QString name;
    QJsonObject arguments;
};

/// The answer to one request.
struct ModelStep {
    QString text;
    QList<ModelCall> calls;
    QString finish = "stop";
    bool isCut = false; ///< The stream ends before its finish reason.
    QByteArray raw;     ///< The bytes of a stream, in place of all that.
    int status = 200;
    QByteArray header;
    bool hangs = false;
};

/// A strict stand-in for OpenAI's chat completions, on loopback. Its answers are scripted.
class StandInModel
{
public:
    static constexpr char usualKey[] = "sk-test-0123456789";

    explicit StandInModel(const QString &key = usualKey) : m_key(key)
    {
        if (!m_server.listen(QHostAddress::LocalHost))
            qFatal("The stand-in for the model cannot listen.");
        QObject::connect(&m_server, &QTcpServer::newConnection, [this] {
            while (QTcpSocket *socket = m_server.nextPendingConnection())
                QObject::connect(socket, &QTcpSocket::readyRead, [this, socket] { read(socket); });
        });
    }

    QString url() const { return QString("http://127.0.0.1:%1/v1").arg(m_server.serverPort()); }

    /// One field of each request.
    QVariantList sent(const QString &field) const
    {
        QVariantList values;
        for (const QJsonObject &request : requests)
            values.append(request[field].toVariant());
        return values;
    }

    QList<ModelStep> script;
    QList<QJsonObject> requests;
    QStringList faults; ///< Why each refused request was.

private:
    static QByteArray bytesOf(const QJsonObject &json)
    {
        return QJsonDocument(json).toJson(QJsonDocument::Compact);
    }

    static bool isFunction(const QJsonValue &json)
    {
        return json["type"] == "function" &&
               json["function"]["name"].toString().contains(QRegularExpression(R"(\A[\w-]{1,64}\z)"));
    }

    /// Each call must be answered, once, by the messages that follow it at once.
    static QString faultInMessages(const QJsonArray &messages)
    {
        QStringList open;
        for (const QJsonValue message : messages) {
            const QString role = message["role"].toString();
            if (!QStringList{"system", "user", "assistant", "tool"}.contains(role) ||
                !message["content"].isString())
                return "Invalid message";
            if (role == "tool" && !open.removeOne(message["tool_call_id"].toString()))
                return "A tool message must answer a preceding tool call";
            if (role != "tool" && !open.isEmpty())
                break;
            for (const QJsonValue call : message["tool_calls"].toArray()) {
                const QString id = call["id"].toString();
                if (id.isEmpty() || open.contains(id) || !isFunction(call) ||
                    !QJsonDocument::fromJson(call["function"]["arguments"].toString().toUtf8()).isObject())
                    return "Invalid tool call";
                open.append(id);
            }
        }
        return open.isEmpty() ? QString() : QString("Tool calls must be followed by their tool messages");
    }

    static QString faultInBody(const QJsonObject &body)
    {
        const QStringList fields{"model", "messages", "stream", "stream_options", "tools", "temperature"};
        for (const QString &field : body.keys()) {
            if (!fields.contains(field))
                return "Unrecognized request argument";
        }
        for (const QJsonValue tool : body["tools"].toArray()) {
            if (!isFunction(tool) || tool["function"]["parameters"]["type"] != "object")
                return "Invalid tools";
        }
        if (body["model"].toString().isEmpty() || body["messages"].toArray().isEmpty() ||
            (body.contains("tools") && body["tools"].toArray().isEmpty()))
            return "A field is empty";
        if (body.contains("stream_options") && !body["stream"].toBool())
            return "stream_options needs stream";
        return faultInMessages(body["messages"].toArray());
    }

    static void sendHead(QTcpSocket *socket, int status, const QByteArray &type, const QByteArray &header)
    {
        socket->write("HTTP/1.1 " + QByteArray::number(status) +
                      " Scripted\r\nConnection: close\r\nContent-Type: " + type + "\r\n" +
                      (header.isEmpty() ? header : header + "\r\n") + "\r\n");
    }

    static void sendJson(QTcpSocket *socket, int status, const QJsonObject &json,
                         const QByteArray &header = {})
    {
        sendHead(socket, status, "application/json", header);
        socket->write(bytesOf(json));
        socket->disconnectFromHost();
    }

    /// Pieces this small part lines and characters.
    static void sendInPieces(QTcpSocket *socket, const QByteArray &bytes)
    {
        socket->write(bytes.left(7));
        socket->flush();
        if (bytes.size() <= 7)
            socket->disconnectFromHost();
        else
            QTimer::singleShot(0, socket, [socket, bytes] { sendInPieces(socket, bytes.mid(7)); });
    }

    static QJsonObject errorOf(const QString &message)
    {
        return {{"error", QJsonObject{{"message", message}}}};
    }

    void read(QTcpSocket *socket)
    {
        const QByteArray received = socket->peek(socket->bytesAvailable());
        const qsizetype endOfHead = received.indexOf("\r\n\r\n");
        const QString head = QString::fromLatin1(received.left(endOfHead));
        const auto header = [&head](const QString &name) {
            return QRegularExpression("(?im)^" + name + R"(: ([^\r]*))").match(head).captured(1);
        };
        if (endOfHead < 0 || received.size() < endOfHead + 4 + header("content-length").toInt())
            return;
        const QJsonObject body = QJsonDocument::fromJson(socket->readAll().mid(endOfHead + 4)).object();
        requests.append(body);

        const auto refuse = [this, socket](int status, const QString &fault) {
            faults.append(fault);
            sendJson(socket, status, errorOf(fault));
        };
        if (!head.startsWith("POST /v1/chat/completions "))
            refuse(404, "Unknown request URL");
        else if (header("authorization") != "Bearer " + m_key)
            refuse(401, "Incorrect API key provided: " + header("authorization").mid(7));
        else if (header("content-type") != "application/json")
            refuse(400, "Not JSON");
        else if (const QString fault = faultInBody(body); !fault.isEmpty())
            refuse(400, fault);
        else
            answer(socket, script.isEmpty() ? ModelStep{.status = 418} : script.takeFirst(),
                   body["stream"].toBool());
    }

    void answer(QTcpSocket *socket, const ModelStep &step, bool isStreamed)
    {
        if (step.hangs)
            return;
        const QJsonArray calls = callsOf(step);
        const QString finish = calls.isEmpty() ? step.finish : QString("tool_calls");
        if (step.status != 200) {
            sendJson(socket, step.status, errorOf("Scripted"), step.header);
        } else if (isStreamed) {
            sendHead(socket, 200, "text/event-stream; charset=utf-8", {});
            sendInPieces(socket, step.raw.isEmpty() ? streamOf(step, calls, finish) : step.raw);
        } else {
            const QJsonObject message{{"role", "assistant"}, {"content", step.text}, {"tool_calls", calls}};
            sendJson(socket, 200,
                     {{"choices", QJsonArray{QJsonObject{{"message", message}, {"finish_reason", finish}}}}});
        }
    }

    QJsonArray callsOf(const ModelStep &step)
    {
        QJsonArray calls;
        for (const ModelCall &call : step.calls) {
            const QString arguments = QString::fromUtf8(bytesOf(call.arguments));
            calls.append(
                QJsonObject{{"index", calls.size()},
                            {"id", QString("call_%1").arg(++m_callsMade)},
                            {"type", "function"},
                            {"function", QJsonObject{{"name", call.name}, {"arguments", arguments}}}});
        }
        return calls;
    }

    static QByteArray streamOf(const ModelStep &step, const QJsonArray &calls, const QString &finish)
    {
        const auto event = [](const QJsonObject &delta, const QJsonValue &reason = {}) -> QByteArray {
            const QJsonObject choice{{"index", 0}, {"delta", delta}, {"finish_reason", reason}};
            return "data: " + bytesOf({{"choices", QJsonArray{choice}}}) + "\r\n\r\n";
        };
        QByteArray stream = ": waiting\n\n" + event({{"role", "assistant"}, {"content", ""}});
        for (const QString &word : step.text.split(QRegularExpression("(?= )")))
            stream += event({{"content", word}});
        for (const QJsonValue call : calls)
            stream += event({{"tool_calls", QJsonArray{call}}});
        return step.isCut ? stream : stream + event({}, finish) + "data: [DONE]\n\n";
    }

    QString m_key;
    QTcpServer m_server;
    int m_callsMade = 0;
};

} // namespace cr::test
