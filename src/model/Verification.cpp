#include "model/Verification.h"

#include "base/Clock.h"
#include "libs/text/Invisibles.h"

namespace cr {

QString Verification::summary() const
{
    return status() + ": " + withInvisiblesShown(command) +
           (exitCode ? QString(" exited with %1").arg(*exitCode) : QString(" did not finish"));
}

QJsonObject toJson(const Verification &verification)
{
    return {{"status", verification.status()},
            {"summary", verification.summary()},
            {"command", verification.command},
            {"exitCode", verification.exitCode ? QJsonValue(*verification.exitCode) : QJsonValue()},
            {"output", verification.output},
            {"at", toIsoTime(verification.beganAt)},
            {"isOutdated", verification.isOutdated}};
}

} // namespace cr
