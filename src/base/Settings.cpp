#include "base/Settings.h"

#include "base/EnvFile.h"
#include "base/TextFile.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

namespace cr {
namespace {

struct WrittenValue {
    QString text;
    QString origin;
};
using WrittenValues = QHash<QString, WrittenValue>;

struct SettingRule {
    QString name;
    QString expected;
    bool (*read)(const QString &text, Settings &settings);
};

QString absolutePath(QString path)
{
    if (path == u'~' || path.startsWith("~/") || path.startsWith("~\\"))
        path.replace(0, 1, QDir::homePath());
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

QString dataDirOrDefault(const QString &text)
{
    if (!text.isEmpty())
        return absolutePath(text);
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/CursorRemote";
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

bool readLogLevel(const QString &text, Settings &settings)
{
    static const QHash<QString, QtMsgType> levels{{"debug", QtDebugMsg},
                                                  {"info", QtInfoMsg},
                                                  {"warn", QtWarningMsg},
                                                  {"warning", QtWarningMsg},
                                                  {"error", QtCriticalMsg}};
    settings.logLevel = levels.value(text.toLower());
    return levels.contains(text.toLower());
}

bool readSwitch(const QString &text, bool &on)
{
    on = QStringList{"true", "yes", "on", "1"}.contains(text, Qt::CaseInsensitive);
    return on || QStringList{"false", "no", "off", "0"}.contains(text, Qt::CaseInsensitive);
}

const QList<SettingRule> &settingRules()
{
    static const QList<SettingRule> rules{
        {"CDP_URL", "an address such as http://127.0.0.1:9222",
         [](const QString &text, Settings &settings) { return readOrigin(text, settings.cdpUrl); }},
        {"SERVER_HOST", "an IP address of this computer, or 0.0.0.0 for all of them", readHost},
        {"SERVER_PORT", "a whole number from 1 to 65535, or 0 for any free port",
         [](const QString &text, Settings &settings) {
             return readNumber(text, 0, 65535, settings.serverPort);
         }},
        {"PUBLIC_URL", "an address with no path, such as https://relay.example.com",
         [](const QString &text, Settings &settings) { return readOrigin(text, settings.publicUrl); }},
        {"POLL_INTERVAL_MS", "a whole number from 10 to 60000",
         [](const QString &text, Settings &settings) {
             return readNumber(text, 10, 60'000, settings.pollInterval);
         }},
        {"DEBOUNCE_MS", "a whole number from 0 to 60000",
         [](const QString &text, Settings &settings) {
             return readNumber(text, 0, 60'000, settings.debounce);
         }},
        {"SELECTORS_PATH", "the path of an existing JSON file",
         [](const QString &text, Settings &settings) {
             settings.selectorsPath = absolutePath(text);
             return QFileInfo(settings.selectorsPath).isFile();
         }},
        {"CURSOR_DB_PATH", "the path of Cursor's state.vscdb",
         [](const QString &text, Settings &settings) {
             settings.cursorDatabasePath = absolutePath(text);
             return !QFileInfo(settings.cursorDatabasePath).isDir();
         }},
        {"AUTO_REVEAL_AFTER_S", "a whole number from 1 to 86400, or 0 for never",
         [](const QString &text, Settings &settings) {
             return readNumber(text, 0, 86'400, settings.autoRevealAfter);
         }},
        {"LOG_LEVEL", "debug, info, warn or error", readLogLevel},
        {"TELEGRAM_ENABLED", "true or false",
         [](const QString &text, Settings &settings) { return readSwitch(text, settings.telegramEnabled); }},
    };
    return rules;
}

/// Adds the file's values under those that are there already.
Result<> addSettingsFile(const QString &path, WrittenValues &values)
{
    if (!QFileInfo(path).isFile())
        return {};
    const auto text = readTextFile(path);
    if (!text)
        return text.error();
    const QString shown = QDir::toNativeSeparators(path);
    const auto entries = parseEnvFile(*text, shown);
    if (!entries)
        return entries.error();

    WrittenValues written;
    for (const EnvEntry &entry : *entries)
        written[entry.name] = {entry.value.trimmed(), QString("line %1 of ").arg(entry.line) + shown};
    written.insert(values);
    written.removeIf([](WrittenValues::iterator value) { return value->text.isEmpty(); });
    values = written;
    return {};
}

} // namespace

Result<Settings> loadSettings(const QProcessEnvironment &environment, const QString &dotEnvPath)
{
    WrittenValues values;
    for (const QString &name : environment.keys()) {
        if (const QString text = environment.value(name).trimmed(); !text.isEmpty())
            values[name] = {text, "the environment"};
    }
    if (const auto added = addSettingsFile(dotEnvPath, values); !added)
        return added.error();

    Settings settings;
    settings.dataDir = dataDirOrDefault(values.value("DATA_DIR").text);
    if (const auto added = addSettingsFile(settings.dataDir + "/settings.env", values); !added)
        return added.error();
    settings.selectorsPath = settings.dataDir + "/selectors.json";

    for (const SettingRule &rule : settingRules()) {
        const auto written = values.constFind(rule.name);
        if (written != values.cend() && !rule.read(written->text, settings))
            return Error{"bad_setting", QString("%1 cannot be \"%2\" (from %3); set it to %4.")
                                            .arg(rule.name, written->text.section(u'\n', 0, 0),
                                                 written->origin, rule.expected)};
    }
    return settings;
}

QString dataDirFrom(const QProcessEnvironment &environment)
{
    return dataDirOrDefault(environment.value("DATA_DIR").trimmed());
}

} // namespace cr
