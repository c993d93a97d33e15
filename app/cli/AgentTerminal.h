#pragma once

#include "base/Result.h"

#include <QDeadlineTimer>
#include <QJsonObject>
#include <QObject>

#include <functional>

namespace cr::cli {

/// The terminal's side of control::AgentConsole: prints what happens, asks y/N, and reads a chat's prompts.
class AgentTerminal : public QObject
{
public:
    struct Options {
        QString task; ///< The one prompt. Without it, an open chat reads them from the input.
        bool asJson = false;
        bool endsByInterrupt = false;
    };
    using Send = std::function<void(QJsonObject)>;

    AgentTerminal(Options options, Send send) : m_options(std::move(options)), m_send(std::move(send)) {}

    /// Sends `first`, and runs the event loop until the command has ended.
    Result<> run(const QJsonObject &first);
    void hear(const QJsonObject &message);
    void end(const Result<> &result);

private:
    void begin(const QString &lastLine);
    void showRequest(const QJsonObject &request);
    void answer(const QString &type);
    void finishTask(const QJsonObject &result);
    void finishCommand(const QJsonObject &result);
    void readInput();
    void takeLine(const std::optional<QString> &line);
    void goOnChatting();
    void say(const QString &text);
    void showProgress(const QString &words);

    Options m_options;
    Send m_send;
    std::optional<Result<>> m_result;
    QJsonObject m_request;
    /// Keys that were meant for a request which was answered elsewhere must not answer the next.
    QDeadlineTimer m_isDeafUntil{0};
    QStringList m_prompts;
    bool m_isBusy = false;
    bool m_hasInputEnded = false;
    bool m_isMidLine = false;
    bool m_showsProgress = false;
};

} // namespace cr::cli
