// Prints what a screen reader would find on the desktop, as a JSON array like that of the reader for Linux.
// Windows' own controls are read directly, and the tray app's through ../screen-reader-plugin.
#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocalSocket>
#include <QSet>

#include <qt_windows.h>

#include <iostream>

namespace {

constexpr int timeoutMs = 10'000;

QString textOf(HWND window)
{
    std::array<wchar_t, 1024> text{};
    SendMessageTimeoutW(window, WM_GETTEXT, text.size(), LPARAM(text.data()), 0, timeoutMs, nullptr);
    return QString::fromWCharArray(text.data());
}

void addControls(QJsonArray &all, HWND parent, const QString &window)
{
    for (HWND control = GetWindow(parent, GW_CHILD); control; control = GetWindow(control, GW_HWNDNEXT)) {
        RECT box{};
        if (!IsWindowVisible(control) || !GetWindowRect(control, &box))
            continue;
        const QJsonArray place{int(box.left), int(box.top), int(box.right - box.left),
                               int(box.bottom - box.top)};
        all.append(QJsonObject{{"window", window},
                               {"role", "control"},
                               {"name", textOf(control).remove(u'&')},
                               {"description", IsWindowEnabled(control) ? "" : "Not available"},
                               {"isInRealPixels", true},
                               {"box", place}});
        addControls(all, control, window);
    }
}

void addFromPlugin(QJsonArray &all, DWORD process)
{
    QLocalSocket plugin;
    plugin.connectToServer(QString("screen-reader-%1").arg(process));
    while (!plugin.canReadLine() && plugin.waitForReadyRead(timeoutMs)) {
    }
    for (const QJsonValue node : QJsonDocument::fromJson(plugin.readAll()).array())
        all.append(node);
}

} // namespace

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    SetProcessDPIAware();
    QJsonArray all;
    QSet<DWORD> processes;
    for (HWND window = GetTopWindow(nullptr); window; window = GetWindow(window, GW_HWNDNEXT)) {
        DWORD process = 0;
        if (!IsWindowVisible(window) || !GetWindowThreadProcessId(window, &process))
            continue;
        addControls(all, window, textOf(window));
        processes.insert(process);
    }
    for (const DWORD process : std::as_const(processes))
        addFromPlugin(all, process);
    std::cout << QJsonDocument(all).toJson(QJsonDocument::Compact).toStdString();
    return 0;
}
