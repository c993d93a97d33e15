#include "platform/Firewall.h"

#include <QCoreApplication>

#ifdef Q_OS_WIN
#include <QCryptographicHash>
#include <QDir>
#include <QProcess>

#include <qt_windows.h>

#include <array>
#include <objbase.h>
#include <shellapi.h>
#endif

namespace cr::firewall {
namespace {

struct FirewallWording {
    Q_DECLARE_TR_FUNCTIONS(Firewall)
};

} // namespace

#ifdef Q_OS_WIN

namespace {

/// Never from PATH, since it will run as an administrator.
QString systemProgram(const QString &name)
{
    std::array<wchar_t, MAX_PATH> folder{};
    GetSystemDirectoryW(folder.data(), static_cast<UINT>(folder.size()));
    return QString::fromWCharArray(folder.data()) + u'\\' + name;
}

/// Rules belong to the computer, and each of its users has a copy of the program.
QString ruleName(const QString &program)
{
    const QByteArray path = QDir::toNativeSeparators(program).toLower().toUtf8();
    const QByteArray mark = QCryptographicHash::hash(path, QCryptographicHash::Sha256).left(3);
    return "CursorRemote-" + QString::fromLatin1(mark.toHex());
}

QString netshCommand(const QString &action, const QString &program)
{
    return QString(R"("%1" advfirewall firewall %2 dir=in program="%3")")
        .arg(systemProgram("netsh.exe"), action, QDir::toNativeSeparators(program));
}

bool hasRule(const QString &program)
{
    QProcess netsh;
    netsh.start(systemProgram("netsh.exe"),
                {"advfirewall", "firewall", "show", "rule", "name=" + ruleName(program)});
    return netsh.waitForFinished() && netsh.exitStatus() == QProcess::NormalExit && netsh.exitCode() == 0;
}

/// One shell runs them all, so that the user is asked once. The last decides the result.
Result<> runAsAdministrator(const QStringList &commands)
{
    const QString line = commands.join(" & ");
    if (line.count(u'%') > commands.size())
        return Error{"firewall_failed",
                     FirewallWording::tr("Windows would misread the % signs in this program's path. Change "
                                         "its rule in Windows Security, under Firewall.")};
    const std::wstring shell = systemProgram("cmd.exe").toStdWString();
    const std::wstring arguments = QString(R"(/d /v:off /s /c "%1")").arg(line).toStdWString();
    SHELLEXECUTEINFOW start{};
    start.cbSize = sizeof(start);
    start.fMask = SEE_MASK_NOCLOSEPROCESS | SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI;
    start.hwnd = GetForegroundWindow(); // Without an owner, the question only flashes in the taskbar.
    start.lpVerb = L"runas";
    start.lpFile = shell.c_str();
    start.lpParameters = arguments.c_str();
    start.nShow = SW_HIDE;

    const HRESULT initialised = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    const bool isDeclined = !ShellExecuteExW(&start) && GetLastError() == ERROR_CANCELLED;
    if (SUCCEEDED(initialised))
        CoUninitialize();
    if (isDeclined)
        return Error{"firewall_declined",
                     FirewallWording::tr("The firewall is unchanged, since no administrator agreed. Try "
                                         "again, and answer Yes.")};
    DWORD exitCode = 1;
    if (start.hProcess) {
        constexpr DWORD timeoutMs = 60'000;
        WaitForSingleObject(start.hProcess, timeoutMs);
        GetExitCodeProcess(start.hProcess, &exitCode);
        CloseHandle(start.hProcess);
    }
    if (exitCode != 0)
        return Error{"firewall_failed",
                     FirewallWording::tr("Windows did not change the firewall, which another program or your "
                                         "organisation may manage. Change the rule for CursorRemote there.")};
    return {};
}

} // namespace

bool isSupported()
{
    return true;
}

Result<> allow(const QString &program)
{
    // Dismissing Windows' own question leaves a rule that blocks, and that would outrank ours.
    return runAsAdministrator(
        {netshCommand("delete rule name=all profile=private", program),
         netshCommand("add rule name=" + ruleName(program) + " action=allow protocol=tcp profile=private",
                      program)});
}

Result<> removeRule(const QString &program)
{
    return hasRule(program) ? runAsAdministrator({netshCommand("delete rule name=all", program)})
                            : Result<>();
}

#else

bool isSupported()
{
    return false;
}

Result<> allow(const QString &)
{
    return Error{"firewall_failed", FirewallWording::tr("Only Windows' firewall can be changed from here. "
                                                        "Open CursorRemote's port in your own.")};
}

Result<> removeRule(const QString &)
{
    return {};
}

#endif

} // namespace cr::firewall
