#pragma once

#include "services/guard/integration/ProjectFiles.h"

namespace cr::integration {

/// A JSON file that other tools write to as well.
///
/// Its record is {written, original, madeFile}: a digest of the file as we left it, the file as it was before
/// if that is known, and whether there was none.
struct SharedFile {
    QString path;
    Content bytes;
    QJsonObject json;
    bool isObject = true;

    /// A refusal says what is wrong, and on which line.
    static Result<SharedFile> read(const QString &root, const QString &name);
    static Result<SharedFile> parse(const QString &path, const Content &bytes);

    /// Brings `record` up to date. `others` is the content without what is ours.
    Edit editTo(const QJsonObject &wanted, const QJsonObject &others, QJsonObject &record) const;
    /// Byte for byte as it was, if nobody has changed it since. `blank` is what a file of ours holds without
    /// us.
    Edit editBackTo(const QJsonObject &others, const QJsonObject &blank, const QJsonObject &record) const;
};

} // namespace cr::integration
