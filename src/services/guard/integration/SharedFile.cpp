#include "services/guard/integration/SharedFile.h"

#include "base/TextFile.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace cr::integration {
namespace {

/// Indented as `like` is, with the same line ends.
QByteArray write(const QJsonObject &json, const QByteArray &like)
{
    static const QRegularExpression firstIndent(R"(\n([ \t]+)\S)");
    const QRegularExpressionMatch found = firstIndent.match(decodeText(like).text);
    const QByteArray step = found.hasMatch() ? found.captured(1).toLatin1() : QByteArray("  ");
    QByteArrayList lines = QJsonDocument(json).toJson().split('\n');
    for (QByteArray &line : lines)
        line = step.repeated((line.size() - line.trimmed().size()) / 4) + line.trimmed();
    return lines.join(like.contains('\r') ? "\r\n" : "\n");
}

} // namespace

Result<SharedFile> SharedFile::read(const QString &root, const QString &name)
{
    const QString path = root + u'/' + name;
    if (isBehindLink(path, root))
        return refusalOf(path, "or its folder is a link, which we do not write through");
    const auto bytes = contentOf(path);
    return bytes ? parse(path, *bytes) : bytes.error();
}

Result<SharedFile> SharedFile::parse(const QString &path, const Content &bytes)
{
    const Result<QString> decoded = decodeText(bytes.value_or(QByteArray())).checked(path);
    if (!decoded)
        return decoded.error();
    const QByteArray text = decoded->toUtf8();
    QJsonParseError error;
    const QJsonDocument json =
        QJsonDocument::fromJson(text.trimmed().isEmpty() ? QByteArray("{}") : text, &error);
    if (error.error != QJsonParseError::NoError)
        return refusalOf(path, QString("is not valid JSON: %1, on line %2")
                                   .arg(error.errorString())
                                   .arg(text.left(error.offset).count('\n') + 1));
    return SharedFile{path, bytes, json.object(), json.isObject()};
}

Edit SharedFile::editTo(const QJsonObject &wanted, const QJsonObject &others, QJsonObject &record) const
{
    const Content written = wanted == json ? bytes : write(wanted, bytes.value_or(QByteArray()));
    if (record.value("written") != fingerprintOf(bytes))
        record.remove("original");
    if (others == json) {
        record.insert("madeFile", !bytes);
        record.insert("original", QString::fromLatin1(bytes.value_or(QByteArray()).toBase64()));
    }
    record.insert("written", fingerprintOf(written));
    return {path, bytes, written};
}

Edit SharedFile::editBackTo(const QJsonObject &others, const QJsonObject &blank,
                            const QJsonObject &record) const
{
    if (record["madeFile"].toBool() && others == blank)
        return {path, bytes, {}};
    if (record["written"] == fingerprintOf(bytes) && record.contains("original"))
        return {path, bytes, QByteArray::fromBase64(record["original"].toString().toLatin1())};
    return {path, bytes, others == json ? bytes : write(others, bytes.value_or(QByteArray()))};
}

} // namespace cr::integration
