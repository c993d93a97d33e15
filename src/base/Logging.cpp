#include "base/Logging.h"

#include "base/LogFile.h"
#include "base/Masking.h"

#include <QDate>
#include <QMutex>

namespace cr {
namespace {

Q_LOGGING_CATEGORY(storageLog, "cr.storage")

/// Qt's message handler takes no context, and is called from any thread.
struct LogSink {
    QRecursiveMutex mutex;
    std::optional<LogFile> file;
    QtMessageHandler next = nullptr;
    bool isWriting = false;
};
Q_GLOBAL_STATIC(LogSink, logSink)

void writeToLog(QtMsgType type, const QMessageLogContext &context, const QString &unmasked)
{
    if (logSink.isDestroyed())
        return;
    const QString message = maskSecrets(unmasked);
    const QMutexLocker lock(&logSink->mutex);
    if (!std::exchange(logSink->isWriting, true)) {
        logSink->file->append(QDate::currentDate().toString(Qt::ISODate) + u' ' +
                              qFormatLogMessage(type, context, message).simplified());
        logSink->isWriting = false;
    }
    logSink->next(type, context, message);
}

} // namespace

void setLogLevel(QtMsgType level)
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

QString logFolder(const QString &dataDir)
{
    return dataDir + "/logs";
}

void startLogFile(const QString &dataDir)
{
    const QMutexLocker lock(&logSink->mutex);
    logSink->file.emplace(logFolder(dataDir));
    if (!logSink->next)
        logSink->next = qInstallMessageHandler(writeToLog);
}

void warnIfFailed(const Result<> &result)
{
    if (!result)
        qCWarning(storageLog).noquote() << result.error().message;
}

} // namespace cr
