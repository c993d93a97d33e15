#include "frontends/desktop/Speaker.h"

namespace cr::desktop {

Speaker::Speaker(const Context &context, Shell &shell) : m_speech(context.drive.speech), m_shell(shell)
{
    connect(&context.settings, &SettingsStore::changed, this,
            [this, &now = context.settings.current()](const Settings &before) {
                if (before.speech != now.speech)
                    follow(now.speech);
            });
    follow(context.settings.current().speech);
}

void Speaker::follow(Verbosity verbosity)
{
    m_voice.stop();
    m_shell.dismiss("voice");
    if (verbosity != Verbosity::Off && !m_voice.isAvailable()) {
        m_shell.post(
            {"voice", tr("This computer has no voice"),
             tr("Nothing is read aloud here. On Linux, install espeak-ng; then choose the setting again."),
             Shell::SettingsScreen});
        verbosity = Verbosity::Off;
    }
    m_speech.listen(
        this, {verbosity, std::bind_front(&Voice::say, &m_voice), std::bind_front(&Voice::stop, &m_voice)});
}

} // namespace cr::desktop
