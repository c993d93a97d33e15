#include "app/cli/AgentTerminal.h"

#include "app/cli/Output.h"
#include "libs/text/Invisibles.h"
#include "platform/Console.h"
#include "ports/BuiltInAgent.h"

#include <QCoreApplication>
#include <QMutex>
#include <QPointer>

#include <thread>

namespace cr::cli {
namespace {

constexpr std::chrono::seconds deafAfterOthersAnswer{2};
constexpr char clearLine[] = "\r\x1B[K";

QString bullets(const QString &mark, const QJsonValue &texts)
{
    QString lines;
    for (const QJsonValue text : texts.toArray())
        lines += "\n  " + mark + text.toString();
    return lines;
}

/// Empty for an event that is not shown as a line.
QString lineFor(const QString &type, const QJsonObject &payload)
{
    const auto text = [&payload](const QString &field) { return payload[field].toString(); };
    if (type == "line" || type == run_event::notice || type == run_event::approvalResolved)
        return text("text");
    if (type == run_event::roundStarted)
        return QString("\nRound %1\n").arg(payload["round"].toInt()) + text("plan") +
               bullets("check: ", payload["checks"]);
    if (type == run_event::callStarted)
        return "* " + console::plain(text("action") + u' ' + text("subject"));
    if (type == run_event::callFailed)
        return "  " + payload["message"]["content"].toString().replace(u'\n', "\n  ");
    if (type == run_event::verifierResult)
        return "Verdict: " + text("status") + ". " + text("summary") +
               bullets("not met: ", payload["missingChecks"]) + bullets("met: ", payload["evidence"]);
    return {};
}

/// The reader cannot be ended while it waits for a line, so it must learn that nobody listens any more.
struct Listener {
    QMutex mutex;
    QObject *object = nullptr;
};

} // namespace

Result<> AgentTerminal::run(const QJsonObject &first)
{
    m_send(first);
    QCoreApplication::exec();
    say({});
    return m_result.value_or(m_options.endsByInterrupt ? Result<>() : Error{"interrupted", "Interrupted."});
}

void AgentTerminal::hear(const QJsonObject &message)
{
    const QString type = message["type"].toString();
    const QJsonObject payload = message["payload"].toObject();
    const QString text = payload["text"].toString();
    if (type == "failed" || message.contains("error")) {
        end(Error{{}, withInvisiblesShown((type.isEmpty() ? message : payload)["error"].toString())});
    } else if (type == "done") {
        finishCommand(payload);
    } else if (type == "opened") {
        begin(text);
    } else if (type == "request") {
        showRequest(payload);
    } else if (type == "progress" || type == run_event::phaseStarted) {
        showProgress(text);
    } else if (type == run_event::textDelta) {
        showProgress({});
        console::print(withInvisiblesShown(text));
        m_isMidLine = true;
    } else if (type == run_event::finalResult) {
        finishTask(payload);
    } else {
        say(type == run_event::textRestart && m_isMidLine ? QString("[The answer was cut off. Asking again.]")
                                                          : lineFor(type, payload));
    }
}

void AgentTerminal::end(const Result<> &result)
{
    if (!m_result)
        m_result = result;
    QCoreApplication::quit();
}

void AgentTerminal::begin(const QString &lastLine)
{
    if (!m_options.task.isEmpty()) {
        m_prompts = QStringList{m_options.task};
    } else if (console::canAsk()) {
        say(lastLine);
        say("Each line is a task. End with /exit.");
    }
    if (m_options.task.isEmpty() || console::canAsk())
        readInput();
    goOnChatting();
}

void AgentTerminal::showRequest(const QJsonObject &request)
{
    if (!std::exchange(m_request, request).isEmpty())
        m_isDeafUntil = QDeadlineTimer(deafAfterOthersAnswer);
    if (request.isEmpty())
        return;
    const QString command = request["command"].toString();
    say(command.isEmpty() ? request["description"].toString() + u'\n' + request["diff"].toString()
                          : "$ " + command);
    say(request["risk"]["reason"].toString());
    if (!console::canAsk() || m_hasInputEnded) {
        say("There is no terminal to ask on. AGENCY_AUTO_APPROVE=true approves edits and commands.");
        answer("reject");
        return;
    }
    console::discardTyped();
    console::print(command.isEmpty() ? QString("Allow this? [y/N] ") : QString("Run this? [y/N] "));
    m_isMidLine = true;
}

void AgentTerminal::answer(const QString &type)
{
    for (const QJsonValue action : std::exchange(m_request, {}).value("actions").toArray()) {
        if (action["type"] == type)
            m_send({{"verb", "answer"}, {"handle", action["selectorPath"]}});
    }
}

void AgentTerminal::finishTask(const QJsonObject &result)
{
    const QString status = result["status"].toString();
    say(result["diff"].toString().trimmed());
    say(status + ". " + result["summary"].toString() + " Kept as run " + result["runId"].toString() + u'.');
    if (!result["isOurs"].toBool())
        return;
    m_isBusy = false;
    if (m_options.task.isEmpty())
        goOnChatting();
    else
        end(status == "PASS" ? Result<>() : Error{"not_passed", "The task did not pass."});
}

void AgentTerminal::finishCommand(const QJsonObject &result)
{
    if (m_options.asJson)
        console::printLine(formatJson(result["items"]));
    else
        say(result.contains("items") ? formatHitsOrRuns(result["items"]) : result["text"].toString());
    end({});
}

void AgentTerminal::readInput()
{
    const auto listener = std::make_shared<Listener>();
    listener->object = this;
    connect(this, &QObject::destroyed, [listener] {
        const QMutexLocker lock(&listener->mutex);
        listener->object = nullptr;
    });
    std::thread([listener, self = QPointer(this)] {
        for (bool goesOn = true; goesOn;) {
            const std::optional<QString> line = console::readLine();
            const QMutexLocker lock(&listener->mutex);
            goesOn = line && listener->object;
            if (listener->object)
                QMetaObject::invokeMethod(
                    listener->object, [self, line] { self->takeLine(line); }, Qt::QueuedConnection);
        }
    }).detach();
}

void AgentTerminal::takeLine(const std::optional<QString> &line)
{
    const QString words = line.value_or(QString()).trimmed();
    m_hasInputEnded = !line;
    m_isMidLine = m_isMidLine && !console::canAsk();
    if (!m_request.isEmpty() && line && !m_isDeafUntil.hasExpired()) {
        console::print("The last request was answered elsewhere, and this is another. [y/N] ");
    } else if (!m_request.isEmpty()) {
        answer(QStringList{"y", "yes"}.contains(words, Qt::CaseInsensitive) ? QString("approve")
                                                                            : QString("reject"));
    } else if (m_isBusy && console::canAsk()) {
        say(words.isEmpty() ? QString() : QString("[The agent is at work, so that line was not taken.]"));
    } else {
        if (!words.isEmpty())
            m_prompts.append(words);
        goOnChatting();
    }
}

void AgentTerminal::goOnChatting()
{
    if (m_isBusy)
        return;
    if (m_prompts.value(0) == "/exit" || (m_prompts.isEmpty() && m_hasInputEnded)) {
        end({});
    } else if (!m_prompts.isEmpty()) {
        m_isBusy = true;
        m_send({{"verb", "prompt"}, {"text", m_prompts.takeFirst()}});
    } else if (console::canAsk()) {
        console::print("> ");
        m_isMidLine = true;
    }
}

/// Starts on a line of its own. Agents' text cannot move the cursor or hide any of itself.
void AgentTerminal::say(const QString &text)
{
    showProgress({});
    if (std::exchange(m_isMidLine, false))
        console::printLine({});
    if (!text.isEmpty())
        console::printLine(withInvisiblesShown(text));
}

/// One line that is rewritten, and only on a terminal.
void AgentTerminal::showProgress(const QString &words)
{
    if (!console::isTerminal() || m_isMidLine || (words.isEmpty() && !m_showsProgress))
        return;
    console::print(clearLine + console::plain(words));
    m_showsProgress = !words.isEmpty();
}

} // namespace cr::cli
