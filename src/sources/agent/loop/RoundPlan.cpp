#include "sources/agent/loop/RoundPlan.h"

#include "sources/agent/tools/Tools.h"

#include <QHash>
#include <QJsonDocument>
#include <QRegularExpression>

namespace cr::agent {
namespace {

constexpr qsizetype maxAcceptanceChecks = 12;
constexpr qsizetype maxPlanLength = 8'000;

const QHash<QString, QString> &wordsOfChecks()
{
    static const QHash<QString, QString> words{{proof::answer, "There is an answer"},
                                               {proof::diff, "Files have changed"},
                                               {proof::shell, "A command passes after the last edit"},
                                               {proof::python, "A Python script passes after the last edit"},
                                               {proof::tables, "The table checks pass"},
                                               {proof::artifact, "The file exists"}};
    return words;
}

} // namespace

QString AcceptanceCheck::describe() const
{
    return wordsOfChecks().value(type) + (subject.isEmpty() ? QString() : ": " + subject);
}

QJsonObject objectIn(const QString &answer)
{
    const qsizetype start = answer.indexOf(u'{');
    return QJsonDocument::fromJson(answer.left(answer.lastIndexOf(u'}') + 1).mid(start).toUtf8()).object();
}

std::optional<RoundPlan> parsePlan(const QString &answer)
{
    const QJsonObject json = objectIn(answer);
    RoundPlan plan{workspace::abridged(json["planMarkdown"].toString().trimmed(), maxPlanLength),
                   {},
                   json["preferredBackend"] == "e2b"};
    for (const QJsonValue listed : json["acceptanceChecks"].toArray()) {
        AcceptanceCheck check{listed["type"].toString()};
        if (check.type == proof::artifact || check.type == proof::shell)
            check.subject = listed[check.type == proof::shell ? QString("command") : QString("artifactPath")]
                                .toString()
                                .trimmed();
        if (!wordsOfChecks().contains(check.type) ||
            (check.type == proof::artifact && check.subject.isEmpty()))
            return std::nullopt;
        plan.checks.append(check);
    }
    if (plan.markdown.isEmpty() || plan.checks.isEmpty() || plan.checks.size() > maxAcceptanceChecks)
        return std::nullopt;
    return plan;
}

RoundPlan defaultPlan(const QString &task)
{
    const auto mentions = [&task](const QString &words) {
        return task.contains(
            QRegularExpression("\\b(" + words + ")\\b", QRegularExpression::CaseInsensitiveOption));
    };
    const bool edits = mentions(
        "add|change|create|delete|edit|fix|implement|modify|refactor|remove|rename|replace|update|write");
    RoundPlan plan{"The model gave no plan that could be read, so the default checks apply.",
                   {{edits ? QString(proof::diff) : QString(proof::answer)}}};
    if (mentions("csv|parquet|dataset|dataframe|pandas|duckdb"))
        plan.checks.append({mentions("duckdb") ? QString(proof::tables) : QString(proof::python)});
    return plan;
}

} // namespace cr::agent
