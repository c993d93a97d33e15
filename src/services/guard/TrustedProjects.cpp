#include "services/guard/TrustedProjects.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace cr {

TrustedProjects::TrustedProjects(Database &database) : m_database(database)
{
    for (const QSqlRecord &row : database.rowsOrNone("SELECT * FROM trusted_projects"))
        m_byKey.insert(
            row.value("folder").toString(),
            {row.value("name").toString(), row.value("is_on").toBool(),
             QJsonDocument::fromJson(row.value("rules").toByteArray()).toVariant().toStringList()});
}

Result<> TrustedProjects::put(const QString &key, const TrustedProject &project)
{
    const QString rules = QString::fromUtf8(
        QJsonDocument(QJsonArray::fromStringList(project.rules)).toJson(QJsonDocument::Compact));
    const bool isBlank = !project.isOn && project.rules.isEmpty();
    auto stored = isBlank ? m_database.run("DELETE FROM trusted_projects WHERE folder = ?", {key})
                          : m_database.run("REPLACE INTO trusted_projects VALUES (?, ?, ?, ?)",
                                           {key, project.name, project.isOn, rules});
    const bool approvesLess = !project.isOn || project.rules.size() < m_byKey.value(key).rules.size();
    if (isBlank)
        m_byKey.remove(key);
    else if (stored || approvesLess)
        m_byKey.insert(key, project);
    return stored;
}

} // namespace cr
