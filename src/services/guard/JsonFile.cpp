#include "services/guard/JsonFile.h"

#include "base/TextFile.h"

#include <QDir>
#include <QJsonDocument>

namespace cr {

Result<QJsonObject> readJsonFile(const QString &path)
{
    if (!QFileInfo::exists(path))
        return QJsonObject();
    const auto text = readTextFile(path);
    if (!text)
        return text.error();
    const QJsonDocument json = QJsonDocument::fromJson(text->toUtf8());
    if (!json.isObject())
        return Error{
            "unreadable_file",
            QString("%1 is damaged; repair it, or move it away.").arg(QDir::toNativeSeparators(path))};
    return json.object();
}

Result<> putInJsonFile(const QString &path, const QString &key, const QJsonValue &value)
{
    auto json = readJsonFile(path);
    if (!json)
        return json.error();
    json->insert(key, value);
    return writeTextFile(path, QString::fromUtf8(QJsonDocument(*json).toJson()));
}

} // namespace cr
