#include "sources/agent/tools/Tools.h"

#include <QJsonDocument>

#include <algorithm>

namespace cr::agent {
namespace {

constexpr int maxPathLength = 1'000;
constexpr int maxTextLength = 100'000;

const QList<Tool> &allTools()
{
    static const QList<Tool> all = readTools() + editTools() + commandTools() + tableTools();
    return all;
}

} // namespace

bool ToolOutput::hasFailed() const
{
    return std::ranges::any_of(findings, [](const Finding &one) { return !one.failure.isEmpty(); });
}

QString Step::diff() const
{
    QString all;
    for (const workspace::Edit &edit : edits)
        all += edit.diff();
    return all;
}

QJsonArray describeTools()
{
    QJsonArray described;
    for (const Tool &tool : allTools())
        described.append(QJsonObject{{"type", "function"},
                                     {"function", QJsonObject{{"name", tool.name},
                                                              {"description", tool.description},
                                                              {"parameters", schemaOf(tool.parameters)}}}});
    return described;
}

const Tool *toolNamed(const QString &name)
{
    const auto found = std::ranges::find(allTools(), name, &Tool::name);
    return found == allTools().end() ? nullptr : &*found;
}

Result<Step> prepareCall(const QString &name, const QString &arguments, const ToolContext &toolContext)
{
    const Tool *tool = toolNamed(name);
    if (!tool)
        return Error{toolFailed, "There is no such tool. Call one of those listed."};
    QJsonParseError problem;
    const QJsonDocument json =
        QJsonDocument::fromJson(arguments.isEmpty() ? "{}" : arguments.toUtf8(), &problem);
    if (!json.isObject())
        return Error{toolFailed, "The arguments are not a JSON object" +
                                     (json.isNull() ? " (" + problem.errorString() + u')' : QString()) +
                                     ". Send the call again."};
    if (const QString fault = faultIn(json.object(), tool->parameters); !fault.isEmpty())
        return Error{toolFailed, fault};
    return tool->prepare(json.object(), toolContext);
}

Parameter pathParameter(const QString &name, bool isRequired, int maxItems)
{
    return {.name = name, .isRequired = isRequired, .maximum = maxPathLength, .maxItems = maxItems};
}

Parameter textParameter(const QString &name, const QString &description, bool isRequired)
{
    return {name, description, isRequired, maxTextLength, {}, Parameter::Type::Verbatim};
}

Parameter countParameter(const QString &name, int usual, int maximum)
{
    return {name,  usual > 0 ? QString("%1 if not given.").arg(usual) : QString(),
            false, maximum,
            {},    Parameter::Type::Whole};
}

Parameter flagParameter(const QString &name)
{
    return {.name = name, .isRequired = false, .type = Parameter::Type::Flag};
}

} // namespace cr::agent
