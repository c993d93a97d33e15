#include "ports/BuiltInAgent.h"

#include "base/Clock.h"
#include "model/json/Json.h"

namespace cr {

QJsonObject toJson(const RunSummary &run)
{
    return {{"id", run.id},
            {"title", run.title},
            {"status", run.status},
            {"updatedAt", toIsoTime(run.updatedAt)}};
}

QJsonObject toJson(const RunReport &report)
{
    QJsonObject json = toJson(report.summary);
    json.insert("html", report.body.html);
    json.insert("codeBlocks", toJsonArray(report.body.codeBlocks));
    json.insert("diff", report.diff ? QJsonValue(toJson(*report.diff)) : QJsonValue());
    json.insert("artifacts", QJsonArray::fromStringList(report.artifacts));
    return json;
}

QJsonObject toJson(const IndexHit &hit)
{
    return {{"path", hit.path},     {"start_line", hit.firstLine}, {"end_line", hit.lastLine},
            {"source", hit.source}, {"score", hit.score},          {"excerpt", hit.excerpt}};
}

} // namespace cr
