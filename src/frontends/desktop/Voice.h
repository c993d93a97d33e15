#pragma once

#include <QStringList>
#include <QTextToSpeech>

namespace cr::desktop {

/// The system's voice, with a queue, which Qt 6.4's lacks. Its calls can block: give it a thread of its own.
class Voice : public QObject
{
    Q_OBJECT

public:
    /// Loads the engine anew.
    void open();
    /// Speaks after what is being said.
    void say(const QString &text);
    /// Also drops what waits.
    void stop();

signals:
    void unavailable();

private:
    void followState(QTextToSpeech::State state);
    void sayNext();

    std::unique_ptr<QTextToSpeech> m_engine;
    QStringList m_waiting;
    /// The engine's own state is late, and is Error at first where it has no voice for the user's locale.
    bool m_isSpeaking = false;
};

} // namespace cr::desktop
