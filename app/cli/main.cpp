#include "Version.h"
#include "app/cli/Agent.h"
#include "app/cli/Commands.h"
#include "app/cli/Discover.h"
#include "app/cli/Hooks.h"
#include "app/cli/Integrate.h"
#include "platform/Console.h"
#include "settings/Settings.h"

#include <QCoreApplication>
#include <QMap>

namespace {

using namespace cr;

constexpr char usageError[] = "usage";

constexpr char help[] = R"(Usage: cursor-remote-cli COMMAND

Read and drive Cursor's agent chats from a phone.

Commands:
  serve               Run the relay, and show a QR code for pairing
  pair [--json]       Show a fresh pairing code
  devices [--json]    List the paired devices
  devices rename ID NAME
                      Give a device another name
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
  integrate --user [--wsl DISTRIBUTION] [--dry-run] [--remove]
                      Connect to Cursor: put our hooks into your own hooks.json,
                      here or inside WSL, or take them out
  integrate DIR [--dry-run] [--guard-edits] [--prompt-hints] [--remove]
                      Put our hooks, rules, skills and MCP server into a
                      project, or take them out
  integrate --remove --all
                      Take them out everywhere
  hook                What those hooks run
  task PROMPT         Have the built-in agent do a task in this folder
  chat [RUN]          Give it one task after another, or go on with a run
  runs [--json]       List this folder's runs
  index [--watch]     Bring this folder's search index up to date
  index --search QUERY [--json]
                      Search it
  trust [--revoke]    Let this folder's .env.local choose the model
  discover            Show what Cursor's chats are made of, and suggest selectors
  discover --capture FILE
                      Save their structure, without your text, for a bug report

Options:
  -h, --help          Show this help
  -v, --version       Show the version

Run integrate --user once, to connect to Cursor. SSH windows are not covered.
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

/// Nothing if the arguments name no command.
std::optional<Result<>> runCommand(const QStringList &arguments)
{
    const QMap<QStringList, Result<> (*)()> plain{{{"serve"}, cli::serve},
                                                  {{"alerts", "test"}, cli::testAlerts},
                                                  {{"alerts", "new-topic"}, cli::renewNtfyTopic},
                                                  {{"discover"}, cli::discover}};
    const QMap<QStringList, Result<> (*)(bool)> withJson{{{"pair"}, cli::pair},
                                                         {{"status"}, cli::status},
                                                         {{"doctor"}, cli::doctor},
                                                         {{"devices"}, cli::listDevices},
                                                         {{"alerts"}, cli::showAlerts},
                                                         {{"telegram-token"}, cli::telegramToken},
                                                         {{"telegram-users"}, cli::listTelegramUsers}};
    const QMap<QStringList, std::pair<Result<> (*)(const QString &), QString>> withOperand{
        {{"devices", "revoke"},
         {cli::revokeDevice, "devices revoke takes one ID; cursor-remote-cli devices lists them."}},
        {{"telegram-users", "remove"},
         {cli::removeTelegramUser,
          "telegram-users remove takes one ID; cursor-remote-cli telegram-users lists them."}},
        {{"discover", "--capture"},
         {cli::capture, "discover --capture takes one FILE, such as capture.json."}}};

    QStringList words = arguments;
    const bool asJson = words.removeAll("--json") > 0;
    if (const auto command = plain.value(arguments))
        return command();
    if (const auto command = withJson.value(words))
        return command(asJson);
    if (const auto [command, hint] = withOperand.value(arguments.mid(0, 2)); command)
        return arguments.size() == 3 ? command(arguments[2]) : Error{usageError, hint};
    if (arguments.mid(0, 2) == QStringList{"devices", "rename"})
        return arguments.size() > 3
                   ? cli::renameDevice(arguments[2], arguments.mid(3).join(u' '))
                   : Error{usageError,
                           "devices rename takes an ID and a NAME; cursor-remote-cli devices lists them."};
    if (arguments.value(0) == "integrate")
        return cli::integrate(arguments.mid(1));
    return cli::runAgentCommand(arguments);
}

Result<> run(const QStringList &arguments)
{
    if (arguments.value(0) == "hook") {
        cli::runHook(arguments.mid(1));
        return {};
    }
    // A prompt's own words are not options.
    const QStringList options = arguments.value(0) == "task" ? arguments.mid(0, 2) : arguments;
    if (options.contains("--help") || options.contains("-h") || arguments == QStringList{"help"}) {
        console::printLine(usage());
        return {};
    }
    if (options.contains("--version") || options.contains("-v")) {
        console::printLine("cursor-remote-cli " + QCoreApplication::applicationVersion());
        return {};
    }
    if (const auto result = runCommand(arguments))
        return *result;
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
