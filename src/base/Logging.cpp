#include "base/Logging.h"

namespace cr {
namespace {
Q_LOGGING_CATEGORY(storageLog, "cr.storage")
}

void startLogging(QtMsgType level)
{
    QString rules = "cr.*=true\n";
    if (level != QtDebugMsg)
        rules += "cr.*.debug=false\n";
    if (level == QtWarningMsg || level == QtCriticalMsg)
        rules += "*.info=false\n";
    if (level == QtCriticalMsg)
        rules += "*.warning=false\n";
    QLoggingCategory::setFilterRules(rules);
    qSetMessagePattern("%{time hh:mm:ss} %{type} %{category}: %{message}");
}

void warnIfFailed(const Result<> &result)
{
    if (!result)
        qCWarning(storageLog).noquote() << result.error().message;
}

} // namespace cr
