#pragma once

#include "frontends/desktop/Shell.h"

#include <QThread>

namespace cr::desktop {

class Voice;

/// Lends the system's voice to what is to be read aloud, while the setting asks for that.
class Speaker : public QObject
{
    Q_OBJECT

public:
    Speaker(const Context &context, Shell &shell);
    ~Speaker() override;
    Q_DISABLE_COPY_MOVE(Speaker)

private:
    void follow(Verbosity verbosity);

    Speech &m_speech;
    Shell &m_shell;
    QThread m_thread;
    Voice *m_voice; ///< Lives on `m_thread`, and is deleted when that ends.
};

} // namespace cr::desktop
