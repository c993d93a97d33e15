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

struct Wish {
    QJsonObject first;
    AgentTerminal::Options options;
};

Result<Wish> wishIn(const QString &name, QStringList words)
{
    const auto usage = [&name](const QString &rest) {
        return Error{"usage", "Usage: cursor-remote-cli " + name + rest};
    };
    if (name == "task") {
        const QString prompt = words.join(u' ');
        return prompt.trimmed().isEmpty() ? usage(" PROMPT")
                                          : Result<Wish>({{{"verb", "open"}}, {.task = prompt}});
    }
    if (name == "chat")
        return words.size() > 1 ? usage(" [RUN]")
                                : Result<Wish>({{{"verb", "open"}, {"runId", words.value(0)}}});
    if (name == "trust")
        return words.isEmpty() || words == QStringList{"--revoke"}
                   ? Result<Wish>({{{"verb", "trust"}, {"isTrusted", words.isEmpty()}}})
                   : usage(" [--revoke]");
    const AgentTerminal::Options options{.asJson = words.removeAll("--json") > 0};
    if (name == "runs")
        return words.isEmpty() ? Result<Wish>({{{"verb", "runs"}}, options}) : usage(" [--json]");
    if (words.size() > 1 && words.first() == "--search")
        return Wish{{{"verb", "search"}, {"query", words.mid(1).join(u' ')}}, options};
    if (!options.asJson && (words.isEmpty() || words == QStringList{"--watch"}))
        return Wish{{{"verb", "index"}, {"watches", !words.isEmpty()}},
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

Result<> handOver(QLocalSocket &instance, const Wish &wish)
{
    AgentTerminal terminal(wish.options, [&instance](QJsonObject message) {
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
    return terminal.run(wish.first);
}

Result<> workAlone(const Wish &wish)
{
    setLogLevel(QtWarningMsg);
    const auto lone = LoneAgent::start();
    if (!lone)
        return lone.error();
    control::AgentConsole *console = nullptr;
    // Queued, as through a socket: the hub must not be called back from inside its own signals.
    AgentTerminal terminal(wish.options, [&console](const QJsonObject &message) {
        QTimer::singleShot(0, console, [console, message] { console->take(message); });
    });
    control::AgentConsole own((*lone)->hub(), (*lone)->agent(),
                              std::bind_front(&AgentTerminal::hear, &terminal), nullptr);
    console = &own;
    return terminal.run(wish.first);
}

} // namespace

std::optional<Result<>> runAgentCommand(const QStringList &arguments)
{
    if (!QStringList{"index", "task", "chat", "runs", "trust"}.contains(arguments.value(0)))
        return std::nullopt;
    auto wish = wishIn(arguments.first(), arguments.mid(1));
    if (!wish)
        return wish.error();
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QString folder = QDir::currentPath();
    // As Cursor writes a drive, since a project is known by its folder.
    folder.front() = folder.front().toLower();
    wish->first.insert("folder", folder);
    wish->first.insert("overrides", overridesFrom(environment));
    quitOnShutdownSignal();

    QLocalSocket instance;
    instance.connectToServer(localSocketName(dataDirFrom(environment)));
    return instance.waitForConnected() ? handOver(instance, *wish) : workAlone(*wish);
}

} // namespace cr::cli
