#include "platform/UserIdle.h"

#include <QtGlobal>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace cr {

std::optional<std::chrono::milliseconds> userIdleTime()
{
#ifdef Q_OS_WIN
    LASTINPUTINFO input{sizeof(LASTINPUTINFO), 0};
    if (GetLastInputInfo(&input))
        return std::chrono::milliseconds(GetTickCount() - input.dwTime);
#endif
    return std::nullopt;
}

} // namespace cr
