#include "frontends/telegram/out/Block.h"

#include "frontends/telegram/text/Render.h"

#include <QJsonArray>

#include <algorithm>

namespace cr::telegram {
namespace {

constexpr qsizetype maxMembers = 40;
constexpr qsizetype maxStepButtons = 8;
constexpr qsizetype roomyUpTo = 3'000;

bool standsAlone(const Element &element)
{
    const auto *plan = element.as<Plan>();
    return !element.actions.isEmpty() || (plan && !(plan->label.isEmpty() && plan->title.isEmpty()));
}

QList<Button> buttonsOf(const Element &element)
{
    QList<Button> buttons;
    for (const Action &action : element.actions) {
        // Answers belong to the request's own message, and Cursor's View Plan opens a tab on the desk.
        if (action.type == Action::Type::Other && action.role != "view_plan")
            buttons.append({action.label, Verb::Press, action.handle});
    }
    if (element.as<Plan>() && standsAlone(element))
        buttons.append({"View Plan", Verb::ViewPlan, digestOf(element.id)});
    if (const auto *call = element.as<ToolCall>(); call && hasMoreToShow(*call)) {
        const QString subject = call->filename.isEmpty() ? call->action : call->filename;
        buttons.append({(call->diff ? QString("View Diff: ") : QString("View Full: ")) + subject,
                        Verb::ViewStep, digestOf(element.id)});
    }
    return buttons;
}

} // namespace

Block Block::restore(const PostPtr &post)
{
    Block block{post};
    for (const QJsonValue id : post->note["ids"].toArray())
        block.members.append({id.toString()});
    return block;
}

void Block::add(const ElementPtr &element)
{
    members.append({element->id, element});
    isWritten = false;
    QJsonArray ids = post->note["ids"].toArray();
    ids.append(element->id);
    post->note.insert("ids", ids);
}

bool Block::holds(const QString &elementId) const
{
    return std::ranges::count(members, elementId, &Member::id) > 0;
}

bool Block::isComplete() const
{
    return std::ranges::all_of(members, [](const Member &member) { return member.element != nullptr; });
}

bool Block::hasOnlySteps() const
{
    return std::ranges::all_of(
        members, [](const Member &member) { return member.element && isStepLine(*member.element); });
}

bool Block::hasRoomFor(const Element &element) const
{
    if (members.size() >= maxMembers || !isComplete() || standsAlone(element) ||
        standsAlone(*members.first().element))
        return false;
    const Content now = content();
    return now.keyboard.size() < maxStepButtons && now.text.plain().size() < roomyUpTo;
}

Content Block::content() const
{
    Content content;
    QList<Button> buttons;
    bool followsStep = false;
    for (const Member &member : members) {
        const Text text = member.element ? render(*member.element) : Text();
        if (text.isEmpty())
            continue;
        const bool isStep = isStepLine(*member.element);
        if (!content.text.isEmpty())
            content.text += followsStep && isStep ? Text("\n") : Text("\n\n");
        // In a shared message, the prompt has to be told from the answer.
        content.text += member.element->as<HumanMessage>() && members.size() > 1 ? Text::quote(text) : text;
        followsStep = isStep;
        buttons += buttonsOf(*member.element);
    }
    const bool isPlan = members.first().element && members.first().element->as<Plan>();
    content.keyboard = inRowsOf(isPlan ? 2 : 1, buttons);
    return content;
}

} // namespace cr::telegram
