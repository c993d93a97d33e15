#include "app/GeneralChecks.h"

#include "hub/Outbox.h"
#include "settings/SettingsStore.h"
#include "settings/UnknownSettings.h"
#include "storage/Secrets.h"

#include <QCoreApplication>

namespace cr {
namespace {

struct Wording {
    Q_DECLARE_TR_FUNCTIONS(GeneralChecks)
};

} // namespace

Check settingsCheck(const SettingsStore &settings)
{
    if (const auto found = settings.checkFiles(); !found)
        return {"settings", Check::State::Degraded, Wording::tr("A file that the settings name is missing."),
                found.error().message};
    const QStringList unknown =
        unknownSettingsIn(settingsFilePath(settings.current().dataDir), SettingsFileUse::OursAlone);
    if (unknown.isEmpty())
        return {"settings"};
    return {.name = "settings",
            .state = Check::State::Degraded,
            .reason = Wording::tr("The settings file has a name that is no setting."),
            .fix = unknown.join(u' '),
            .isUrgent = true};
}

Check storageCheck(Database &database)
{
    const auto healthy = database.checkHealth();
    if (healthy)
        return {"storage"};
    return {.name = "storage",
            .state = Check::State::Unavailable,
            .reason = Wording::tr("Nothing can be stored, so answers and prompts are refused."),
            .fix = healthy.error().message,
            .isUrgent = true};
}

Check pauseCheck(const Outbox &outbox)
{
    if (!outbox.isRemotePaused())
        return {"remote control"};
    return {"remote control", Check::State::Degraded, Wording::tr("Remote control is paused."),
            Wording::tr("Resume it in the tray menu, or take REMOTE_PAUSED out of the settings.")};
}

Check secretsCheck(Secrets &secrets)
{
    const auto summary = secrets.summary();
    if (!summary)
        return {"secrets", Check::State::Unavailable, Wording::tr("The secrets cannot be read."),
                summary.error().message};
    const auto askAgain = [&secrets] {
        secrets.verify();
        return Result<>();
    };
    if (summary->unreachable > 0)
        return {"secrets", Check::State::Degraded, Wording::tr("The keychain is locked, or not running."),
                Wording::tr("Unlock it. The secrets in it have been left as they are."),
                Remedy{Wording::tr("Try again"), {}, askAgain}};
    if (summary->inFile > 0)
        return {"secrets", Check::State::Degraded,
                Wording::tr("There was no keychain, so secrets are in a file that only you can read."),
                Wording::tr("To move them, start a keyring such as GNOME Keyring, and enter them again.")};
    return {"secrets"};
}

} // namespace cr
