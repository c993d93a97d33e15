#include "platform/screen/SystemScreen.h"

#ifdef Q_OS_WIN

#include "platform/UserIdle.h"

#include <QFileInfo>
#include <QScopeGuard>
#include <qt_windows.h>

#include <wtsapi32.h>

#include <algorithm>
#include <array>

namespace cr {
namespace {

HWND handleOf(quintptr window)
{
    return reinterpret_cast<HWND>(window);
}

QString programOf(HWND window)
{
    DWORD id = 0;
    GetWindowThreadProcessId(window, &id);
    const HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id);
    if (!process)
        return {};
    std::array<wchar_t, 1024> path{};
    DWORD length = DWORD(path.size());
    const bool isKnown = QueryFullProcessImageNameW(process, 0, path.data(), &length) != 0;
    CloseHandle(process);
    return isKnown ? QFileInfo(QString::fromWCharArray(path.data())).completeBaseName().toLower() : QString();
}

BOOL CALLBACK addWindow(HWND window, LPARAM list)
{
    std::array<wchar_t, 512> title{};
    if (IsWindowVisible(window) && !GetWindow(window, GW_OWNER) &&
        GetWindowTextW(window, title.data(), int(title.size())) > 0)
        reinterpret_cast<QList<Screen::Window> *>(list)->append(
            {reinterpret_cast<quintptr>(window), QString::fromWCharArray(title.data()), programOf(window)});
    return TRUE;
}

/// The picture before the password box is on the ordinary desktop, so the session has to be asked too.
bool isSessionLocked()
{
    // WTSSessionInfoEx and the start of its answer, which MinGW's headers lack.
    constexpr auto extendedInfo = static_cast<WTS_INFO_CLASS>(25);
    constexpr LONG unlocked = 1;
    struct Answer {
        DWORD level;
        alignas(8) ULONG id;
        WTS_CONNECTSTATE_CLASS state;
        LONG flags;
    };
    LPWSTR buffer = nullptr;
    DWORD size = 0;
    if (!WTSQuerySessionInformationW(WTS_CURRENT_SERVER_HANDLE, WTS_CURRENT_SESSION, extendedInfo, &buffer,
                                     &size))
        return true;
    const auto *session = reinterpret_cast<const Answer *>(buffer);
    const bool isLocked = size < sizeof(Answer) || session->flags != unlocked || session->state != WTSActive;
    WTSFreeMemory(buffer);
    return isLocked;
}

void sendMouse(DWORD flags)
{
    INPUT input{};
    input.type = INPUT_MOUSE;
    input.mi.dwFlags = flags;
    SendInput(1, &input, sizeof(INPUT));
}

/// Qt has made the process aware of each monitor's scale, so these calls deal in real pixels.
class WindowsScreen : public Screen
{
public:
    bool isLocked() override
    {
        const HDESK desktop = OpenInputDesktop(0, FALSE, DESKTOP_READOBJECTS);
        if (!desktop)
            return true;
        std::array<wchar_t, 64> name{};
        GetUserObjectInformationW(desktop, UOI_NAME, name.data(), DWORD(sizeof(name) - sizeof(wchar_t)),
                                  nullptr);
        CloseDesktop(desktop);
        return QString::fromWCharArray(name.data()).toLower() != "default" || isSessionLocked();
    }

    std::chrono::milliseconds idleTime() override
    {
        return userIdleTime().value_or(std::chrono::milliseconds(0));
    }

    QList<Window> windows() override
    {
        QList<Window> listed;
        EnumWindows(addWindow, reinterpret_cast<LPARAM>(&listed));
        return listed;
    }

    quintptr foreground() override { return reinterpret_cast<quintptr>(GetForegroundWindow()); }

    void raise(quintptr window) override
    {
        if (IsIconic(handleOf(window)))
            ShowWindowAsync(handleOf(window), SW_RESTORE);
        sendMouse(0); // Only the program that gave the last input may move the focus.
        SetForegroundWindow(handleOf(window));
    }

    QRect areaOf(quintptr window) override
    {
        RECT inside{};
        POINT corner{};
        if (!GetClientRect(handleOf(window), &inside) || !ClientToScreen(handleOf(window), &corner))
            return {};
        return {corner.x, corner.y, inside.right, inside.bottom};
    }

    bool isOnTopAt(quintptr window, QPoint point) override
    {
        return GetAncestor(WindowFromPoint({point.x(), point.y()}), GA_ROOT) == handleOf(window);
    }

    GreyPicture capture(const QRect &area) override
    {
        BITMAPINFO format{};
        format.bmiHeader = {DWORD(sizeof(BITMAPINFOHEADER)), area.width(), -area.height(), 1, 32, BI_RGB};
        void *colours = nullptr;
        const HDC screen = GetDC(nullptr);
        const HDC copy = CreateCompatibleDC(screen);
        const HBITMAP bitmap = CreateDIBSection(screen, &format, DIB_RGB_COLORS, &colours, nullptr, 0);
        const auto release = qScopeGuard([&] {
            DeleteDC(copy);
            DeleteObject(bitmap);
            ReleaseDC(nullptr, screen);
        });
        if (!bitmap || !SelectObject(copy, bitmap) ||
            !BitBlt(copy, 0, 0, area.width(), area.height(), screen, area.x(), area.y(),
                    SRCCOPY | CAPTUREBLT))
            return {};
        GdiFlush();
        return greyOf(area.size(), static_cast<const uchar *>(colours));
    }

    QPoint pointer() override
    {
        POINT point{};
        GetCursorPos(&point);
        return {point.x, point.y};
    }

    void movePointer(QPoint point) override { SetCursorPos(point.x(), point.y()); }

    void click() override
    {
        const bool isSwapped = GetSystemMetrics(SM_SWAPBUTTON) != 0;
        sendMouse(isSwapped ? MOUSEEVENTF_RIGHTDOWN : MOUSEEVENTF_LEFTDOWN);
        sendMouse(isSwapped ? MOUSEEVENTF_RIGHTUP : MOUSEEVENTF_LEFTUP);
    }

    bool canType(const QString &) override
    {
        return std::ranges::none_of(std::array{VK_CONTROL, VK_MENU, VK_SHIFT, VK_LWIN, VK_RWIN},
                                    [](int key) { return GetAsyncKeyState(key) < 0; });
    }

    void type(const QString &text) override
    {
        for (const QChar letter : text) {
            std::array<INPUT, 2> strokes{};
            strokes[0].type = INPUT_KEYBOARD;
            if (letter == u'\n' || letter == u'\b') {
                strokes[0].ki.wVk = letter == u'\n' ? VK_RETURN : VK_BACK;
                strokes[0].ki.wScan = WORD(MapVirtualKeyW(strokes[0].ki.wVk, MAPVK_VK_TO_VSC));
            } else {
                strokes[0].ki.wScan = letter.unicode();
                strokes[0].ki.dwFlags = KEYEVENTF_UNICODE;
            }
            strokes[1] = strokes[0];
            strokes[1].ki.dwFlags |= KEYEVENTF_KEYUP;
            SendInput(UINT(strokes.size()), strokes.data(), sizeof(INPUT));
        }
    }
};

} // namespace

Result<std::unique_ptr<Screen>> openSystemScreen()
{
    return std::unique_ptr<Screen>(std::make_unique<WindowsScreen>());
}

} // namespace cr

#endif
