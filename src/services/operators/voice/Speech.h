#pragma once

#include "services/operators/Summaries.h"
#include "settings/Settings.h"

#include <QMap>

namespace cr {

/// Decides what is read aloud. The desktop and each phone bring a voice of their own.
class Speech : public QObject
{
public:
    struct Listener {
        Verbosity verbosity = Verbosity::Off;
        std::function<void(const QString &)> say;
        std::function<void()> stop;
    };

    explicit Speech(Summaries &summaries) : m_summaries(summaries) {}

    /// Replaces `owner`'s earlier one, and ends with `owner`.
    void listen(QObject *owner, const Listener &listener);
    qsizetype listenerCount() const { return m_listeners.size(); }

    void say(const QString &text);
    /// For an agent's answer, which a model may shorten. `heading` is said first.
    void sayAnswer(const QString &heading, const QString &answer);
    void stop();

private:
    void tell(const QString &heading, const QString &text, const QString &terse);

    Summaries &m_summaries;
    QMap<QObject *, Listener> m_listeners;
    int m_stops = 0;
};

} // namespace cr
