#include "services/operators/Spawner.h"

#include "base/Logging.h"
#include "base/Random.h"

#include <QCryptographicHash>
#include <QRegularExpression>

#include <algorithm>

namespace cr {
namespace {

using State = Operator::State;

constexpr qsizetype maxTaskLength = 4'000;
constexpr qsizetype maxWaiting = 10;

struct Role {
    QString preset;
    QString hint;
};

Role roleNamed(const QString &name)
{
    static const QHash<QString, Role> roles{
        {"implementer", {"standard", "Make the change, and check that it works."}},
        {"tester", {"standard", "Write and run tests, and report what fails."}},
        {"reviewer", {"readonly", "Look for faults, and list them with the worst first."}},
        {"researcher", {"readonly", "Find out, and say where each fact comes from."}},
        {"planner", {"readonly", "Break the work into steps that can be checked."}}};
    return roles.value(name.toLower());
}

Result<> check(const Direction &direction)
{
    // One word, so that it can be said, and cannot pass for a sentence of ours.
    static const QRegularExpression word(R"(\A(?:\p{L}[\p{L}\p{N}_-]{0,23})?\z)");
    if (direction.task.trimmed().isEmpty() || direction.task.size() > maxTaskLength)
        return Error{code::badRequest, "An operator needs a task of 1 to 4,000 characters."};
    if (!direction.name.contains(word) || !direction.role.contains(word))
        return Error{code::badRequest,
                     "A name or a role is one word of up to 24 letters, digits and hyphens."};
    if (!direction.preset.isEmpty() && !presetNames().contains(direction.preset))
        return Error{code::badRequest, "The preset must be readonly, standard or full."};
    return {};
}

QString idFor(const Direction &direction)
{
    if (direction.id.isEmpty())
        return randomToken(9);
    return toBase64Url(QCryptographicHash::hash(direction.id.toUtf8(), QCryptographicHash::Sha256).left(9));
}

/// Asked for a new chat, Cursor stays in such a one.
bool isUnused(const QString &chatId, const OperatorContext &context)
{
    const Roster &roster = context.hub.roster;
    const Chat *chat = roster.chat(chatId);
    return chat && chat->health.state == Health::State::Ok && chat->inputAvailable &&
           roster.messages(chatId).isEmpty() && !context.registry.liveOf(chat->id) &&
           std::ranges::none_of(context.hub.outbox.entries(), [chat](const OutboxEntry &entry) {
               return entry.chatId == chat->id && entry.state != OutboxEntry::State::Failed;
           });
}

/// In the Agents window a chat names no project until its first prompt.
bool isOfAnotherProject(const Chat &chat, const Project &project)
{
    return !chat.project.isEmpty() && projectOf(chat).key != project.key;
}

/// The task comes first, since Cursor takes a chat's title from its opening words.
QString briefFor(const Operator &subject, const QString &preset, const Director &director)
{
    QStringList words{subject.role.isEmpty()
                          ? QString("You are the operator %1.").arg(subject.name)
                          : QString("You are the operator %1, a %2.").arg(subject.name, subject.role),
                      roleNamed(subject.role).hint};
    if (director.isAgent())
        words.append("Another agent set this task, not the user.");
    if (preset == "readonly")
        words.append("Read and report, but change nothing.");
    words.append("End with a summary that another agent can act on.");
    words.removeAll(QString());
    return subject.task + "\n\n" + words.join(u' ');
}

} // namespace

void Spawner::spawn(const Direction &direction, const Director &director, const OnDirected &done)
{
    if (const Result<> checked = check(direction); !checked) {
        done(checked.error());
    } else if (m_jobs.size() >= maxWaiting) {
        done(Error{code::inProgress, "Ten operators wait to be started. Try again when they have."});
    } else {
        m_jobs.append({direction, director, done});
        if (m_jobs.size() == 1)
            start();
    }
}

void Spawner::start()
{
    if (const auto earlier = m_context.registry.byId(idFor(job().direction))) {
        finish(Error{code::inProgress, QString("That order was taken before, for %1.").arg(earlier->name)});
    } else if (const Result<> enrolled = enrol(); !enrolled) {
        finish(enrolled);
    } else {
        choosePreset();
        openChat();
    }
}

Result<> Spawner::enrol()
{
    const Direction &direction = job().direction;
    const Chat *found = m_context.hub.roster.chat(direction.chatId);
    if (!found)
        return missingChat(direction.chatId);
    if (!found->can(Ability::NewChat))
        return Error{code::unsupported, "An operator needs a new chat, and none can be opened beside this "
                                        "one from here. Start the chat in Cursor."};
    const Chat chat = *found;
    const Project project = projectOf(chat);
    if (job().director.isAgent() && m_context.hub.roster.messages(chat.id).isEmpty() &&
        chatShownBeside(chat.id, m_context.hub.roster) == chat.id)
        return Error{
            code::stale,
            "The chat on screen is a new one of the user's, so no operator was started. Try again later."};
    // The chat that it branches from gets a name too, to switch back to and merge into.
    const bool adopts =
        direction.parent.isEmpty() && !m_context.registry.liveOf(chat.id) && !isUnused(chat.id, m_context);
    if (m_context.registry.liveIn(project).size() + (adopts ? 2 : 1) > m_context.settings.operatorLimit)
        return Error{
            code::operatorLimit,
            QString("A project can have %1 operators. Merge or dismiss one, or raise OPERATOR_LIMIT.")
                .arg(m_context.settings.operatorLimit)};
    const Result<QString> parentId = parentIdFor(chat, adopts);
    if (!parentId)
        return parentId.error();
    const Operator subject{.id = idFor(direction),
                           .name = m_context.registry.freeName(direction.name),
                           .role = direction.role.toLower(),
                           .task = direction.task.trimmed(),
                           .parentId = *parentId,
                           .project = project};
    auto stored = m_context.registry.put(subject);
    if (stored)
        job().subject = subject;
    return stored;
}

Result<QString> Spawner::parentIdFor(const Chat &chat, bool adopts)
{
    Registry &registry = m_context.registry;
    if (!job().direction.parent.isEmpty()) {
        const auto parent = registry.find(job().direction.parent, {.agentProjectKey = projectOf(chat).key});
        return parent ? Result<QString>(parent->id) : parent.error();
    }
    if (!adopts)
        return registry.liveOf(chat.id).value_or(Operator()).id;
    const Operator adopted{.id = randomToken(9),
                           .name = registry.freeName({}, job().direction.name),
                           .chatId = chat.id,
                           .project = projectOf(chat),
                           .state = State::Active};
    const Result<> stored = registry.put(adopted);
    return stored ? Result<QString>(adopted.id) : stored.error();
}

void Spawner::choosePreset()
{
    const bool isAgent = job().director.isAgent();
    QString preset =
        job().direction.preset.isEmpty() ? roleNamed(job().subject.role).preset : job().direction.preset;
    if (preset.isEmpty())
        preset = isAgent ? QString("readonly") : QString("standard");
    job().preset = preset;
    lowerPresetTo(m_context.ceilingOf(job().subject), "Its parent allows it no more than %1.");
    if (const QString own = m_context.presets.presetOf(job().direction.chatId);
        isUnused(job().direction.chatId, m_context) && own == "readonly")
        lowerPresetTo(own, "Its chat stays %1.");
    if (isAgent && job().preset != "readonly") {
        job().wishedPreset = std::exchange(job().preset, "readonly");
        job().notes.append(QString("It is readonly unless the user grants it %1.").arg(job().wishedPreset));
    }
}

void Spawner::lowerPresetTo(const QString &ceiling, const QString &note)
{
    if (exceeds(job().preset, ceiling)) {
        job().preset = ceiling;
        job().notes.append(note.arg(ceiling));
    }
}

void Spawner::openChat()
{
    const Roster &roster = m_context.hub.roster;
    job().shownBefore = chatShownBeside(job().direction.chatId, roster);
    // Any other empty chat may be the user's, or another project's.
    if (job().shownBefore == roster.resolve(job().direction.chatId) &&
        isUnused(job().shownBefore, m_context)) {
        prepare(job().shownBefore);
        return;
    }
    // Cursor opens a new chat in the project of the one on screen.
    m_context.errands.show(job().director, job().direction.chatId, [this](const Outcome &outcome) {
        if (outcome.ok)
            startNewChat();
        else
            finish(Error{outcome.code, outcome.message});
    });
}

void Spawner::startNewChat()
{
    const Chat *chat = m_context.hub.roster.chat(job().direction.chatId);
    const QString windowId = chat ? chat->windowId : QString();
    m_context.errands.operate(
        job().director, job().direction.chatId, {Operation::Kind::NewChat},
        [this, windowId](const Outcome &outcome) {
            const Window *window = m_context.hub.roster.window(windowId);
            if (!outcome.ok)
                finish(Error{outcome.code, outcome.message});
            else if (!window || !isUnused(window->activeChatId, m_context) ||
                     isOfAnotherProject(*m_context.hub.roster.chat(window->activeChatId),
                                        job().subject.project))
                finish(Error{code::stale,
                             "No empty chat of that project is on screen, so the task was not sent."});
            else
                prepare(window->activeChatId);
        });
}

void Spawner::prepare(const QString &chatId)
{
    job().subject.chatId = chatId;
    const bool isInAskMode = modeOf(*m_context.hub.roster.chat(chatId)) == "ask";
    const bool isReadonly = job().preset == "readonly";
    const Result<> limited = m_context.presets.presetOf(chatId) == job().preset
                                 ? Result<>()
                                 : m_context.presets.imposePreset(chatId, job().preset, job().director.actor);
    if (!limited) {
        finish(limited);
    } else if (isInAskMode == isReadonly) {
        sendTask();
    } else {
        // Cursor edits without asking, so only Ask mode keeps a readonly chat from that.
        m_context.errands.setMode(
            job().director, job().subject.chatId, isReadonly ? QString("ask") : QString("agent"),
            [this](const Outcome &outcome) {
                if (outcome.ok)
                    sendTask();
                else
                    finish(Error{outcome.code,
                                 "The new chat's mode could not be set, so the task was not sent. " +
                                     outcome.message});
            });
    }
}

void Spawner::sendTask()
{
    // Before the prompt is stored: no crash may leave a task on its way to a chat that is no operator's.
    job().subject.chatId = m_context.hub.roster.resolve(job().subject.chatId);
    if (const Result<> stored = m_context.registry.put(job().subject); !stored) {
        finish(stored);
        return;
    }
    const QString text = briefFor(job().subject, job().preset, job().director) +
                         m_context.memory.paragraphFor(job().subject.project);
    m_context.errands.prompt(job().director, job().subject.chatId, text, [this](const Outcome &outcome) {
        if (!mayArrive(outcome)) {
            finish(Error{outcome.code, outcome.message});
            return;
        }
        warnIfFailed(m_context.registry.setState(job().subject.id, State::Background));
        const Result<> asked = job().wishedPreset.isEmpty()
                                   ? Result<>()
                                   : m_grants.ask(job().subject, job().wishedPreset, job().director);
        if (!asked)
            job().notes.append("The user could not be asked. " + asked.error().message);
        if (outcome.code.isEmpty()) {
            switchBack();
        } else {
            job().notes.append("Its task has not arrived yet. " + outcome.message);
            finish({});
        }
    });
}

void Spawner::switchBack()
{
    m_context.errands.show(job().director, job().shownBefore, [this](const Outcome &outcome) {
        if (!outcome.ok)
            job().notes.append("Its chat is still on screen.");
        finish({});
    });
}

void Spawner::finish(const Result<> &result)
{
    const Job ended = m_jobs.takeFirst();
    const bool hasNext = !m_jobs.isEmpty();
    if (!result && !ended.subject.id.isEmpty())
        warnIfFailed(m_context.registry.setState(ended.subject.id, State::Failed));
    const Operator subject = m_context.registry.byId(ended.subject.id).value_or(ended.subject);
    if (result)
        ended.done(Directed{subject, (QStringList{subject.name + " has started."} + ended.notes).join(u' ')});
    else
        ended.done(result.error());
    if (hasNext)
        start();
}

} // namespace cr
