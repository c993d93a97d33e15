#include "model/json/Json.h"

#include <algorithm>

namespace cr {
namespace {

QString handleOfRole(const QList<Action> &actions, const QString &role)
{
    const auto found = std::ranges::find(actions, role, &Action::role);
    return found == actions.end() ? QString("") : found->handle;
}

QJsonArray choicesToJson(const QList<Choice> &choices)
{
    QJsonArray array;
    for (const Choice &choice : choices)
        array.append(QJsonObject{{"id", choice.id}, {"label", choice.label}, {"icon", ""}});
    return array;
}

QJsonObject questionToJson(const Question &question, const QList<Action> &actions)
{
    QJsonArray options;
    for (const QuestionOption &option : question.options)
        options.append(QJsonObject{{"letter", option.letter},
                                   {"label", option.label},
                                   {"isFreeform", option.isFreeform},
                                   {"isSelected", option.isSelected},
                                   {"typed", option.typed},
                                   {"selectorPath", handleOfRole(actions, option.role)}});
    return {{"number", question.number},
            {"text", question.text},
            {"isActive", question.isActive},
            {"allowsMultiple", question.allowsMultiple},
            {"options", options}};
}

} // namespace

QJsonObject toJson(const QueueItem &item)
{
    return {{"id", item.id}, {"text", item.text}, {"actions", toJsonByRole(item.actions)}};
}

QJsonObject toJson(const Questionnaire &questionnaire)
{
    QJsonArray questions;
    qsizetype activeIndex = 0;
    for (const Question &question : questionnaire.questions) {
        if (question.isActive)
            activeIndex = questions.size();
        questions.append(questionToJson(question, questionnaire.actions));
    }
    return {{"questions", questions},
            {"activeIndex", activeIndex},
            {"totalLabel", questionnaire.totalLabel},
            {"skipSelectorPath", handleOfRole(questionnaire.actions, "skip")},
            {"continueSelectorPath", handleOfRole(questionnaire.actions, "continue")},
            {"continueDisabled", questionnaire.continueIsDisabled}};
}

QJsonObject toJson(const BackgroundWork &work)
{
    QJsonArray jobs;
    for (const Job &job : work.jobs)
        jobs.append(QJsonObject{{"title", job.title},
                                {"kind", job.isShell ? QString("shell") : QString("subagent")},
                                {"actions", toJsonByRole(job.actions)}});
    return {{"subagents", work.subagents}, {"tasks", work.tasks}, {"jobs", jobs}};
}

QJsonObject toJson(const ChangedFiles &files)
{
    return {{"count", files.count}, {"actions", toJsonByRole(files.actions)}};
}

QJsonObject modeToJson(const Picker &mode)
{
    return {{"current", mode.current.id}, {"available", choicesToJson(mode.available)}};
}

QJsonObject modelToJson(const Picker &model)
{
    QJsonArray toggles;
    for (const Toggle &toggle : model.toggles)
        toggles.append(QJsonObject{{"label", toggle.label}, {"isOn", toggle.isOn}});
    return {{"current", model.current.label},
            {"currentId", model.current.id},
            {"available", choicesToJson(model.available)},
            {"toggles", toggles}};
}

} // namespace cr
