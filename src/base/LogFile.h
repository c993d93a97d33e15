#pragma once

#include <QFile>

namespace cr {

/// A log that rotates: `cursor-remote.log` is the newest file, and `cursor-remote.2.log` the oldest.
class LogFile
{
public:
    explicit LogFile(QString folder, qint64 bytesPerFile = 1'000'000);

    /// A line that cannot be written is dropped: there is nowhere left to report it.
    void append(const QString &line);

    /// The newest lines in the folder's log, oldest first.
    static QStringList tail(const QString &folder, qsizetype count);

private:
    void open();
    void rotate();

    QString m_folder;
    qint64 m_bytesPerFile;
    QFile m_file;
};

} // namespace cr
