#pragma once

#include "base/Result.h"

#include <QHostAddress>
#include <QProcessEnvironment>
#include <QTime>
#include <QUrl>

#include <chrono>

namespace cr {

/// The names that code refers to. docs/settings.md says what each means.
namespace setting {
inline constexpr char cdpUrl[] = "CDP_URL";
inline constexpr char driveEnabled[] = "DRIVE_ENABLED";
inline constexpr char httpsPort[] = "HTTPS_PORT";
inline constexpr char mutedProjects[] = "MUTED_PROJECTS";
inline constexpr char networkAdapter[] = "NETWORK_ADAPTER";
inline constexpr char ntfyEnabled[] = "NTFY_ENABLED";
inline constexpr char quietHours[] = "QUIET_HOURS";
inline constexpr char remindAfter[] = "REMIND_AFTER_MIN";
inline constexpr char remotePaused[] = "REMOTE_PAUSED";
inline constexpr char serverHost[] = "SERVER_HOST";
inline constexpr char serverPort[] = "SERVER_PORT";
inline constexpr char telegramBotToken[] = "TELEGRAM_BOT_TOKEN";
} // namespace setting

/// A span of each day, in local time. It may run past midnight.
struct DailySpan {
    QTime from;
    QTime until;

    bool contains(const QTime &time) const
    {
        return from <= until ? from <= time && time < until : from <= time || time < until;
    }
};

/// How much of a text is read aloud.
enum class Verbosity { Off, Terse, Normal, Verbose };
/// In the order of its values.
QStringList verbosityNames();

struct Settings {
    enum class Theme { Dark, Light, System };
    enum class Away { Auto, On, Off };
    enum class HookAsks { Risky, All };
    enum class TelegramContent { Everything, Answers, Alerts };

    QString dataDir;
    QUrl cdpUrl{QString("http://127.0.0.1:9222")};
    QString cursorPath; ///< Empty for Cursor's usual places.
    QHostAddress serverHost{QHostAddress::AnyIPv4};
    quint16 serverPort = 3000;
    QString networkAdapter; ///< Empty to choose the likeliest.
    QUrl publicUrl;
    QList<std::pair<QHostAddress, int>> trustedProxies; ///< Subnets.
    bool plainHttp = true;
    bool tailscaleServe = false;
    QString tailscalePath; ///< Empty for its usual places.
    QString httpsCertificatePath;
    QString httpsKeyPath;
    std::optional<quint16> httpsPort;
    bool remotePaused = false;
    std::chrono::milliseconds pollInterval{500};
    std::chrono::milliseconds debounce{300};
    QString selectorsPath;                     ///< The default one need not exist.
    QString cursorDatabasePath;                ///< Empty for Cursor's usual place.
    std::chrono::seconds autoRevealAfter{120}; ///< Zero for never.
    Away away = Away::Auto;
    HookAsks hookAsks = HookAsks::Risky;
    QtMsgType logLevel = QtInfoMsg;
    bool telegramEnabled = false;
    QString telegramBotToken; ///< Empty for the one in the keychain.
    QList<qint64> telegramAllowedUsers;
    QUrl telegramApiUrl{QString("https://api.telegram.org")};
    TelegramContent telegramContent = TelegramContent::Everything;
    std::chrono::minutes remindAfter{0}; ///< Zero for never.
    std::optional<DailySpan> quietHours;
    QStringList mutedProjects;
    bool pushCommands = true;
    QStringList pushServices;
    bool ntfyEnabled = false;
    QUrl ntfyUrl{QString("https://ntfy.sh")};
    QString ntfyToken;
    bool ntfyCommands = false;
    QString extraAuthoritiesPath;
    bool keepAwake = true;
    bool notifications = true;
    Theme theme = Theme::Dark;
    Verbosity speech = Verbosity::Off;
    bool driveEnabled = false;
    quint16 mcpPort = 7891; ///< Zero for no server.
    int operatorLimit = 4;
    std::chrono::seconds newsQuiet{30};
    QList<std::pair<QString, QString>> glossary;
    // Parts of the names of Cursor's models, best first.
    QString cursorPlanningModels = "opus, gpt-5, gemini";
    QString cursorExecutionModels = "sonnet, composer, auto";
    QString modelUrl; ///< Empty for OpenAI's.
    QString modelKey; ///< Empty for the one in the keychain.
    QString model = "gpt-4.1-mini";
    QString routingModel;   ///< Empty for `model`.
    QString embeddingModel; ///< Empty for no embeddings.
    QString arkUrl;
    QString arkKey;
    QString arkModel;
    // Each is empty for that of the main model.
    QString verifierUrl;
    QString verifierKey;
    QString verifierModel;
    std::chrono::seconds modelTimeout{30};
    bool modelSummaries = false;
    QString patrolRoot = "docs/agents"; ///< Inside each project, with forward slashes.
    std::chrono::minutes patrolStuckAfter{10};
    int patrolNudgesPerHour = 30;
    bool patrolOcr = false;
    std::chrono::seconds patrolOcrIdle{60};
    QString tesseractPath; ///< Empty for its usual places.
    bool agentAutoApproves = false;
    int agentRounds = 3;
    int agentSteps = 10;
    int contextBudget = 12'000; ///< In tokens, as is the reserve.
    int contextReserve = 2'500;
    int toolOutputLimit = 3'500; ///< In characters.
    double summaryRatio = 0.8;
    std::chrono::seconds commandTimeout{600};
    QString backend = "local";
    QString pythonPath; ///< Empty for the one on PATH, as is the next.
    QString duckDbPath;
    QString e2bKey; ///< Known only so that no command inherits it.

    /// `HTTPS_PORT`, or its default, which follows `SERVER_PORT`.
    quint16 securePort() const;
};

/// How one setting is written, and what it may hold.
struct SettingRule {
    QString name;
    QString expected; ///< Follows "set it to".
    /// False if `text` is not allowed.
    bool (*read)(const QString &text, Settings &settings);
    /// The value in force, spelled one way.
    QString (*write)(const Settings &settings);
    /// Whether the value can name a person, a computer or a project.
    bool isPrivate = false;
    bool namesNeededFile = false;
    /// Never shown, written to the settings file by us, or passed on to a program.
    bool isSecret = false;
};

const QList<SettingRule> &settingRules();
/// Of those, the ones that choose a model, which a trusted project may set too.
const QList<SettingRule> &modelRules();
/// Of those, the built-in agent's own.
const QList<SettingRule> &agentRules();
/// Null for a name that this version does not know.
const SettingRule *settingRule(const QString &name);

/// Ours, for a program that we start: without the settings that are secret.
QProcessEnvironment environmentWithoutSecrets();

/// The defaults, for the `DATA_DIR` that `dataDir` spells; that may be empty.
Settings defaultSettings(const QString &dataDir);

} // namespace cr
