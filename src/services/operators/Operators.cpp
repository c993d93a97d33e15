#include "services/operators/Operators.h"

#include "base/Logging.h"

#include <algorithm>

namespace cr {
namespace {

using State = Operator::State;

QList<Operator> liveDescendantsOf(const Operator &one, const Registry &registry)
{
    QList<Operator> descendants = registry.live();
    descendants.removeIf([&](const Operator &other) {
        return std::ranges::count(registry.ancestorsOf(other), one.id, &Operator::id) == 0;
    });
    return descendants;
}

/// Retiring an operator would end its pause too.
Result<> mayEndPauseOf(const QList<Operator> &operators, const Director &director)
{
    for (const Operator &one : operators) {
        if (director.isAgent() && one.state == State::Paused && one.isPausedByUser)
            return Error{code::paused,
                         "The user has paused " + one.name + ", so only the user can resume or retire it."};
    }
    return {};
}

} // namespace

Operators::Operators(const OperatorContext &context)
    : m_context(context), m_spawner(context), m_merger(context)
{
    connect(&context.registry, &Registry::changed, this, &Operators::holdPausedChats);
    connect(&context.hub.roster, &Roster::merged, this,
            [this](const QString &provisionalId, const QString &chatId) {
                if (auto one = m_context.registry.liveOf(provisionalId)) {
                    one->chatId = chatId;
                    warnIfFailed(m_context.registry.put(*one));
                    m_context.hub.events.moveChat(provisionalId, chatId);
                }
            });
    context.presets.setPresetRule(std::bind_front(&Operators::allowPreset, this));
    holdPausedChats();
}

Operators::~Operators()
{
    m_context.presets.setPresetRule({});
}

void Operators::carryOut(const Direction &direction, const Director &director, const OnDirected &done)
{
    const OnDirected conclude = [this, actor = director.actor, done](const Result<Directed> &result) {
        if (result)
            m_context.hub.events.record({"operator", actor, result->subject.chatId, result->message, "ok"});
        done(result);
    };
    const QString &action = direction.action;
    const Result<Operator> one = m_context.registry.find(direction.name, director);
    if (m_context.hub.outbox.isRemotePaused() && !director.actorId.isEmpty()) {
        done(remoteIsPaused());
    } else if (action == "spawn") {
        m_spawner.spawn(direction, director, conclude);
    } else if (!QStringList{"switch", "pause", "resume", "dismiss", "merge"}.contains(action)) {
        done(Error{code::badRequest, "The action must be spawn, switch, pause, resume, dismiss or merge."});
    } else if (!one) {
        done(one.error());
    } else if (action == "switch") {
        switchTo(*one, director, conclude);
    } else if (action == "dismiss") {
        dismiss(*one, director, conclude);
    } else if (action == "merge") {
        if (const Result<> allowed = mayEndPauseOf({*one}, director); !allowed)
            done(allowed.error());
        else if (const auto target = m_context.registry.find(direction.target, director))
            m_merger.merge(*one, *target, director, conclude);
        else
            done(target.error());
    } else if (const auto said = action == "pause" ? pause(*one, director) : resume(*one, director)) {
        conclude(Directed{m_context.registry.byId(one->id).value_or(*one), *said});
    } else {
        done(said.error());
    }
}

QJsonObject Operators::describe(const Operator &one) const
{
    return {{"id", one.id},
            {"name", one.name},
            {"role", one.role},
            {"task", one.task},
            {"parentId", one.parentId},
            {"depth", m_context.registry.ancestorsOf(one).size()},
            {"preset", m_context.presets.presetOf(one.chatId)},
            {"status", operatorStateNames().at(static_cast<int>(one.state))},
            {"chatId", one.chatId},
            {"project", one.project.name}};
}

void Operators::switchTo(const Operator &one, const Director &director, const OnDirected &done)
{
    m_context.errands.show(director, one.chatId, [this, one, done](const Outcome &outcome) {
        const bool isPaused = m_context.registry.byId(one.id).value_or(one).state == State::Paused;
        const Result<> switched = !outcome.ok ? Error{outcome.code, outcome.message}
                                  : isPaused  ? Result<>()
                                              : m_context.registry.setState(one.id, State::Active);
        const QString stillPaused = chatShownBeside(one.chatId, m_context.hub.roster).isEmpty()
                                        ? QString(" is still paused.")
                                        : QString(" is on screen, and still paused.");
        if (switched)
            done(Directed{m_context.registry.byId(one.id).value_or(one),
                          one.name + (isPaused ? stillPaused : QString(" is in the foreground."))});
        else
            done(switched.error());
    });
}

Result<QString> Operators::pause(Operator one, const Director &director)
{
    one.isPausedByUser = !director.isAgent() || (one.state == State::Paused && one.isPausedByUser);
    one.state = State::Paused;
    if (const Result<> stored = m_context.registry.put(one); !stored)
        return stored.error();
    const Chat *chat = m_context.hub.roster.chat(one.chatId);
    return QString(
        one.name + " is paused, so prompts for it wait." +
        (chat && isWorking(chat->status) ? QString(" Its turn goes on unless you stop it.") : QString()));
}

Result<QString> Operators::resume(const Operator &one, const Director &director)
{
    if (one.state != State::Paused)
        return Error{code::badRequest, one.name + " is not paused."};
    if (const Result<> allowed = mayEndPauseOf({one}, director); !allowed)
        return allowed.error();
    const Result<> stored = m_context.registry.setState(one.id, State::Background);
    return stored ? Result<QString>(one.name + " is resumed.") : stored.error();
}

void Operators::dismiss(const Operator &one, const Director &director, const OnDirected &done)
{
    const QList<Operator> leaving = QList{one} + liveDescendantsOf(one, m_context.registry);
    if (const Result<> allowed = mayEndPauseOf(leaving, director); !allowed) {
        done(allowed.error());
        return;
    }
    if (std::ranges::count(leaving, State::Starting, &Operator::state) > 0) {
        done(
            Error{code::inProgress, "A child of " + one.name + " is still starting. Try again in a moment."});
        return;
    }
    QStringList names;
    QList<Operator> working;
    for (const Operator &each : leaving) {
        // First, or the end of its pause would let them go.
        m_context.hub.outbox.withdrawPromptsFor(each.chatId,
                                                "Its operator was dismissed, so it was not sent.");
        if (const Result<> stored = m_context.registry.setState(each.id, State::Completed); !stored) {
            done(stored.error());
            return;
        }
        names.append(each.name);
        // A chat that the user had started goes on as it was.
        if (const Chat *chat = m_context.hub.roster.chat(each.chatId);
            chat && isWorking(chat->status) && !each.task.isEmpty())
            working.append(each);
    }
    const Directed directed{m_context.registry.byId(one.id).value_or(one),
                            "Dismissed: " + names.join(", ") + u'.'};
    stopEach(working, directed, director,
             [this, director, done,
              shown = chatShownBeside(one.chatId, m_context.hub.roster)](const Result<Directed> &result) {
                 if (shown.isEmpty())
                     done(result);
                 else
                     m_context.errands.show(director, shown,
                                            [done, result](const Outcome &) { done(result); });
             });
}

void Operators::stopEach(QList<Operator> working, Directed directed, const Director &director,
                         const OnDirected &done)
{
    if (working.isEmpty()) {
        done(directed);
        return;
    }
    const Operator next = working.takeFirst();
    const Chat *chat = m_context.hub.roster.chat(next.chatId);
    const bool isGradual = chat && chat->can(Ability::StopAtNextStep);
    m_context.errands.operate(director, next.chatId, {Operation::Kind::Stop},
                              [this, working, directed, director, done, isGradual,
                               name = next.name](const Outcome &outcome) mutable {
                                  if (!outcome.ok && outcome.code != code::notRunning)
                                      directed.message +=
                                          u' ' + name + " could not be stopped. " + outcome.message;
                                  else if (outcome.ok && isGradual)
                                      directed.message += u' ' + name + " stops at its next step.";
                                  stopEach(working, directed, director, done);
                              });
}

/// Also lowers the children that would be left above their parent.
Result<> Operators::allowPreset(const QString &chatId, const QString &preset)
{
    const auto one = m_context.registry.liveOf(chatId);
    if (!one || !presetNames().contains(preset))
        return {};
    if (const QString ceiling = m_context.ceilingOf(*one); exceeds(preset, ceiling))
        return Error{code::badRequest,
                     QString("%1 cannot have more than its parent, which is %2. Raise that first.")
                         .arg(one->name, ceiling)};
    for (const Operator &child : liveDescendantsOf(*one, m_context.registry)) {
        if (child.chatId.isEmpty() || !exceeds(m_context.presets.presetOf(child.chatId), preset))
            continue;
        if (auto lowered = m_context.presets.imposePreset(child.chatId, preset, one->name + "'s preset");
            !lowered)
            return lowered;
    }
    return {};
}

void Operators::holdPausedChats()
{
    QSet<QString> chatIds;
    for (const Operator &one : m_context.registry.all()) {
        if (one.state == State::Paused)
            chatIds.insert(one.chatId);
    }
    m_context.hub.outbox.holdPromptsFor(chatIds);
}

} // namespace cr
