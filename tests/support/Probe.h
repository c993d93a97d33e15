#pragma once

#include "support/Files.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace cr::test {

#ifdef Q_OS_WIN
inline constexpr char programSuffix[] = ".exe";
#else
inline constexpr char programSuffix[] = "";
#endif

/// For what takes another process, which is slow under Wine on a busy machine.
inline constexpr int processTimeoutMs = 30'000;

/// Spaces, a shell's signs, and letters that no one code page holds.
inline QString awkwardName()
{
    return QString::fromUtf8("Zoë & Иванова (李)");
}

struct AwkwardFolder : QTemporaryDir {
    AwkwardFolder() : QTemporaryDir(QDir::temp().filePath(awkwardName() + " XXXXXX")) {}
};

inline QString probeProgram()
{
    return QCoreApplication::applicationDirPath() + "/os_probe" + programSuffix;
}

/// Returns the copy's path, which is `path` with a program's suffix.
inline QString copyProbeTo(const QString &path)
{
    QDir().mkpath(QFileInfo(path).path());
    if (!QFile::copy(probeProgram(), path + programSuffix))
        qFatal("Cannot copy the probe to %s", qPrintable(path));
    return path + programSuffix;
}

inline QStringList linesOf(const QString &path)
{
    return QString::fromUtf8(bytesOf(path)).remove(u'\r').split(u'\n', Qt::SkipEmptyParts);
}

/// A run of os_probe, which ends with this object.
class Probe : public QProcess
{
public:
    explicit Probe(const QStringList &arguments) { start(probeProgram(), arguments); }
    ~Probe() override
    {
        kill();
        waitForFinished();
    }
    Q_DISABLE_COPY_MOVE(Probe)

    /// The event loop runs meanwhile.
    QString nextLine()
    {
        const bool hasLine = QTest::qWaitFor([this] { return canReadLine(); }, processTimeoutMs);
        return hasLine ? QString::fromUtf8(readLine()).trimmed() : QString("(it printed nothing)");
    }
};

} // namespace cr::test
