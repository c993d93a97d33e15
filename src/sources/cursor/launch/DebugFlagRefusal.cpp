#include "sources/cursor/launch/DebugFlagRefusal.h"

#include "base/Logging.h"
#include "base/TextFile.h"

#include <QFileInfo>

namespace cr::cursor::refusal {
namespace {

QString notePath(const QString &dataDir)
{
    return dataDir + "/refused-debugger.txt";
}

QString identityOf(const QString &program)
{
    const QFileInfo file(QFileInfo(program).canonicalFilePath());
    return QString("%1 %2 %3\n")
        .arg(QString::number(file.size()), QString::number(file.lastModified().toMSecsSinceEpoch()),
             file.filePath());
}

} // namespace

QDateTime timeOf(const QString &dataDir, const QString &program)
{
    const auto noted = readTextFile(notePath(dataDir));
    return noted && *noted == identityOf(program) ? QFileInfo(notePath(dataDir)).lastModified() : QDateTime();
}

void note(const QString &dataDir, const QString &program)
{
    warnIfFailed(writeTextFile(notePath(dataDir), identityOf(program)));
}

void forget(const QString &dataDir)
{
    QFile::remove(notePath(dataDir));
}

} // namespace cr::cursor::refusal
