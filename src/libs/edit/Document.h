#pragma once

#include "libs/confinement/Confinement.h"

#include <QList>
#include <QStringConverter>

namespace cr::edit {

/// A text file as it was when it was read, and how it is written.
class Document
{
public:
    /// One that does not exist is empty.
    static Result<Document> read(const QString &root, const QString &path, confinement::Use use);

    const confinement::InsidePath &path() const { return m_path; }
    bool exists() const { return m_bytes.has_value(); }
    const std::optional<QByteArray> &bytes() const { return m_bytes; }
    /// With "\n" for each line end, and no BOM.
    QString text() const { return QString(m_written).replace("\r\n", "\n"); }

    /// In this file's encoding. A line that stays keeps its end, and a new one gets the usual one.
    Result<QByteArray> encode(const QString &newText) const;

private:
    confinement::InsidePath m_path;
    std::optional<QByteArray> m_bytes;
    QString m_written;
    QByteArray m_mark;
    QStringConverter::Encoding m_encoding = QStringConverter::Utf8;
};

struct Edit {
    Document document;
    QString text;
    QByteArray bytes;

    static Result<Edit> of(const Document &document, const QString &text);
    QString diff() const;
};

/// All of them or none; none if a file is no longer as it was read.
Result<> applyEdits(const QString &root, const QList<Edit> &edits);

} // namespace cr::edit
