#pragma once

#include "frontends/desktop/Shell.h"
#include "platform/Voice.h"

namespace cr::desktop {

/// Lends the system's voice to what is to be read aloud, while the setting asks for that.
class Speaker : public QObject
{
    Q_OBJECT

public:
    Speaker(const Parts &parts, Shell &shell);

private:
    void follow(Verbosity verbosity);

    Speech &m_speech;
    Shell &m_shell;
    Voice m_voice;
};

} // namespace cr::desktop
