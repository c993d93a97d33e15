#include "services/access/network/TailscaleProgram.h"

#include "settings/Settings.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QStandardPaths>

namespace cr::tailscale {
namespace {

constexpr int answersWithinMs = 8'000;
constexpr qsizetype maxComplaintLength = 400;

QString findProgram(const QString &given)
{
    if (!given.isEmpty())
        return QFileInfo(given).isExecutable() ? given : QString();
    QStringList folders = qEnvironmentVariable("PATH").split(QDir::listSeparator());
    folders.append(qEnvironmentVariable("ProgramFiles") + "/Tailscale");
    // A relative entry could lead into a project.
    folders.removeIf([](const QString &folder) { return !QDir::isAbsolutePath(folder); });
    return QStandardPaths::findExecutable("tailscale", folders);
}

Result<QByteArray> run(const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.setProcessEnvironment(environmentWithoutSecrets());
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(program, arguments);
    const bool hasEnded = process.waitForFinished(answersWithinMs);
    if (!hasEnded) {
        process.kill();
        process.waitForFinished();
    }
    const QByteArray output = process.readAllStandardOutput();
    if (hasEnded && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0)
        return output;
    // One that waits for consent in the browser has printed the address.
    const QString said = QString::fromUtf8(process.readAllStandardError() + ' ' + output).simplified();
    return Error{"tailscale_failed", said.isEmpty() ? process.errorString() : said.left(maxComplaintLength)};
}

Result<QJsonObject> ask(const QString &program, const QStringList &arguments)
{
    const auto output = run(program, arguments);
    if (!output)
        return output.error();
    const QJsonDocument json = QJsonDocument::fromJson(*output);
    // Taken for "nothing is served", an answer that we cannot read could make us overwrite something.
    if (!json.isObject() && output->trimmed() != "null")
        return Error{"tailscale_failed", QString::fromUtf8(output->left(maxComplaintLength)).simplified()};
    return json.object();
}

Result<> serve(const QString &program, int port, const QString &target)
{
    const auto done =
        run(program, {"serve", "--bg", "--https=" + QString::number(port), "--set-path=/", target});
    return done ? Result<>() : done.error();
}

Result<> adjustServing(const QString &program, const DesiredState &desired, State &state)
{
    if (!desired.lastUrl.isEmpty() && desired.lastUrl.host() != state.host)
        return Error{
            "tailscale_renamed",
            QString("This computer is now %1, and was %2 when you agreed. To serve it under the new name, "
                    "switch serving off and on again.")
                .arg(state.host, desired.lastUrl.host())};
    const auto json = ask(program, {"serve", "status", "--json"});
    if (!json)
        return json.error();
    const ServeConfig config(*json, state.host);
    if (config.has(state.ours) && (desired.target.isEmpty() || config.isShared(state.ours.port))) {
        if (auto removed = serve(program, state.ours.port, "off"); !removed)
            return removed;
        state.ours = {};
    }
    if (!config.has(state.ours))
        state.ours = {};
    if (desired.target.isEmpty())
        return {};

    int port = config.portLeadingTo(desired.target);
    if (port == 0) {
        port = state.ours.port != 0 ? state.ours.port : config.freePort(desired.lastUrl.port(0));
        if (auto served = serve(program, port, desired.target); !served)
            return served;
        state.ours = {port, desired.target};
    }
    state.port = port;
    state.isPublic = config.isPublic(port);
    return {};
}

} // namespace

State bringAbout(const DesiredState &desired)
{
    State state{.ours = desired.ours};
    const QString program = findProgram(desired.programPath);
    if (program.isEmpty())
        return state;

    state.step = State::Step::SignIn;
    const auto status = ask(program, {"status", "--json", "--peers=false"});
    if (!status)
        state.complaint = status.error().message;
    if (!status || (*status)["BackendState"] != "Running")
        return state;

    state.step = State::Step::EnableHttps;
    state.host = (*status)["Self"]["DNSName"].toString();
    if (state.host.endsWith(u'.'))
        state.host.chop(1);
    if (!(*status)["CertDomains"].toArray().contains(state.host))
        return state;

    const Result<> adjusted = adjustServing(program, desired, state);
    state.step = adjusted && state.port != 0 ? State::Step::None : State::Step::Serve;
    state.complaint = adjusted ? QString() : adjusted.error().message;
    return state;
}

} // namespace cr::tailscale
