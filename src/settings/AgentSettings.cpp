#include "settings/SettingRules.h"

namespace cr {

const QList<SettingRule> &modelRules()
{
    // Other programs read these variables too, so a value that we cannot use must not stop our start.
    static const QList<SettingRule> rules{
        textRule<&Settings::modelUrl>("OPENAI_BASE_URL"),
        secretRule<&Settings::modelKey>("OPENAI_API_KEY"),
        textRule<&Settings::model>("OPENAI_MODEL"),
        textRule<&Settings::embeddingModel>("OPENAI_EMBED_MODEL"),
        textRule<&Settings::arkUrl>("ARK_BASE_URL"),
        secretRule<&Settings::arkKey>("ARK_API_KEY"),
        textRule<&Settings::arkModel>("ARK_ENDPOINT_ID"),
        textRule<&Settings::verifierUrl>("VERIFIER_BASE_URL"),
        secretRule<&Settings::verifierKey>("VERIFIER_API_KEY"),
        textRule<&Settings::verifierModel>("VERIFIER_MODEL"),
    };
    return rules;
}

const QList<SettingRule> &agentRules()
{
    static const QList<SettingRule> rules{
        switchRule<&Settings::agentAutoApproves>("AGENCY_AUTO_APPROVE"),
        numberRule<&Settings::agentRounds, 1, 20>("AGENCY_MAX_EXECUTION_ROUNDS"),
        numberRule<&Settings::agentSteps, 1, 200>("AGENCY_MAX_TOOL_STEPS"),
        numberRule<&Settings::contextBudget, 1'000, 2'000'000>("AGENCY_CONTEXT_TOKEN_BUDGET"),
        numberRule<&Settings::contextReserve, 0, 1'000'000>("AGENCY_CONTEXT_RESERVE_TOKENS"),
        numberRule<&Settings::toolOutputLimit, 100, 1'000'000>("AGENCY_TOOL_OUTPUT_CHAR_LIMIT"),
        {"AGENCY_SUMMARY_TRIGGER_RATIO", SettingWording::tr("a number from 0.1 to 1, such as 0.8"),
         [](const QString &text, Settings &settings) {
             settings.summaryRatio = QString(text).replace(u',', u'.').toDouble();
             return settings.summaryRatio >= 0.1 && settings.summaryRatio <= 1;
         },
         [](const Settings &settings) { return QString::number(settings.summaryRatio); }},
        durationRule<&Settings::commandTimeout, 1, 86'400>(
            "AGENCY_COMMAND_TIMEOUT_S", SettingWording::tr("a whole number from 1 to 86400")),
        {"AGENCY_DEFAULT_BACKEND", SettingWording::tr("local or e2b"),
         [](const QString &text, Settings &settings) {
             settings.backend = text.toLower();
             return settings.backend == "local" || settings.backend == "e2b";
         },
         [](const Settings &settings) { return settings.backend; }},
        fileRule<&Settings::pythonPath, false>("AGENCY_PYTHON",
                                               SettingWording::tr("the path of Python's program")),
        fileRule<&Settings::duckDbPath, false>("AGENCY_DUCKDB",
                                               SettingWording::tr("the path of DuckDB's program")),
        secretRule<&Settings::e2bKey>("E2B_API_KEY"),
    };
    return rules;
}

} // namespace cr
