#include "base/Settings.h"

#include "base/SettingValues.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

#include <algorithm>

namespace cr {
namespace {

struct Wording {
    Q_DECLARE_TR_FUNCTIONS(Settings)
};

bool readHost(const QString &text, Settings &settings)
{
    settings.serverHost = addressIn(text);
    return !settings.serverHost.isNull();
}

bool readProxies(const QString &text, Settings &settings)
{
    settings.trustedProxies.clear();
    for (const QString &word : wordsOf(text)) {
        const QHostAddress address = addressIn(word.section(u'/', 0, 0));
        const auto subnet =
            QHostAddress::parseSubnet(address.toString() + word.mid(word.section(u'/', 0, 0).size()));
        if (address.isNull() || subnet.second < 0)
            return false;
        settings.trustedProxies.append(subnet);
    }
    return true;
}

QString writeProxies(const Settings &settings)
{
    QStringList subnets;
    for (const auto &[address, bits] : settings.trustedProxies)
        subnets.append(address.toString() + u'/' + QString::number(bits));
    return subnets.join(u',');
}

bool readPushServices(const QString &text, Settings &settings)
{
    static const QRegularExpression host(R"(\A(\*\.[a-z0-9-]+\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?\z)");
    settings.pushServices = wordsOf(text.toLower());
    return std::ranges::all_of(settings.pushServices,
                               [](const QString &word) { return word.contains(host); });
}

bool readQuietHours(const QString &text, Settings &settings)
{
    static const QRegularExpression between(QString::fromUtf16(u"\\s*(?:[-\u2013\u2014]|to)\\s*"));
    const QStringList ends = text.toLower().split(between);
    const DailySpan span{timeOfDayIn(ends.value(0)), timeOfDayIn(ends.value(1))};
    settings.quietHours = span;
    return ends.size() == 2 && span.from.isValid() && span.until.isValid() && span.from != span.until;
}

QString writeQuietHours(const Settings &settings)
{
    const auto &span = settings.quietHours;
    return span ? span->from.toString("HH:mm") + u'-' + span->until.toString("HH:mm") : QString();
}

bool readMutedProjects(const QString &text, Settings &settings)
{
    settings.mutedProjects.clear();
    for (const QString &name : text.split(u',')) {
        if (!name.simplified().isEmpty())
            settings.mutedProjects.append(name.simplified());
    }
    return true;
}

bool readGlossary(const QString &text, Settings &settings)
{
    settings.glossary.clear();
    for (const QString &entry : text.split(u';')) {
        const QString spoken = entry.section(u'=', 0, 0).simplified();
        if (entry.trimmed().isEmpty())
            continue;
        if (spoken.isEmpty() || !entry.contains(u'='))
            return false;
        settings.glossary.append({spoken, entry.section(u'=', 1).trimmed()});
    }
    return true;
}

QString writeGlossary(const Settings &settings)
{
    QStringList entries;
    for (const auto &[spoken, written] : settings.glossary)
        entries.append(spoken + " = " + written);
    return entries.join("; ");
}

/// `names` are in the order of the enum's values.
template <typename Enum>
bool readChoice(const QString &text, const QStringList &names, Enum &choice)
{
    const qsizetype position = names.indexOf(text.toLower());
    if (position >= 0)
        choice = static_cast<Enum>(position);
    return position >= 0;
}

QStringList themeNames()
{
    return {"dark", "light", "system"};
}

QStringList telegramContentNames()
{
    return {"everything", "answers", "alerts"};
}

bool readTelegramUsers(const QString &text, Settings &settings)
{
    settings.telegramAllowedUsers.clear();
    for (const QString &word : wordsOf(text))
        settings.telegramAllowedUsers.append(word.toLongLong());
    return !settings.telegramAllowedUsers.isEmpty() && std::ranges::min(settings.telegramAllowedUsers) > 0;
}

QString writeTelegramUsers(const Settings &settings)
{
    QStringList ids;
    for (const qint64 id : settings.telegramAllowedUsers)
        ids.append(QString::number(id));
    return ids.join(u',');
}

const QHash<QString, QtMsgType> &logLevels()
{
    static const QHash<QString, QtMsgType> levels{
        {"debug", QtDebugMsg}, {"info", QtInfoMsg}, {"warn", QtWarningMsg}, {"error", QtCriticalMsg}};
    return levels;
}

bool readLogLevel(const QString &text, Settings &settings)
{
    const QString name = text.toLower().replace("warning", "warn");
    settings.logLevel = logLevels().value(name);
    return logLevels().contains(name);
}

bool readPatrolRoot(const QString &text, Settings &settings)
{
    settings.patrolRoot = QDir::cleanPath(QString(text).replace(u'\\', u'/'));
    const QString first = settings.patrolRoot.section(u'/', 0, 0);
    return !first.isEmpty() && first != u'.' && first != ".." && !first.contains(u':');
}

template <bool Settings::*Field>
SettingRule switchRule(const QString &name)
{
    return {name, Wording::tr("true or false"),
            [](const QString &text, Settings &settings) {
                settings.*Field = QStringList{"true", "yes", "on", "1"}.contains(text, Qt::CaseInsensitive);
                return settings.*Field ||
                       QStringList{"false", "no", "off", "0"}.contains(text, Qt::CaseInsensitive);
            },
            [](const Settings &settings) { return settings.*Field ? QString("true") : QString("false"); }};
}

template <auto Field, int Least, int Most>
SettingRule durationRule(const QString &name, const QString &expected)
{
    return {name, expected,
            [](const QString &text, Settings &settings) {
                return readNumber(text, Least, Most, settings.*Field);
            },
            [](const Settings &settings) { return QString::number((settings.*Field).count()); }};
}

template <QUrl Settings::*Field>
SettingRule originRule(const QString &name, const QString &expected)
{
    return {name, expected,
            [](const QString &text, Settings &settings) { return readOrigin(text, settings.*Field); },
            [](const Settings &settings) { return (settings.*Field).toString(); }, true};
}

template <QString Settings::*Field, bool MustExist>
SettingRule fileRule(const QString &name, const QString &expected)
{
    return {name,
            expected,
            [](const QString &text, Settings &settings) {
                settings.*Field = absolutePath(text);
                return !QFileInfo(settings.*Field).isDir();
            },
            [](const Settings &settings) { return QDir::toNativeSeparators(settings.*Field); },
            true,
            MustExist};
}

template <QString Settings::*Field>
SettingRule textRule(const QString &name)
{
    return {name, Wording::tr("any text"),
            [](const QString &text, Settings &settings) {
                settings.*Field = text;
                return true;
            },
            [](const Settings &settings) { return settings.*Field; }, true};
}

/// Any text is taken, since a refusal would quote it. A check says what is wrong with it.
template <QString Settings::*Field>
SettingRule secretRule(const QString &name)
{
    return {.name = name,
            .read = textRule<Field>(name).read,
            .write = [](const Settings &) { return QString(); },
            .isPrivate = true,
            .isSecret = true};
}

} // namespace

QStringList verbosityNames()
{
    return {"off", "terse", "normal", "verbose"};
}

quint16 Settings::securePort() const
{
    constexpr int distance = 443;
    const int beside = serverPort + distance <= 65535 ? serverPort + distance : serverPort - distance;
    return httpsPort.value_or(static_cast<quint16>(serverPort == 0 ? 0 : beside));
}

const QList<SettingRule> &settingRules()
{
    static const QList<SettingRule> rules{
        originRule<&Settings::cdpUrl>(setting::cdpUrl,
                                      Wording::tr("an address such as http://127.0.0.1:9222")),
        // It may be missing: an update takes Cursor's program away for a while.
        fileRule<&Settings::cursorPath, false>("CURSOR_PATH", Wording::tr("the path of Cursor's program")),
        {setting::serverHost, Wording::tr("an IP address of this computer, or 0.0.0.0 for all of them"),
         readHost, [](const Settings &settings) { return settings.serverHost.toString(); }, true},
        {setting::serverPort, Wording::tr("a whole number from 1 to 65535, or 0 for any free port"),
         [](const QString &text, Settings &settings) {
             return readNumber(text, 0, 65535, settings.serverPort);
         },
         [](const Settings &settings) { return QString::number(settings.serverPort); }},
        {setting::networkAdapter, Wording::tr("the name of a network adapter"),
         [](const QString &text, Settings &settings) {
             settings.networkAdapter = text;
             return true;
         },
         [](const Settings &settings) { return settings.networkAdapter; }, true},
        originRule<&Settings::publicUrl>(
            "PUBLIC_URL", Wording::tr("an address with no path, such as https://relay.example.com")),
        {"TRUSTED_PROXIES", Wording::tr("IP addresses or subnets, such as 127.0.0.1, 172.17.0.0/16"),
         readProxies, writeProxies, true},
        switchRule<&Settings::plainHttp>("PLAIN_HTTP"),
        switchRule<&Settings::tailscaleServe>("TAILSCALE_SERVE"),
        fileRule<&Settings::tailscalePath, false>("TAILSCALE_PATH",
                                                  Wording::tr("the path of the tailscale program")),
        // Their check says if they are missing, as they may be during a renewal.
        fileRule<&Settings::httpsCertificatePath, false>(
            "HTTPS_CERT", Wording::tr("the path of a certificate in PEM form")),
        fileRule<&Settings::httpsKeyPath, false>("HTTPS_KEY",
                                                 Wording::tr("the path of a private key in PEM form")),
        {setting::httpsPort, Wording::tr("a whole number from 1 to 65535, or 0 for any free port"),
         [](const QString &text, Settings &settings) {
             return readNumber(text, 0, 65535, settings.httpsPort.emplace());
         },
         [](const Settings &settings) { return QString::number(settings.securePort()); }},
        switchRule<&Settings::remotePaused>(setting::remotePaused),
        durationRule<&Settings::pollInterval, 10, 60'000>("POLL_INTERVAL_MS",
                                                          Wording::tr("a whole number from 10 to 60000")),
        durationRule<&Settings::debounce, 0, 60'000>("DEBOUNCE_MS",
                                                     Wording::tr("a whole number from 0 to 60000")),
        fileRule<&Settings::selectorsPath, true>("SELECTORS_PATH",
                                                 Wording::tr("the path of an existing JSON file")),
        fileRule<&Settings::cursorDatabasePath, false>("CURSOR_DB_PATH",
                                                       Wording::tr("the path of Cursor's state.vscdb")),
        durationRule<&Settings::autoRevealAfter, 0, 86'400>(
            "AUTO_REVEAL_AFTER_S", Wording::tr("a whole number from 1 to 86400, or 0 for never")),
        {"LOG_LEVEL", Wording::tr("debug, info, warn or error"), readLogLevel,
         [](const Settings &settings) { return logLevels().key(settings.logLevel); }},
        switchRule<&Settings::telegramEnabled>("TELEGRAM_ENABLED"),
        secretRule<&Settings::telegramBotToken>(setting::telegramBotToken),
        {"TELEGRAM_ALLOWED_USERS", Wording::tr("numeric Telegram user ids, separated by commas"),
         readTelegramUsers, writeTelegramUsers, true},
        originRule<&Settings::telegramApiUrl>(
            "TELEGRAM_API_URL", Wording::tr("an address with no path, such as https://api.telegram.org")),
        {"TELEGRAM_CONTENT", Wording::tr("everything, answers or alerts"),
         [](const QString &text, Settings &settings) {
             return readChoice(text, telegramContentNames(), settings.telegramContent);
         },
         [](const Settings &settings) {
             return telegramContentNames().at(static_cast<int>(settings.telegramContent));
         }},
        durationRule<&Settings::remindAfter, 0, 1'440>(setting::remindAfter,
                                                       Wording::tr("minutes from 1 to 1440, or 0 for never")),
        {setting::quietHours, Wording::tr("two different times of day, such as 22:00-07:00"), readQuietHours,
         writeQuietHours},
        {setting::mutedProjects, Wording::tr("names of projects, separated by commas"), readMutedProjects,
         [](const Settings &settings) { return settings.mutedProjects.join(", "); }, true},
        switchRule<&Settings::pushCommands>("PUSH_COMMANDS"),
        {"PUSH_SERVICES", Wording::tr("host names, such as push.example.com, *.example.org:8443"),
         readPushServices, [](const Settings &settings) { return settings.pushServices.join(u','); }, true},
        switchRule<&Settings::ntfyEnabled>(setting::ntfyEnabled),
        originRule<&Settings::ntfyUrl>("NTFY_URL",
                                       Wording::tr("an address with no path, such as https://ntfy.sh")),
        secretRule<&Settings::ntfyToken>("NTFY_TOKEN"),
        switchRule<&Settings::ntfyCommands>("NTFY_COMMANDS"),
        fileRule<&Settings::extraAuthoritiesPath, true>("EXTRA_CA_CERTS",
                                                        Wording::tr("the path of an existing PEM file")),
        switchRule<&Settings::keepAwake>("KEEP_AWAKE"),
        switchRule<&Settings::notifications>("DESKTOP_NOTIFICATIONS"),
        {"DESKTOP_THEME", Wording::tr("dark, light or system"),
         [](const QString &text, Settings &settings) {
             return readChoice(text, themeNames(), settings.theme);
         },
         [](const Settings &settings) { return themeNames().at(static_cast<int>(settings.theme)); }},
        {"DESKTOP_SPEECH", Wording::tr("off, terse, normal or verbose"),
         [](const QString &text, Settings &settings) {
             return readChoice(text, verbosityNames(), settings.speech);
         },
         [](const Settings &settings) { return verbosityNames().at(static_cast<int>(settings.speech)); }},
        switchRule<&Settings::driveEnabled>(setting::driveEnabled),
        {"MCP_PORT", Wording::tr("a whole number from 1 to 65535, or 0 for no MCP server"),
         [](const QString &text, Settings &settings) { return readNumber(text, 0, 65535, settings.mcpPort); },
         [](const Settings &settings) { return QString::number(settings.mcpPort); }},
        {"OPERATOR_LIMIT", Wording::tr("a whole number from 2 to 20"),
         [](const QString &text, Settings &settings) {
             return readNumber(text, 2, 20, settings.operatorLimit);
         },
         [](const Settings &settings) { return QString::number(settings.operatorLimit); }},
        durationRule<&Settings::newsQuiet, 1, 600>("NEWS_QUIET_S",
                                                   Wording::tr("a whole number from 1 to 600")),
        {"DICTATION_GLOSSARY", Wording::tr("pairs such as cube control = kubectl; pie test = pytest"),
         readGlossary, writeGlossary, true},
        textRule<&Settings::cursorPlanningModels>("CURSOR_PLANNING_MODELS"),
        textRule<&Settings::cursorExecutionModels>("CURSOR_EXECUTION_MODELS"),
        // Other programs read this variable too, so a value that we cannot use must not stop our start.
        textRule<&Settings::modelUrl>("OPENAI_BASE_URL"),
        secretRule<&Settings::modelKey>("OPENAI_API_KEY"),
        textRule<&Settings::model>("OPENAI_MODEL"),
        textRule<&Settings::routingModel>("OPENAI_ROUTING_MODEL"),
        durationRule<&Settings::modelTimeout, 1, 600>("MODEL_TIMEOUT_S",
                                                      Wording::tr("a whole number from 1 to 600")),
        switchRule<&Settings::modelSummaries>("MODEL_SUMMARIES"),
        {"PATROL_ROOT", Wording::tr("a folder inside the project, such as docs/agents"), readPatrolRoot,
         [](const Settings &settings) { return settings.patrolRoot; }},
        durationRule<&Settings::patrolStuckAfter, 1, 1'440>("PATROL_STUCK_MIN",
                                                            Wording::tr("minutes from 1 to 1440")),
        {"PATROL_NUDGES_PER_HOUR", Wording::tr("a whole number from 1 to 10000"),
         [](const QString &text, Settings &settings) {
             return readNumber(text, 1, 10'000, settings.patrolNudgesPerHour);
         },
         [](const Settings &settings) { return QString::number(settings.patrolNudgesPerHour); }},
        switchRule<&Settings::patrolOcr>("PATROL_OCR"),
        durationRule<&Settings::patrolOcrIdle, 1, 3'600>("PATROL_OCR_IDLE_S",
                                                         Wording::tr("a whole number from 1 to 3600")),
        fileRule<&Settings::tesseractPath, false>("TESSERACT_PATH",
                                                  Wording::tr("the path of the tesseract program")),
    };
    return rules;
}

const SettingRule *settingRule(const QString &name)
{
    const auto found = std::ranges::find(settingRules(), name, &SettingRule::name);
    return found == settingRules().end() ? nullptr : &*found;
}

QProcessEnvironment environmentWithoutSecrets()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const SettingRule &rule : settingRules()) {
        if (rule.isSecret)
            environment.remove(rule.name);
    }
    return environment;
}

Settings defaultSettings(const QString &dataDir)
{
    Settings settings;
    settings.dataDir =
        dataDir.isEmpty()
            ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/CursorRemote"
            : absolutePath(dataDir);
    settings.selectorsPath = settings.dataDir + "/selectors.json";
    return settings;
}

} // namespace cr
