#include "sources/cursor/disk/PlanText.h"

#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace cr::cursor {
namespace {

// YAML's aliases let a small file repeat a long list, or a long text, many times.
constexpr qsizetype maxTodos = 1'000;
constexpr size_t maxFieldBytes = 10'000;

YAML::Node yamlField(const YAML::Node &map, const char *name)
{
    return map.IsMap() && map[name] ? map[name] : YAML::Node();
}

QString yamlText(const YAML::Node &node)
{
    return node.IsScalar() ? QString::fromStdString(node.Scalar().substr(0, maxFieldBytes)).trimmed()
                           : QString();
}

void appendTodos(const YAML::Node &owner, QList<PlanDocument::Todo> &todos)
{
    const YAML::Node list = yamlField(owner, "todos");
    if (!list.IsSequence())
        return;
    for (const YAML::Node &todo : list) {
        if (todos.size() == maxTodos)
            return;
        const QString status = yamlText(yamlField(todo, "status"));
        todos.append({.text = yamlText(todo.IsMap() ? yamlField(todo, "content") : todo),
                      .status = status.isEmpty() ? QString("pending") : status});
    }
}

std::optional<PlanDocument> parseFrontMatter(const QString &yaml)
{
    try {
        const YAML::Node root = YAML::Load(yaml.toStdString());
        if (!root.IsMap())
            return std::nullopt;
        PlanDocument plan{.title = yamlText(yamlField(root, "name")),
                          .overview = yamlText(yamlField(root, "overview"))};
        appendTodos(root, plan.todos);
        if (const YAML::Node phases = yamlField(root, "phases"); phases.IsSequence()) {
            for (const YAML::Node &phase : phases)
                appendTodos(phase, plan.todos);
        }
        plan.todos.removeIf([](const PlanDocument::Todo &todo) { return todo.text.isEmpty(); });
        return plan;
    } catch (const YAML::Exception &) {
        return std::nullopt;
    }
}

} // namespace

PlanDocument parsePlan(const QString &text)
{
    static const QRegularExpression frontMatter(R"(\A---[ \t]*\n((?s).*?)^---[ \t]*$\n*)",
                                                QRegularExpression::MultilineOption);
    static const QRegularExpression heading(R"(^#[ \t]+(.+)$)", QRegularExpression::MultilineOption);

    PlanDocument plan{.markdown = text};
    if (const auto match = frontMatter.match(text); match.hasMatch()) {
        if (const auto parsed = parseFrontMatter(match.captured(1))) {
            plan = *parsed;
            plan.markdown = text.mid(match.capturedEnd());
        }
    }
    if (plan.title.isEmpty())
        plan.title = heading.match(plan.markdown).captured(1).trimmed();
    return plan;
}

} // namespace cr::cursor
