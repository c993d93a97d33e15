#include "services/operators/Drive.h"
#include "hub/ChatChoice.h"

#include <QJsonArray>

#include <algorithm>

namespace cr {

Drive::Drive(Hub &hub, Database &database, SettingsStore &settings, Presets &presets, llm::Client &model,
             Alarm alarm)
    : registry(database), runner(hub), decisions(hub), questions(decisions, hub.roster, runner, database),
      memory(database),
      summaries(model, settings.current()), context{hub,
                                                    settings.current(),
                                                    presets,
                                                    registry,
                                                    runner,
                                                    decisions,
                                                    memory,
                                                    summaries,
                                                    [this](const Operator &one, const QString &words) {
                                                        tell(one.project, one.chatId, tr("Operators"),
                                                             tr("An operator needs you"), words);
                                                    }},
      operators(context), finishDigest(context), speech(summaries), dictation(context, model), model(model),
      m_settings(settings), m_alarm(std::move(alarm))
{
    connect(&registry, &Registry::changed, this, &Drive::changed);
    connect(&settings, &SettingsStore::changed, this, &Drive::changed);
    connect(&model, &llm::Client::changed, this, &Drive::changed);
    connect(&finishDigest, &FinishDigest::ready, this, [this](const Project &project, const QString &text) {
        tell(project, {}, tr("Operators"), tr("News from the background"), text);
    });
}

Result<> Drive::setOn(bool isOn)
{
    if (isOn == this->isOn())
        return {};
    if (m_settings.isOverridden(setting::driveEnabled))
        return Error{code::unavailable, tr("DRIVE_ENABLED is set in the environment. Change it there.")};
    return m_settings.set(setting::driveEnabled, isOn ? QString("true") : QString());
}

std::optional<Operator> Drive::foreground() const
{
    const auto active = std::ranges::find(registry.all(), Operator::State::Active, &Operator::state);
    return active == registry.all().end() ? std::nullopt : std::optional(*active);
}

QString Drive::mode() const
{
    const Roster &roster = context.hub.roster;
    const auto one = foreground();
    const Chat *chat = roster.chat(one ? one->chatId : chatAtHand(roster));
    return chat ? modeOf(*chat) : QString();
}

bool Drive::tell(const Project &project, const QString &chatId, const QString &actor, const QString &reason,
                 const QString &words)
{
    context.hub.events.record({"message", actor, chatId, words, "ok"});
    if (isSilenced(project))
        return false;
    m_alarm.raise(chatId, project.name, reason, words);
    return true;
}

void Drive::noteFinish(const QString &chatId, const QString &chatName)
{
    if (finishDigest.covers(chatId)) {
        finishDigest.noteFinish(chatId);
        return;
    }
    const Chat *chat = context.hub.roster.chat(chatId);
    if (!chat || speech.listenerCount() == 0 || isSilenced(projectOf(*chat)))
        return;
    const auto one = registry.liveOf(chatId);
    const QString name = one ? one->name : chatName;
    if (chat->status == AgentStatus::Idle)
        speech.sayAnswer(tr("%1 has finished.").arg(name),
                         latestAnswerIn(context.hub.roster.messages(chatId)));
    else
        speech.say(tr("%1 is no longer working.").arg(name));
}

} // namespace cr
