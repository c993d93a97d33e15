#include "app/cli/Hooks.h"

#include "app/cli/PromptHints.h"
#include "base/Clock.h"
#include "base/Random.h"
#include "base/TextFile.h"
#include "platform/Console.h"
#include "services/guard/HookJudgement.h"
#include "services/guard/integration/UserHooks.h"
#include "settings/SettingsStore.h"
#include "sources/cursor/hooks/HookClient.h"

#include <QFile>
#include <QJsonDocument>
#include <QThread>

using namespace std::chrono_literals;

namespace cr::cli {
namespace {

using Kind = HookEvent::Kind;

/// Cursor can lose the output of a hook that ends at once, and then goes on as if there were none.
constexpr unsigned long lingerMs = 250;

QString optionValue(const QStringList &words, const QString &name)
{
    const qsizetype at = words.indexOf(name);
    return at < 0 ? QString() : words.value(at + 1);
}

QJsonObject readPayload()
{
    QFile input;
    const QByteArray bytes = input.open(stdin, QIODevice::ReadOnly) ? input.readAll() : QByteArray();
    return QJsonDocument::fromJson(decodeText(bytes).toUtf8()).object();
}

/// Windows PowerShell may garble anything else on its way back.
QString inAscii(const QJsonObject &json)
{
    QString text;
    for (const QChar unit : QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact))) {
        if (unit.unicode() < 0x7F)
            text += unit;
        else
            text += "\\u" + QString::number(unit.unicode(), 16).rightJustified(4, u'0');
    }
    return text;
}

/// Cursor runs the command of a hook that times out, so the hook must answer before. The user may have
/// changed the time-out, and the clock started before our program did.
std::chrono::milliseconds maxWaitOf(const HookCall &call)
{
    if (!call.isUserHook || (call.event.kind != Kind::BeforeShell && call.event.kind != Kind::Stop))
        return 0ms;
    // Cursor runs a user's hook in the folder of its hooks.json.
    const QString file = call.wslDistribution.isEmpty() ? user_hooks::path() : QString("hooks.json");
    const std::chrono::milliseconds timeout = user_hooks::timeoutOf(file, call.event.name).value_or(0s);
    return timeout - std::min<std::chrono::milliseconds>(timeout / 2, 30s);
}

/// Settings that cannot be read may say so too.
bool asksAboutAll(const QString &dataDir)
{
    if (QFile::exists(cursor::hook_protocol::asksAllPath(dataDir)))
        return true;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("DATA_DIR", dataDir);
    const auto settings = SettingsStore::load(environment);
    return !settings || (*settings)->current().hookAsks == Settings::HookAsks::All;
}

QJsonObject replyTo(const HookCall &call, cursor::HookClient &client, const QString &dataDir)
{
    // The user's hook gets this call too. An `ask` from here would outrank the Run that it brings.
    if (!call.isUserHook && user_hooks::isInstalled(dataDir, call.event.name))
        return hook_reply::byRisk(call.event, call.risk.level == Risk::Level::Block ? call.risk : Risk());
    if (const std::optional<QJsonObject> reply = client.askApp())
        return *reply;
    const bool mustAsk = call.event.kind == Kind::BeforeShell && call.risk.level < Risk::Level::Ask &&
                         (client.wasHeld() || asksAboutAll(dataDir));
    return mustAsk ? hook_reply::ask(call.risk.reason) : hook_reply::byRisk(call.event, call.risk);
}

/// Only a project that asks for hints has a hook for prompts.
QJsonObject withHints(QJsonObject reply, const HookCall &call)
{
    const QString hints =
        call.event.kind == Kind::Prompt && !call.isUserHook ? hintsFor(call.event) : QString();
    if (!hints.isEmpty())
        reply.insert("additional_context", hints);
    return reply;
}

} // namespace

void runHook(const QStringList &words)
{
    HookCall call{.id = randomToken(12),
                  .startedAt = systemTime(),
                  .isUserHook = words.contains("--user"),
                  .wslDistribution = optionValue(words, "--wsl")};
    const QString dataDir = words.contains("--data-dir")
                                ? defaultSettings(optionValue(words, "--data-dir")).dataDir
                                : dataDirFrom(QProcessEnvironment::systemEnvironment());
    const QJsonObject payload = readPayload();
    call.event = HookEvent::fromPayload(payload);
    call.risk = judgeHookEvent(call.event, PolicyFiles(dataDir), call.wslDistribution);

    cursor::HookClient client(dataDir, call, payload, maxWaitOf(call));
    const QJsonObject reply = withHints(replyTo(call, client, dataDir), call);
    console::printLine(inAscii(reply));
    client.reportPrinted(reply);
    if (reply != hook_reply::neutral(call.event))
        QThread::msleep(lingerMs);
    client.exitProcess();
}

} // namespace cr::cli
