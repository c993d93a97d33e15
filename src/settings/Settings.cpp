#include "settings/Settings.h"

#include "settings/SettingRules.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include <algorithm>

namespace cr {
namespace {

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

/// Whether it reads as an hour of a 12-hour clock, and does not say which half of the day.
bool lacksHalfOfDay(const QString &time)
{
    static const QRegularExpression shape(R"(\A([1-9]|1[0-2])([:.]\d\d)?\z)");
    return time.contains(shape);
}

bool readQuietHours(const QString &text, Settings &settings)
{
    constexpr int halfADay = 12 * 60 * 60;
    static const QRegularExpression between(QString::fromUtf16(u"\\s*(?:[-\u2013\u2014]|to)\\s*"));
    static const QRegularExpression twoBareHours(R"(\A\d+ \d+\z)");
    const QStringList ends = text.toLower().split(between);
    DailySpan span{timeOfDayIn(ends.value(0)), timeOfDayIn(ends.value(1))};
    if (ends.size() != 2 || !span.from.isValid() || !span.until.isValid())
        return false;
    const int length = (span.from.secsTo(span.until) + 2 * halfADay) % (2 * halfADay);
    // As people read "9-11pm": the time without am or pm is the one that makes the shorter span.
    if (length == 0 || length > halfADay) {
        if (lacksHalfOfDay(ends[0]) && ends[1].endsWith(u'm'))
            span.from = span.from.addSecs(halfADay);
        else if (lacksHalfOfDay(ends[1]) && ends[0].endsWith(u'm'))
            span.until = span.until.addSecs(halfADay);
        // "10-7" may be a night or a working day.
        else if (std::ranges::all_of(ends, lacksHalfOfDay) && ends.join(u' ').contains(twoBareHours))
            return false;
    }
    settings.quietHours = span;
    return span.from != span.until;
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

QStringList awayNames()
{
    return {"auto", "on", "off"};
}

QStringList hookAsksNames()
{
    return {"risky", "all"};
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
    static const QList<SettingRule> rules =
        QList<SettingRule>{
            originRule<&Settings::cdpUrl>(setting::cdpUrl,
                                          SettingWording::tr("an address such as http://127.0.0.1:9222")),
            // It may be missing: an update takes Cursor's program away for a while.
            fileRule<&Settings::cursorPath, false>("CURSOR_PATH",
                                                   SettingWording::tr("the path of Cursor's program")),
            {setting::serverHost,
             SettingWording::tr("an IP address of this computer, or 0.0.0.0 for all of them"), readHost,
             [](const Settings &settings) { return settings.serverHost.toString(); }, true},
            {setting::serverPort,
             SettingWording::tr("a whole number from 1 to 65535, or 0 for any free port"),
             [](const QString &text, Settings &settings) {
                 return readNumber(text, 0, 65535, settings.serverPort);
             },
             [](const Settings &settings) { return QString::number(settings.serverPort); }},
            {setting::networkAdapter, SettingWording::tr("the name of a network adapter"),
             [](const QString &text, Settings &settings) {
                 settings.networkAdapter = text;
                 return true;
             },
             [](const Settings &settings) { return settings.networkAdapter; }, true},
            originRule<&Settings::publicUrl>(
                "PUBLIC_URL",
                SettingWording::tr("an address with no path, such as https://relay.example.com")),
            {"TRUSTED_PROXIES",
             SettingWording::tr("IP addresses or subnets, such as 127.0.0.1, 172.17.0.0/16"), readProxies,
             writeProxies, true},
            switchRule<&Settings::plainHttp>("PLAIN_HTTP"),
            switchRule<&Settings::tailscaleServe>("TAILSCALE_SERVE"),
            fileRule<&Settings::tailscalePath, false>(
                "TAILSCALE_PATH", SettingWording::tr("the path of the tailscale program")),
            // Their check says if they are missing, as they may be during a renewal.
            fileRule<&Settings::httpsCertificatePath, false>(
                "HTTPS_CERT", SettingWording::tr("the path of a certificate in PEM form")),
            fileRule<&Settings::httpsKeyPath, false>(
                "HTTPS_KEY", SettingWording::tr("the path of a private key in PEM form")),
            {setting::httpsPort, SettingWording::tr("a whole number from 1 to 65535, or 0 for any free port"),
             [](const QString &text, Settings &settings) {
                 return readNumber(text, 0, 65535, settings.httpsPort.emplace());
             },
             [](const Settings &settings) { return QString::number(settings.securePort()); }},
            switchRule<&Settings::remotePaused>(setting::remotePaused),
            durationRule<&Settings::pollInterval, 10, 60'000>(
                "POLL_INTERVAL_MS", SettingWording::tr("a whole number from 10 to 60000")),
            durationRule<&Settings::debounce, 0, 60'000>(
                "DEBOUNCE_MS", SettingWording::tr("a whole number from 0 to 60000")),
            fileRule<&Settings::selectorsPath, true>("SELECTORS_PATH",
                                                     SettingWording::tr("the path of an existing JSON file")),
            fileRule<&Settings::cursorDatabasePath, false>(
                "CURSOR_DB_PATH", SettingWording::tr("the path of Cursor's state.vscdb")),
            durationRule<&Settings::autoRevealAfter, 0, 86'400>(
                "AUTO_REVEAL_AFTER_S", SettingWording::tr("a whole number from 1 to 86400, or 0 for never")),
            {"AWAY", SettingWording::tr("auto, on or off"),
             [](const QString &text, Settings &settings) {
                 return readChoice(text, awayNames(), settings.away);
             },
             [](const Settings &settings) { return awayNames().at(static_cast<int>(settings.away)); }},
            {"HOOK_ASKS", SettingWording::tr("risky or all"),
             [](const QString &text, Settings &settings) {
                 return readChoice(text, hookAsksNames(), settings.hookAsks);
             },
             [](const Settings &settings) {
                 return hookAsksNames().at(static_cast<int>(settings.hookAsks));
             }},
            {"LOG_LEVEL", SettingWording::tr("debug, info, warn or error"), readLogLevel,
             [](const Settings &settings) { return logLevels().key(settings.logLevel); }},
            switchRule<&Settings::telegramEnabled>("TELEGRAM_ENABLED"),
            secretRule<&Settings::telegramBotToken>(setting::telegramBotToken),
            {"TELEGRAM_ALLOWED_USERS", SettingWording::tr("numeric Telegram user ids, separated by commas"),
             readTelegramUsers, writeTelegramUsers, true},
            originRule<&Settings::telegramApiUrl>(
                "TELEGRAM_API_URL",
                SettingWording::tr("an address with no path, such as https://api.telegram.org")),
            {"TELEGRAM_CONTENT", SettingWording::tr("everything, answers or alerts"),
             [](const QString &text, Settings &settings) {
                 return readChoice(text, telegramContentNames(), settings.telegramContent);
             },
             [](const Settings &settings) {
                 return telegramContentNames().at(static_cast<int>(settings.telegramContent));
             }},
            durationRule<&Settings::remindAfter, 0, 1'440>(
                setting::remindAfter, SettingWording::tr("minutes from 1 to 1440, or 0 for never")),
            {setting::quietHours, SettingWording::tr("two different times of day, such as 22:00-07:00"),
             readQuietHours, writeQuietHours},
            {setting::mutedProjects, SettingWording::tr("names of projects, separated by commas"),
             readMutedProjects, [](const Settings &settings) { return settings.mutedProjects.join(", "); },
             true},
            switchRule<&Settings::pushCommands>("PUSH_COMMANDS"),
            {"PUSH_SERVICES", SettingWording::tr("host names, such as push.example.com, *.example.org:8443"),
             readPushServices, [](const Settings &settings) { return settings.pushServices.join(u','); },
             true},
            switchRule<&Settings::ntfyEnabled>(setting::ntfyEnabled),
            originRule<&Settings::ntfyUrl>(
                "NTFY_URL", SettingWording::tr("an address with no path, such as https://ntfy.sh")),
            secretRule<&Settings::ntfyToken>("NTFY_TOKEN"),
            switchRule<&Settings::ntfyCommands>("NTFY_COMMANDS"),
            fileRule<&Settings::extraAuthoritiesPath, true>(
                "EXTRA_CA_CERTS", SettingWording::tr("the path of an existing PEM file")),
            switchRule<&Settings::keepAwake>("KEEP_AWAKE"),
            switchRule<&Settings::notifications>("DESKTOP_NOTIFICATIONS"),
            {"DESKTOP_THEME", SettingWording::tr("dark, light or system"),
             [](const QString &text, Settings &settings) {
                 return readChoice(text, themeNames(), settings.theme);
             },
             [](const Settings &settings) { return themeNames().at(static_cast<int>(settings.theme)); }},
            {"DESKTOP_SPEECH", SettingWording::tr("off, terse, normal or verbose"),
             [](const QString &text, Settings &settings) {
                 return readChoice(text, verbosityNames(), settings.speech);
             },
             [](const Settings &settings) { return verbosityNames().at(static_cast<int>(settings.speech)); }},
            switchRule<&Settings::driveEnabled>(setting::driveEnabled),
            {"MCP_PORT", SettingWording::tr("a whole number from 1 to 65535, or 0 for no MCP server"),
             [](const QString &text, Settings &settings) {
                 return readNumber(text, 0, 65535, settings.mcpPort);
             },
             [](const Settings &settings) { return QString::number(settings.mcpPort); }},
            numberRule<&Settings::operatorLimit, 2, 20>("OPERATOR_LIMIT"),
            durationRule<&Settings::newsQuiet, 1, 600>("NEWS_QUIET_S",
                                                       SettingWording::tr("a whole number from 1 to 600")),
            {"DICTATION_GLOSSARY",
             SettingWording::tr("pairs such as cube control = kubectl; pie test = pytest"), readGlossary,
             writeGlossary, true},
            textRule<&Settings::cursorPlanningModels>("CURSOR_PLANNING_MODELS"),
            textRule<&Settings::cursorExecutionModels>("CURSOR_EXECUTION_MODELS"),
            textRule<&Settings::routingModel>("OPENAI_ROUTING_MODEL"),
            durationRule<&Settings::modelTimeout, 1, 600>("MODEL_TIMEOUT_S",
                                                          SettingWording::tr("a whole number from 1 to 600")),
            switchRule<&Settings::modelSummaries>("MODEL_SUMMARIES"),
            {"PATROL_ROOT", SettingWording::tr("a folder inside the project, such as docs/agents"),
             readPatrolRoot, [](const Settings &settings) { return settings.patrolRoot; }},
            durationRule<&Settings::patrolStuckAfter, 1, 1'440>("PATROL_STUCK_MIN",
                                                                SettingWording::tr("minutes from 1 to 1440")),
            numberRule<&Settings::patrolNudgesPerHour, 1, 10'000>("PATROL_NUDGES_PER_HOUR"),
            switchRule<&Settings::patrolOcr>("PATROL_OCR"),
            durationRule<&Settings::patrolOcrIdle, 1, 3'600>(
                "PATROL_OCR_IDLE_S", SettingWording::tr("a whole number from 1 to 3600")),
            fileRule<&Settings::tesseractPath, false>(
                "TESSERACT_PATH", SettingWording::tr("the path of the tesseract program")),
        } +
        modelRules() + agentRules();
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
