#include "services/operators/questions/Grants.h"

namespace cr {

Grants::Grants(const OperatorContext &context) : m_context(context)
{
    connect(&context.registry, &Registry::changed, this, &Grants::withdrawThoseOfRetired);
}

Result<> Grants::ask(const Operator &subject, const QString &preset, const Director &director)
{
    const auto asked = m_context.decisions.ask(
        {subject.project,
         m_context.hub.roster.resolve(subject.chatId),
         QString("An agent has started %1 as readonly. Give it the preset %2, so that it can change files "
                 "and run commands? Its task: %3")
             .arg(subject.name, preset, subject.task),
         {{"Keep readonly", Action::Type::Reject}, {"Grant " + preset, Action::Type::Approve}},
         [this, id = subject.id, preset, director](const Action &action, const QString &) {
             m_decisionIds.remove(id);
             return action.type == Action::Type::Approve ? grant(id, preset, director) : Result<>();
         }});
    if (!asked)
        return asked.error();
    m_decisionIds.insert(subject.id, *asked);
    return {};
}

Result<> Grants::grant(const QString &operatorId, const QString &preset, const Director &director)
{
    const auto one = m_context.registry.byId(operatorId);
    if (!one || !one->isLive())
        return Error{code::stale, "That operator has retired, so nothing was granted."};
    if (const QString ceiling = m_context.ceilingOf(*one); exceeds(preset, ceiling))
        return Error{code::stale,
                     QString("%1's parent is now %2, so nothing was granted.").arg(one->name, ceiling)};
    auto imposed = m_context.presets.imposePreset(one->chatId, preset, "Granted in the inbox");
    if (imposed)
        setToWork(*one, director);
    return imposed;
}

void Grants::setToWork(const Operator &one, const Director &director)
{
    const auto switchBack = [this, one, director, shown = chatShownBeside(one.chatId, m_context.hub.roster)](
                                const Outcome &outcome) {
        if (!outcome.ok)
            m_context.reportTrouble(one, one.name + " has its new preset, but was not set to work. " +
                                             outcome.message);
        if (outcome.code != code::queued)
            m_context.errands.show(director, shown, [](const Outcome &) {});
    };
    m_context.errands.setMode(
        director, one.chatId, "agent", [this, one, director, switchBack](const Outcome &outcome) {
            if (outcome.ok)
                m_context.errands.prompt(
                    director, one.chatId,
                    "The user now lets you change files and run commands. Carry on with your task.",
                    switchBack);
            else
                switchBack(outcome);
        });
}

void Grants::withdrawThoseOfRetired()
{
    for (const QString &id : m_decisionIds.keys()) {
        if (const auto one = m_context.registry.byId(id); !one || !one->isLive())
            m_context.decisions.withdraw(m_decisionIds.take(id));
    }
}

} // namespace cr
