#include "app/cli/Agent.h"

#include "app/StandaloneAgent.h"
#include "app/cli/AgentTerminal.h"
#include "base/Logging.h"
#include "frontends/control/AgentConsole.h"
#include "platform/LocalSocketName.h"
#include "platform/ShutdownSignal.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonDocument>
#include <QLocalSocket>

namespace cr::cli {
namespace {

struct AgentRequest {
    QJsonObject first;
    AgentTerminal::Options options;
};

Result<AgentRequest> parseAgentRequest(const QString &name, QStringList words)
{
    const auto usage = [&name](const QString &rest) {
        return Error{"usage", "Usage: cursor-remote-cli " + name + rest};
    };
    if (name == "task") {
        const QString prompt = words.join(u' ');
        return prompt.trimmed().isEmpty() ? usage(" PROMPT")
                                          : Result<AgentRequest>({{{"verb", "open"}}, {.task = prompt}});
    }
    if (name == "chat")
        return words.size() > 1 ? usage(" [RUN]")
                                : Result<AgentRequest>({{{"verb", "open"}, {"runId", words.value(0)}}});
    if (name == "trust")
        return words.isEmpty() || words == QStringList{"--revoke"}
                   ? Result<AgentRequest>({{{"verb", "trust"}, {"isTrusted", words.isEmpty()}}})
                   : usage(" [--revoke]");
    const AgentTerminal::Options options{.asJson = words.removeAll("--json") > 0};
    if (name == "runs")
        return words.isEmpty() ? Result<AgentRequest>({{{"verb", "runs"}}, options}) : usage(" [--json]");
    if (words.size() > 1 && words.first() == "--search")
        return AgentRequest{{{"verb", "search"}, {"query", words.mid(1).join(u' ')}}, options};
    if (!options.asJson && (words.isEmpty() || words == QStringList{"--watch"}))
        return AgentRequest{{{"verb", "index"}, {"watches", !words.isEmpty()}},
                            {.endsByInterrupt = !words.isEmpty()}};
    return usage(" [--watch | --search QUERY [--json]]");
}

QJsonObject overridesFrom(const QProcessEnvironment &environment)
{
    QJsonObject overrides;
    for (const SettingRule &rule : modelRules() + agentRules()) {
        if (const QString value = environment.value(rule.name).trimmed(); !value.isEmpty())
            overrides.insert(rule.name, value);
    }
    return overrides;
}

Result<> handOver(QLocalSocket &instance, const AgentRequest &agentRequest)
{
    AgentTerminal terminal(agentRequest.options, [&instance](QJsonObject message) {
        message.insert("command", "agent");
        instance.write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n');
    });
    QObject::connect(&instance, &QLocalSocket::readyRead, &terminal, [&] {
        while (instance.canReadLine())
            terminal.hear(QJsonDocument::fromJson(instance.readLine()).object());
    });
    QObject::connect(&instance, &QLocalSocket::disconnected, &terminal, [&terminal] {
        terminal.end(
            Error{"no_answer", "CursorRemote has ended. To see what was kept, run: cursor-remote-cli runs"});
    });
    return terminal.run(agentRequest.first);
}

Result<> workAlone(const AgentRequest &agentRequest)
{
    setLogLevel(QtWarningMsg);
    const auto lone = StandaloneAgent::start();
    if (!lone)
        return lone.error();
    control::AgentConsole *console = nullptr;
    // Queued, as through a socket: the hub must not be called back from inside its own signals.
    AgentTerminal terminal(agentRequest.options, [&console](const QJsonObject &message) {
        QTimer::singleShot(0, console, [console, message] { console->take(message); });
    });
    control::AgentConsole own((*lone)->hub(), (*lone)->agent(),
                              std::bind_front(&AgentTerminal::hear, &terminal), nullptr);
    console = &own;
    return terminal.run(agentRequest.first);
}

} // namespace

std::optional<Result<>> runAgentCommand(const QStringList &arguments)
{
    if (!QStringList{"index", "task", "chat", "runs", "trust"}.contains(arguments.value(0)))
        return std::nullopt;
    auto agentRequest = parseAgentRequest(arguments.first(), arguments.mid(1));
    if (!agentRequest)
        return agentRequest.error();
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QString folder = QDir::currentPath();
    // As Cursor writes a drive, since a project is known by its folder.
    folder.front() = folder.front().toLower();
    agentRequest->first.insert("folder", folder);
    agentRequest->first.insert("overrides", overridesFrom(environment));
    quitOnShutdownSignal();

    QLocalSocket instance;
    instance.connectToServer(localSocketName(dataDirFrom(environment)));
    return instance.waitForConnected() ? handOver(instance, *agentRequest) : workAlone(*agentRequest);
}

} // namespace cr::cli
