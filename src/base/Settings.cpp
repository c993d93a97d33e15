#include "base/Settings.h"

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

QString absolutePath(QString path)
{
    // Windows' "Copy as path" adds quotes.
    if (path.size() > 1 && path.startsWith(u'"') && path.endsWith(u'"'))
        path = path.sliced(1, path.size() - 2);
    if (path == u'~' || path.startsWith("~/") || path.startsWith("~\\"))
        path.replace(0, 1, QDir::homePath());
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

template <typename Number>
bool readNumber(const QString &text, int least, int most, Number &number)
{
    bool isNumber = false;
    const int value = text.toInt(&isNumber);
    number = static_cast<Number>(value);
    return isNumber && value >= least && value <= most;
}

/// A scheme, a host and perhaps a port; nothing here can live under a path.
bool readOrigin(const QString &text, QUrl &origin)
{
    const QUrl url(text, QUrl::StrictMode);
    origin = url.adjusted(QUrl::RemovePath);
    return url.isValid() && (url.scheme() == "http" || url.scheme() == "https") && !url.host().isEmpty() &&
           url.path().size() <= 1 && url.userInfo().isEmpty() && !url.hasQuery() && !url.hasFragment();
}

bool readHost(const QString &text, Settings &settings)
{
    if (text.compare("localhost", Qt::CaseInsensitive) == 0)
        return settings.serverHost.setAddress("127.0.0.1");
    // Qt would read "3000" and "10.1" as addresses too.
    return (text.count(u'.') == 3 || text.contains(u':')) && settings.serverHost.setAddress(text);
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
    static const QRegularExpression separators(R"([,;\s]+)");
    settings.telegramAllowedUsers.clear();
    for (const QString &word : text.split(separators, Qt::SkipEmptyParts))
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

} // namespace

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
        // Any text is taken, since a refusal would quote it. The bot's check says what is wrong with it.
        {.name = setting::telegramBotToken,
         .expected = Wording::tr("the token from BotFather"),
         .read =
             [](const QString &text, Settings &settings) {
                 settings.telegramBotToken = text;
                 return true;
             },
         .write = [](const Settings &) { return QString(); },
         .isPrivate = true,
         .isSecret = true},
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
        switchRule<&Settings::keepAwake>("KEEP_AWAKE"),
        switchRule<&Settings::notifications>("DESKTOP_NOTIFICATIONS"),
        {"DESKTOP_THEME", Wording::tr("dark, light or system"),
         [](const QString &text, Settings &settings) {
             return readChoice(text, themeNames(), settings.theme);
         },
         [](const Settings &settings) { return themeNames().at(static_cast<int>(settings.theme)); }},
    };
    return rules;
}

const SettingRule *settingRule(const QString &name)
{
    const auto found = std::ranges::find(settingRules(), name, &SettingRule::name);
    return found == settingRules().end() ? nullptr : &*found;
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
