#include "services/operators/voice/Dictation.h"

#include "libs/dictation/Cleaning.h"
#include "libs/dictation/Literals.h"
#include "libs/dictation/ModeSuggestion.h"
#include "libs/text/Ellipsis.h"

#include <QJsonArray>

#include <algorithm>

namespace cr {
namespace {

/// Nobody dictates more.
constexpr qsizetype maxDictationLength = 4'000;
constexpr qsizetype longEnoughToRewrite = 120;

constexpr char rewriting[] = "The next message is a prompt that was dictated for a coding agent. Do not "
                             "answer it. Rewrite it so that it is "
                             "clear and short, in its own language, keeping every requirement and adding "
                             "none. Copy code, paths, options and "
                             "quoted text exactly. Reply with the rewritten prompt alone.";

std::optional<Choice> firstFitting(const QString &fragments, const QList<Choice> &models)
{
    for (const QString &fragment : fragments.split(u',')) {
        for (const Choice &model : models) {
            if (!fragment.trimmed().isEmpty() &&
                (model.label + u' ' + model.id).contains(fragment.trimmed(), Qt::CaseInsensitive))
                return model;
        }
    }
    return std::nullopt;
}

} // namespace

QString Preview::proposal() const
{
    const QHash<QString, QString> proposals{
        {"spawn", "Start an operator for: " + spoken.text},
        {"switch", "Switch to " + spoken.name},
        {"merge", "Merge " + spoken.name + " into " + spoken.target},
        {"pause", "Pause " + spoken.name},
        {"resume", "Resume " + spoken.name},
        {"dismiss", "Stop and dismiss " + spoken.name + ", with its children"},
        {"wake", "Switch Drive on"},
        {"sleep", "Switch Drive off"}};
    const QString warning = suspect.isEmpty()
                                ? QString()
                                : QString(" It says \"%1\". Send it only if you mean that.").arg(suspect);
    return proposals.value(spoken.action, steps.isEmpty() ? QString("Ready to send.")
                                                          : "Tidied: " + steps.join(", ") + u'.') +
           warning;
}

QJsonObject toJson(const Preview &preview)
{
    return {{"proposal", preview.proposal()},
            {"action", preview.spoken.action},
            {"name", preview.spoken.name},
            {"target", preview.spoken.target},
            {"text", preview.spoken.text},
            {"mode", preview.spoken.mode},
            {"tier", preview.tier},
            {"isWorthShowing", preview.isWorthShowing},
            {"isModeNamed", preview.isModeNamed},
            {"steps", QJsonArray::fromStringList(preview.steps)}};
}

Preview Dictation::preview(const QString &chatId, const QString &text) const
{
    const QStringList names = m_context.registry.liveNames();
    if (text.size() > maxDictationLength)
        return {{.text = text}};
    // An order has no Undo, so a tangent's task is never tidied.
    if (const dictation::Spoken order = dictation::readControlWords(text, names); !order.action.isEmpty())
        return {.spoken = order, .isWorthShowing = true};
    if (!m_context.settings.driveEnabled && !dictation::startsWithWakeWords(text))
        return {{.text = text}};
    const dictation::Cleaned cleaned = dictation::clean(text, m_context.settings.glossary);
    Preview preview{
        dictation::readControlWords(cleaned.text, names), cleaned.steps, cleaned.suspect, {}, true};
    dictation::Spoken &spoken = preview.spoken;
    if (spoken.action == "spawn") {
        const QString asSaid =
            text.mid(std::max<qsizetype>(0, text.indexOf("tangent", 0, Qt::CaseInsensitive)));
        const dictation::Spoken order = dictation::readControlWords(asSaid, names);
        return {.spoken = {.action = "spawn", .text = order.action == "spawn" ? order.text : text},
                .isWorthShowing = true};
    }
    if (!spoken.action.isEmpty())
        return preview;
    if (spoken.text != cleaned.text)
        preview.steps.prepend("control words");
    preview.isModeNamed = !spoken.mode.isEmpty();
    if (!preview.isModeNamed)
        spoken.mode = dictation::modeFor(spoken.text);
    // A mode that was asked for stays, so that the prompt is refused rather than run in another.
    if (const Chat *chat = m_context.hub.roster.chat(chatId);
        !chat || modeOf(*chat) == spoken.mode || (!preview.isModeNamed && !chat->can(Ability::Modes)))
        spoken.mode.clear();
    if (!spoken.mode.isEmpty())
        preview.tier = spoken.mode == "plan" ? QString("planning") : QString("execution");
    preview.isWorthShowing = !preview.steps.isEmpty() || !preview.suspect.isEmpty() ||
                             !spoken.mode.isEmpty() ||
                             (m_model.isConfigured() && text.size() > longEnoughToRewrite);
    return preview;
}

void Dictation::rewrite(const QString &askerId, const QString &text, const llm::Answered &reply)
{
    cancelRewrite(askerId);
    if (text.trimmed().isEmpty() || text.size() > maxDictationLength) {
        reply(Error{code::badRequest, "Only a text of 1 to 4,000 characters can be rewritten."});
        return;
    }
    const auto running = std::make_shared<Rewrite>();
    running->done = reply;
    m_rewrites.insert(askerId, running);
    m_model.ask(
        running.get(), {llm::Tier::Routing, rewriting, text},
        [text, &own = *running](const Result<QString> &answer) {
            const llm::Answered done = std::exchange(own.done, {});
            QStringList lost = dictation::Masked::of(text).literals;
            lost.removeIf([&answer](const QString &literal) { return !answer || answer->contains(literal); });
            if (!answer)
                done(answer);
            else if (!lost.isEmpty())
                done(Error{code::modelFailed, QString("The model changed %1, so your words were kept.")
                                                  .arg(cutAt(lost.first().simplified(), 60))});
            else if (answer->trimmed().isEmpty())
                done(Error{code::modelFailed, "The model's answer was empty, so your words were kept."});
            else
                done(answer->trimmed());
        });
}

void Dictation::cancelRewrite(const QString &askerId)
{
    if (const auto last = m_rewrites.take(askerId); last && last->done)
        last->done(Error{code::discarded, "The rewrite was cancelled."});
}

void Dictation::applyMode(const Actor &actor, const QString &chatId, const QString &mode,
                          const llm::Answered &done)
{
    m_context.runner.setMode(actor, chatId, mode, [this, actor, chatId, mode, done](const Outcome &outcome) {
        if (outcome.ok)
            applyTier(actor, chatId, mode, done);
        else
            done(Error{outcome.code, outcome.message});
    });
}

void Dictation::applyTier(const Actor &actor, const QString &chatId, const QString &mode,
                          const llm::Answered &done)
{
    const QString said = mode.left(1).toUpper() + mode.mid(1) + " mode";
    m_context.runner.operate(
        actor, chatId, {ChatControl::Kind::ListModels},
        [this, actor, chatId, mode, said, done](const Outcome &listed) {
            const Chat *chat = m_context.hub.roster.chat(chatId);
            const auto model = firstFitting(mode == "plan" ? m_context.settings.cursorPlanningModels
                                                           : m_context.settings.cursorExecutionModels,
                                            listed.ok && chat ? chat->model.available : QList<Choice>());
            if (!model) {
                done(QString(said + ". The model is as it was: " +
                             (listed.ok ? QString("Cursor offers none of that tier.") : listed.message)));
                return;
            }
            m_context.runner.operate(
                actor, chatId, {ChatControl::Kind::SetModel, model->id},
                [said, label = model->label, done](const Outcome &set) {
                    done(QString(set.ok ? QString(said + ", with " + label + u'.')
                                        : QString(said + ". The model is as it was: " + set.message)));
                });
        });
}

} // namespace cr
