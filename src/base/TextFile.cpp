#include "base/TextFile.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

namespace cr {
namespace {

constexpr qint64 maxTextFileBytes = 1'000'000;

QStringConverter::Encoding guessEncoding(const QByteArray &bytes)
{
    if (const auto marked = QStringConverter::encodingForData(bytes))
        return *marked;
    // Without a BOM, UTF-16 shows in the zero byte of the first, nearly always ASCII, character.
    if (bytes.size() >= 2 && bytes[1] == '\0')
        return QStringConverter::Utf16LE;
    if (bytes.size() >= 2 && bytes[0] == '\0')
        return QStringConverter::Utf16BE;
    return QStringConverter::Utf8;
}

QString decodeCodePage(const QByteArray &bytes)
{
    QStringDecoder system(QStringConverter::System, QStringConverter::Flag::Stateless);
    const QString text = system(bytes);
    return system.hasError() ? QString::fromLatin1(bytes) : text;
}

} // namespace

QString decodeText(const QByteArray &bytes)
{
    const auto encoding = guessEncoding(bytes);
    QStringDecoder decoder(encoding, QStringConverter::Flag::Stateless);
    QString text = decoder(bytes);
    if (decoder.hasError() && encoding == QStringConverter::Utf8)
        text = decodeCodePage(bytes);
    // Files that were joined carry a BOM in the middle.
    text.remove(QChar::ByteOrderMark);
    return text.replace("\r\n", "\n").replace(u'\r', u'\n');
}

Result<QString> readTextFile(const QString &path)
{
    const QString shown = QDir::toNativeSeparators(path);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return Error{
            "unreadable_file",
            QString("Cannot read %1 (%2); check its path and permissions.").arg(shown, file.errorString())};
    const QByteArray bytes = file.read(maxTextFileBytes + 1);
    if (bytes.size() > maxTextFileBytes)
        return Error{"unreadable_file",
                     QString("%1 is over 1 MB; check that it is the right file.").arg(shown)};
    return decodeText(bytes);
}

Result<> writeTextFile(const QString &path, const QString &text)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly | QIODevice::Text)) {
        file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
        file.write(text.toUtf8());
        if (file.commit())
            return {};
    }
    return Error{"unwritable_file",
                 QString("Cannot write %1 (%2); check its permissions, and that the disk has free space.")
                     .arg(QDir::toNativeSeparators(path), file.errorString())};
}

} // namespace cr
