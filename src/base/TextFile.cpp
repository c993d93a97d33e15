#include "base/TextFile.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

namespace cr {
namespace {

constexpr qint64 maxTextFileBytes = 1'000'000;

} // namespace

DecodedText decodeText(const QByteArray &bytes)
{
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    QString text = decoder(bytes);
    // Files that were joined carry a BOM in the middle.
    text.remove(QChar::ByteOrderMark).replace("\r\n", "\n").replace(u'\r', u'\n');
    qsizetype firstBad = text.indexOf(QChar::Null);
    if (firstBad < 0 && decoder.hasError())
        firstBad = std::max<qsizetype>(0, text.indexOf(QChar::ReplacementCharacter));
    return {text, firstBad < 0 ? 0 : text.left(firstBad).count(u'\n') + 1};
}

Result<QString> DecodedText::checked(const QString &path) const
{
    if (firstBadLine == 0)
        return text;
    return Error{"unreadable_file", QString("Line %1 of %2 is not UTF-8 text; save the file as UTF-8.")
                                        .arg(QString::number(firstBadLine), QDir::toNativeSeparators(path))};
}

Result<QString> readTextFile(const QString &path, BadBytes badBytes)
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
    const DecodedText decoded = decodeText(bytes);
    return badBytes == BadBytes::Replace ? decoded.text : decoded.checked(path);
}

Result<> writeTextFile(const QString &path, const QString &text, LineEnds lineEnds)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        file.setTextModeEnabled(lineEnds == LineEnds::Native);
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
