#include "base/LogFile.h"

#include <QDir>

namespace cr {
namespace {

constexpr int olderLogs = 2;

QString logPath(const QString &folder, int age)
{
    return folder + (age == 0 ? QString("/cursor-remote.log") : QString("/cursor-remote.%1.log").arg(age));
}

} // namespace

LogFile::LogFile(QString folder, qint64 bytesPerFile)
    : m_folder(std::move(folder)), m_bytesPerFile(bytesPerFile)
{
    open();
}

void LogFile::append(const QString &line)
{
    const QByteArray bytes = line.toUtf8() + '\n';
    if (m_file.isOpen() && m_file.size() + bytes.size() > m_bytesPerFile)
        rotate();
    if (m_file.isOpen())
        m_file.write(bytes);
}

QStringList LogFile::tail(const QString &folder, qsizetype count)
{
    QStringList lines;
    for (int age = 0; age <= olderLogs && lines.size() < count; ++age) {
        if (QFile file(logPath(folder, age)); file.open(QIODevice::ReadOnly))
            lines = QString::fromUtf8(file.readAll()).split(u'\n', Qt::SkipEmptyParts) + lines;
    }
    return lines.last(std::min(count, lines.size()));
}

void LogFile::open()
{
    QDir().mkpath(m_folder);
    QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    m_file.setFileName(logPath(m_folder, 0));
    if (m_file.open(QIODevice::Append | QIODevice::Unbuffered))
        m_file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
}

void LogFile::rotate()
{
    m_file.close();
    // On Windows a viewer that has the file open prevents this. It is emptied instead, to stay bounded.
    const QString full = m_folder + "/cursor-remote.full";
    QFile::remove(full);
    if (QFile::rename(logPath(m_folder, 0), full)) {
        QFile::remove(logPath(m_folder, olderLogs));
        for (int age = olderLogs; age > 1; --age)
            QFile::rename(logPath(m_folder, age - 1), logPath(m_folder, age));
        QFile::rename(full, logPath(m_folder, 1));
    } else {
        QFile::resize(logPath(m_folder, 0), 0);
    }
    open();
}

} // namespace cr
