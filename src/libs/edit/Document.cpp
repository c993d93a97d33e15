#include "libs/edit/Document.h"

#include "base/Masking.h"
#include "libs/edit/LineDiff.h"

#include <QDir>
#include <QSaveFile>
#include <QStringDecoder>
#include <QStringEncoder>

namespace cr::edit {
namespace {

constexpr char badFile[] = "bad_file";
constexpr qint64 maxDocumentBytes = 5'000'000;

QByteArray encodedAs(QStringConverter::Encoding encoding, const QString &text)
{
    return QStringEncoder(encoding, QStringConverter::Flag::Stateless)(text);
}

QString decodedAs(QStringConverter::Encoding encoding, const QByteArray &bytes)
{
    return QStringDecoder(encoding, QStringConverter::Flag::Stateless |
                                        QStringConverter::Flag::ConvertInitialBom)(bytes);
}

/// Null bytes remove the file.
bool replaceFile(const QString &path, const std::optional<QByteArray> &bytes)
{
    if (!bytes)
        return QFile::remove(path);
    QSaveFile file(path);
    return QDir().mkpath(QFileInfo(path).path()) && file.open(QIODevice::WriteOnly) &&
           file.write(*bytes) >= 0 && file.commit();
}

} // namespace

Result<Document> Document::read(const QString &root, const QString &path, confinement::Use use)
{
    const auto inside = confinement::resolveInside(root, path, use);
    if (!inside)
        return inside.error();
    Document document;
    document.m_path = *inside;
    const QFileInfo info(inside->absolute);
    if (!info.exists())
        return document;
    QFile file(inside->absolute);
    if (!info.isFile() || info.size() > maxDocumentBytes || !file.open(QIODevice::ReadOnly))
        return Error{badFile, path + " is not a file of up to 5 MB that can be read."};
    const QByteArray bytes = file.readAll();
    document.m_bytes = bytes;

    if (const auto marked = QStringConverter::encodingForData(bytes)) {
        document.m_encoding = *marked;
        document.m_mark = encodedAs(*marked, QChar(QChar::ByteOrderMark));
    }
    document.m_written = decodedAs(document.m_encoding, bytes.mid(document.m_mark.size()));
    // Latin-1 gives the bytes of any code page back as they came.
    if (document.m_mark + encodedAs(document.m_encoding, document.m_written) != bytes) {
        document.m_encoding = QStringConverter::Latin1;
        document.m_mark.clear();
        document.m_written = QString::fromLatin1(bytes);
    }
    if (document.m_written.contains(QChar::Null))
        return Error{badFile, path + " is binary, so the tools for text leave it alone."};
    if (holdsPrivateKey(document.m_written))
        return Error{badFile, path + " holds a private key, so the tools leave it alone."};
    return document;
}

Result<QByteArray> Document::encode(const QString &newText) const
{
    const QStringList written = splitKeepingEnds(m_written);
    QStringList lines = splitKeepingEnds(newText);
    const QList<qsizetype> origins = matchLines(splitKeepingEnds(text()), lines);
    const bool usesCrLf = 2 * m_written.count("\r\n") > m_written.count(u'\n');
    for (qsizetype at = 0; at < lines.size(); ++at) {
        if (origins[at] >= 0)
            lines[at] = written[origins[at]];
        else if (usesCrLf)
            lines[at].replace(u'\n', "\r\n");
    }
    const QString whole = lines.join(QString());
    const QByteArray encoded = encodedAs(m_encoding, whole);
    if (decodedAs(m_encoding, encoded) != whole)
        return Error{badFile, m_path.relative + "'s encoding cannot hold the new text. Keep to ASCII there."};
    return QByteArray(m_mark + encoded);
}

Result<Edit> Edit::of(const Document &document, const QString &text)
{
    const auto bytes = document.encode(text);
    return bytes ? Result<Edit>({document, text, *bytes}) : bytes.error();
}

QString Edit::diff() const
{
    return unifiedDiff(document.path().relative,
                       document.exists() ? std::optional(document.text()) : std::nullopt, text);
}

Result<> applyEdits(const QString &root, const QList<Edit> &edits)
{
    for (const Edit &edit : edits) {
        const confinement::InsidePath &path = edit.document.path();
        const auto now = Document::read(root, path.relative, confinement::Use::Write);
        if (!now || now->path().absolute != path.absolute || now->bytes() != edit.document.bytes())
            return Error{badFile, path.relative + " has changed since the diff was made, so nothing was "
                                                  "written. Read it again."};
    }
    for (qsizetype done = 0; done < edits.size(); ++done) {
        if (replaceFile(edits[done].document.path().absolute, edits[done].bytes))
            continue;
        QString outcome = "Nothing was changed.";
        for (const Edit &edit : edits.mid(0, done)) {
            if (!replaceFile(edit.document.path().absolute, edit.document.bytes()))
                outcome = edit.document.path().relative + " was changed, and could not be put back.";
        }
        return Error{badFile, edits[done].document.path().relative +
                                  " cannot be written; check its permissions and the disk. " + outcome};
    }
    return {};
}

} // namespace cr::edit
