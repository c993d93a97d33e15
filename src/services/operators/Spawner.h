#pragma once

#include "services/operators/questions/Grants.h"

namespace cr {

/// Starts operators, one at a time: opens a chat, sets its preset and mode, sends the task, and switches
/// back.
class Spawner
{
public:
    explicit Spawner(const OperatorContext &context) : m_context(context), m_grants(context) {}

    void spawn(const Direction &direction, const Director &director, const OnDirected &done);

private:
    struct Job {
        Direction direction;
        Director director;
        OnDirected done;
        Operator subject;
        QString preset;
        QString wishedPreset; ///< More than an agent may give, so the user is asked.
        QString shownBefore;
        QStringList notes;
    };

    Job &job() { return m_jobs.first(); }
    void start();
    Result<> enrol();
    Result<QString> parentIdFor(const Chat &chat, bool adopts);
    void choosePreset();
    void lowerPresetTo(const QString &ceiling, const QString &note);
    void openChat();
    void startNewChat();
    void prepare(const QString &chatId);
    void sendTask();
    void switchBack();
    void finish(const Result<> &result);

    const OperatorContext &m_context;
    Grants m_grants;
    QList<Job> m_jobs; ///< The first is under way.
};

} // namespace cr
