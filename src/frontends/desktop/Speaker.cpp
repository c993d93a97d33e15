#include "frontends/desktop/Speaker.h"

#include "frontends/desktop/Voice.h"

namespace cr::desktop {

Speaker::Speaker(const Context &context, Shell &shell)
    : m_speech(context.drive.speech), m_shell(shell), m_voice(new Voice)
{
    m_voice->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, m_voice, &QObject::deleteLater);
    connect(m_voice, &Voice::unavailable, this, [this] {
        follow(Verbosity::Off);
        m_shell.post(
            {"voice", tr("This computer has no voice"),
             tr("Nothing is read aloud here. On Linux, install speech-dispatcher-espeak-ng; then choose "
                "the setting again."),
             Shell::SettingsScreen});
    });
    m_thread.start();
    connect(&context.settings, &SettingsStore::changed, this,
            [this, &now = context.settings.current()](const Settings &before) {
                if (before.speech != now.speech)
                    follow(now.speech);
            });
    follow(context.settings.current().speech);
}

Speaker::~Speaker()
{
    m_thread.quit();
    m_thread.wait();
}

void Speaker::follow(Verbosity verbosity)
{
    const auto say = [this](const QString &text) {
        QMetaObject::invokeMethod(m_voice, [voice = m_voice, text] { voice->say(text); });
    };
    const auto stop = [this] { QMetaObject::invokeMethod(m_voice, &Voice::stop); };
    stop();
    m_shell.dismiss("voice");
    if (verbosity != Verbosity::Off)
        QMetaObject::invokeMethod(m_voice, &Voice::open);
    m_speech.listen(this, {verbosity, say, stop});
}

} // namespace cr::desktop
