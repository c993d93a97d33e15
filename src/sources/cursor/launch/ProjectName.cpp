#include "sources/cursor/launch/ProjectName.h"

#include <QRegularExpression>
#include <QStringList>

namespace cr::cursor {

QString projectName(const QJsonObject &workspace, const QString &windowTitle)
{
    QString name = workspace["path"].toString().section(u'/', -1, -1, QString::SectionSkipEmpty);
    if (workspace["isFile"].toBool())
        name = name.endsWith(".code-workspace") ? name.section(u'.', 0, -2) : QString();
    if (!name.isEmpty())
        return name;

    static const QRegularExpression decoration(R"(^\x{25CF}\s*| \[[\w -]+: [^\]]*\]| \(Workspace\))");
    static const QRegularExpression separator(R"( [-\x{2014}] )");
    QStringList parts = QString(windowTitle).remove(decoration).split(separator);
    if (parts.size() > 1 && parts.last() == "Cursor")
        parts.removeLast();
    return parts.last().trimmed();
}

} // namespace cr::cursor
