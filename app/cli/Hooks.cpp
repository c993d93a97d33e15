#include "app/cli/Hooks.h"

#include "app/cli/PromptHints.h"
#include "base/SettingsStore.h"
#include "base/os/Console.h"
#include "frontends/control/ControlClient.h"
#include "services/guard/HookCall.h"

#include <QFile>
#include <QThread>

namespace cr::cli {
namespace {

/// Cursor can lose the output of a hook that ends at once, and would then run the command.
constexpr unsigned long lingerAfterDenialMs = 100;

} // namespace

void runHook(const QStringList &words)
{
    const qsizetype option = words.indexOf("--data-dir");
    const QString dataDir = option >= 0 ? defaultSettings(words.value(option + 1)).dataDir
                                        : dataDirFrom(QProcessEnvironment::systemEnvironment());
    QFile input;
    const HookAnswer answer =
        answerHook(input.open(stdin, QIODevice::ReadOnly) ? input.readAll() : QByteArray(),
                   PolicyFiles(dataDir), hintsFor);
    console::printLine(QString::fromLatin1(answer.reply));
    if (!answer.report)
        return;
    QJsonObject request = answer.report->toJson();
    request.insert("command", "hook");
    control::tellInstance(dataDir, request);
    if (answer.report->isDenied)
        QThread::msleep(lingerAfterDenialMs);
}

} // namespace cr::cli
