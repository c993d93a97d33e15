#pragma once

#include "services/operators/FinishDigest.h"
#include "services/operators/Operators.h"
#include "services/operators/questions/AgentQuestions.h"
#include "services/operators/voice/Dictation.h"
#include "services/operators/voice/Speech.h"
#include "settings/SettingsStore.h"

namespace cr {

/// Directing agents: the operators, and what serves them.
class Drive : public QObject
{
    Q_OBJECT

public:
    /// The alerts, as far as they are needed here.
    struct Alarm {
        std::function<bool(const QString &project)> silences;
        std::function<void(const QString &chatId, const QString &project, const QString &reason,
                           const QString &words)>
            raise;
    };

    Drive(Hub &hub, Database &database, SettingsStore &settings, Presets &presets, llm::Client &model,
          Alarm alarm);

    /// While it is on, every prompt goes through the pipeline. Operators work either way.
    bool isOn() const { return m_settings.current().driveEnabled; }
    Result<> setOn(bool isOn);

    /// Of several projects', the oldest.
    std::optional<Operator> foreground() const;
    /// Cursor's own: that of the foreground operator's chat, else of the first chat on screen.
    QString mode() const;

    bool isSilenced(const Project &project) const { return m_alarm.silences(project.name); }
    /// Tells the user, and says whether an alert went out.
    bool tell(const Project &project, const QString &chatId, const QString &actor, const QString &reason,
              const QString &words);
    void noteFinish(const QString &chatId, const QString &chatName);

    Registry registry;
    CommandRunner runner;
    Decisions decisions;
    AgentQuestions questions;
    Memory memory;
    Summaries summaries;
    const OperatorContext context;
    Operators operators;
    FinishDigest finishDigest;
    Speech speech;
    Dictation dictation;
    llm::Client &model;

signals:
    /// The switch, an operator or the model may have.
    void changed();

private:
    SettingsStore &m_settings;
    Alarm m_alarm;
};

} // namespace cr
