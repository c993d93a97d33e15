#include "Version.h"
#include "app/cli/Commands.h"
#include "app/cli/Discover.h"
#include "app/cli/Hooks.h"
#include "base/Settings.h"
#include "base/os/Console.h"

#include <QCoreApplication>

namespace {

using namespace cr;

constexpr char usageError[] = "usage";

constexpr char help[] = R"(Usage: cursor-remote-cli COMMAND

Read and drive Cursor's agent chats from a phone.

Commands:
  serve               Run the relay, and show a QR code for pairing
  pair [--json]       Show a fresh pairing code
  devices [--json]    List the paired devices
  devices revoke ID   Cut a device off at once
  alerts [--json]     Show how alerts reach a phone, and the ntfy topic
  alerts test         Send a test alert every way that is set up
  alerts new-topic    Replace the ntfy topic
  telegram-token [--json]
                      Show a fresh token for the bot's /register
  telegram-users [--json]
                      List who may use the bot
  telegram-users remove ID
                      Cut a Telegram user off at once
  status [--json]     Show what is running
  doctor [--json]     Check the set-up, and show how to fix it
  integrate DIR [--dry-run] [--guard-edits] [--prompt-hints] [--remove]
                      Put our hooks, rules, skills and MCP server into a
                      project, or take them out
  integrate --remove --all
                      Take them out of every project
  hook                What those hooks run
  discover            Show what Cursor's chats are made of, and suggest selectors
  discover --capture FILE
                      Save their structure, without your text, for a bug report

Options:
  -h, --help          Show this help
  -v, --version       Show the version

Start Cursor with --remote-debugging-port=9222 first.
Settings come from the environment, from .env in the working folder (serve
only), and from settings.env in DATA_DIR, in that order:)";

QString usage()
{
    constexpr qsizetype width = 79;
    QStringList lines{help, "  DATA_DIR"};
    for (const SettingRule &rule : settingRules()) {
        if (lines.last().size() + rule.name.size() >= width)
            lines.append(" ");
        lines.last() += u' ' + rule.name;
    }
    return lines.join(u'\n');
}

Result<> run(const QStringList &arguments)
{
    if (arguments.value(0) == "hook") {
        cli::runHook(arguments.mid(1));
        return {};
    }
    if (arguments.contains("--help") || arguments.contains("-h") || arguments == QStringList{"help"}) {
        console::printLine(usage());
        return {};
    }
    if (arguments.contains("--version") || arguments.contains("-v")) {
        console::printLine("cursor-remote-cli " + QCoreApplication::applicationVersion());
        return {};
    }

    QStringList words = arguments;
    const bool asJson = words.removeAll("--json") > 0;
    if (arguments == QStringList{"serve"})
        return cli::serve();
    if (words == QStringList{"pair"})
        return cli::pair(asJson);
    if (words == QStringList{"status"})
        return cli::status(asJson);
    if (words == QStringList{"doctor"})
        return cli::doctor(asJson);
    if (words == QStringList{"devices"})
        return cli::listDevices(asJson);
    if (arguments.mid(0, 2) == QStringList{"devices", "revoke"}) {
        if (arguments.size() == 3)
            return cli::revokeDevice(arguments[2]);
        return Error{usageError, "devices revoke takes one ID; cursor-remote-cli devices lists them."};
    }
    if (arguments.value(0) == "integrate")
        return cli::integrate(arguments.mid(1));
    if (words == QStringList{"alerts"})
        return cli::showAlerts(asJson);
    if (arguments == QStringList{"alerts", "test"})
        return cli::testAlerts();
    if (arguments == QStringList{"alerts", "new-topic"})
        return cli::renewNtfyTopic();
    if (words == QStringList{"telegram-token"})
        return cli::telegramToken(asJson);
    if (words == QStringList{"telegram-users"})
        return cli::listTelegramUsers(asJson);
    if (arguments.mid(0, 2) == QStringList{"telegram-users", "remove"}) {
        if (arguments.size() == 3)
            return cli::removeTelegramUser(arguments[2]);
        return Error{usageError,
                     "telegram-users remove takes one ID; cursor-remote-cli telegram-users lists them."};
    }
    if (arguments == QStringList{"discover"})
        return cli::discover();
    if (arguments.mid(0, 2) == QStringList{"discover", "--capture"}) {
        if (arguments.size() == 3)
            return cli::capture(arguments[2]);
        return Error{usageError, "discover --capture takes one FILE, such as capture.json."};
    }
    if (arguments.isEmpty())
        return Error{usageError, usage()};
    return Error{usageError, QString("\"%1\" is not a command; cursor-remote-cli --help lists them.")
                                 .arg(console::plain(arguments.join(u' ')))};
}

} // namespace

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(cr::version);
    console::prepare();

    const Result<> result = run(QCoreApplication::arguments().mid(1));
    if (result)
        return 0;
    console::printErrorLine(result.error().message);
    return result.error().code == usageError ? 2 : 1;
}
