#pragma once

#include <QStringList>
#include <QTextToSpeech>

namespace cr::desktop {

/// The system's voice, with a queue, which Qt 6.4's lacks. Its calls can block: give it a thread of its own.
class Voice : public QObject
{
    Q_OBJECT

public:
    /// Loads the engine, unless that has been done and it works.
    void open();
    /// Speaks after what is being said.
    void say(const QString &text);
    /// Also drops what waits.
    void stop();

signals:
    void unavailable();

private:
    void sayNext();

    std::unique_ptr<QTextToSpeech> m_engine;
    QStringList m_waiting;
};

} // namespace cr::desktop
