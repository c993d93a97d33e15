#include "model/Verification.h"

#include "base/Clock.h"
#include "libs/text/Invisibles.h"

namespace cr {

QString Verification::status() const
{
    if (ending != Ending::Finished)
        return ending == Ending::Cancelled ? QString("CANCELLED") : QString("INTERRUPTED");
    return hasPassed() ? QString("PASS") : QString("FAIL");
}

QString Verification::summary() const
{
    const QString start = status() + ": " + withInvisiblesShown(command);
    if (ending != Ending::Finished)
        return start + " was " + status().toLower();
    return start + (exitCode ? QString(" exited with %1").arg(*exitCode) : QString(" did not finish"));
}

QString Verification::ageAt(const QDateTime &now) const
{
    const qint64 minutes = beganAt.secsTo(now) / 60;
    const qint64 hours = minutes / 60;
    if (minutes < 1)
        return "just now";
    if (hours < 1)
        return QString("%1 min ago").arg(minutes);
    if (hours < 24)
        return QString("%1 h ago").arg(hours);
    return hours < 48 ? QString("1 day ago") : QString("%1 days ago").arg(hours / 24);
}

QJsonObject toJson(const Verification &verification)
{
    return {{"status", verification.status()},
            {"summary", verification.summary()},
            {"command", verification.command},
            {"exitCode", verification.exitCode ? QJsonValue(*verification.exitCode) : QJsonValue()},
            {"output", verification.output},
            {"at", toIsoTime(verification.beganAt)},
            {"age", verification.ageAt(systemTime())},
            {"isOutdated", verification.isOutdated},
            {"note", verification.note}};
}

} // namespace cr
