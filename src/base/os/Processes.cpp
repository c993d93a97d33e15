#include "base/os/Processes.h"

#include <QDir>
#include <QFileInfo>

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <array>
#include <tlhelp32.h>
#else
#include <csignal>
#include <unistd.h>
#endif

namespace cr {

#ifdef Q_OS_WIN

namespace {

QString programOf(DWORD processId)
{
    HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, processId);
    if (!process)
        return {};
    std::array<wchar_t, 4096> path{};
    auto length = static_cast<DWORD>(path.size());
    const bool isKnown = QueryFullProcessImageNameW(process, 0, path.data(), &length);
    CloseHandle(process);
    return isKnown ? QDir::fromNativeSeparators(QString::fromWCharArray(path.data(), length)) : QString();
}

bool isInOurSession(DWORD processId)
{
    DWORD ours = 0;
    DWORD theirs = 0;
    return ProcessIdToSessionId(GetCurrentProcessId(), &ours) && ProcessIdToSessionId(processId, &theirs) &&
           ours == theirs;
}

struct Closing {
    DWORD processId = 0;
    bool anyAsked = false;
};

BOOL CALLBACK closeIfItsWindow(HWND window, LPARAM parameter)
{
    auto &closing = *reinterpret_cast<Closing *>(parameter);
    DWORD owner = 0;
    GetWindowThreadProcessId(window, &owner);
    if (owner == closing.processId && IsWindowVisible(window) && !GetWindow(window, GW_OWNER) &&
        PostMessageW(window, WM_CLOSE, 0, 0))
        closing.anyAsked = true;
    return TRUE;
}

} // namespace

QList<Process> findProcesses(const QString &word)
{
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    if (snapshot == INVALID_HANDLE_VALUE)
        return {};
    QList<Process> found;
    PROCESSENTRY32W entry{};
    entry.dwSize = sizeof(entry);
    for (bool more = Process32FirstW(snapshot, &entry); more; more = Process32NextW(snapshot, &entry)) {
        if (QString::fromWCharArray(entry.szExeFile).contains(word, Qt::CaseInsensitive) &&
            isInOurSession(entry.th32ProcessID))
            found.append({entry.th32ProcessID, entry.th32ParentProcessID, programOf(entry.th32ProcessID)});
    }
    CloseHandle(snapshot);
    return found;
}

bool askToClose(qint64 processId)
{
    Closing closing{static_cast<DWORD>(processId)};
    EnumWindows(closeIfItsWindow, reinterpret_cast<LPARAM>(&closing));
    return closing.anyAsked;
}

#else

namespace {

QByteArray readProcessFile(qint64 processId, const QString &name)
{
    QFile file(QString("/proc/%1/%2").arg(processId).arg(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QByteArray valueAfter(const QByteArray &entries, char separator, const QByteArray &prefix)
{
    for (const QByteArray &entry : entries.split(separator)) {
        if (entry.startsWith(prefix))
            return entry.mid(prefix.size()).trimmed();
    }
    return {};
}

} // namespace

QList<Process> findProcesses(const QString &word)
{
    QList<Process> found;
    for (const QFileInfo &folder : QDir("/proc").entryInfoList({"[0-9]*"}, QDir::Dirs, QDir::NoSort)) {
        if (folder.ownerId() != getuid())
            continue;
        const qint64 id = folder.fileName().toLongLong();
        // An update replaces the file under a running program.
        const QString program = QFile::symLinkTarget(folder.filePath() + "/exe").remove(" (deleted)");
        const QStringList words =
            QString::fromLocal8Bit(readProcessFile(id, "cmdline")).split(QChar(u'\0'), Qt::SkipEmptyParts);
        if (!program.section(u'/', -1).contains(word, Qt::CaseInsensitive) &&
            !words.value(0).contains(word, Qt::CaseInsensitive))
            continue;
        // Children inherit APPIMAGE, so it counts only for a program that lies in the mounted image.
        const QByteArray environment = readProcessFile(id, "environ");
        const QString mount = QString::fromLocal8Bit(valueAfter(environment, '\0', "APPDIR="));
        const bool isInImage = !mount.isEmpty() && program.startsWith(mount + u'/');
        found.append(
            {id, valueAfter(readProcessFile(id, "status"), '\n', "PPid:").toLongLong(), program,
             isInImage ? QString::fromLocal8Bit(valueAfter(environment, '\0', "APPIMAGE=")) : QString(),
             words.join(u' ')});
    }
    return found;
}

bool askToClose(qint64 processId)
{
    // Electron takes the first SIGTERM as Quit, and then stops catching it: a second one would kill.
    const quint64 caught =
        valueAfter(readProcessFile(processId, "status"), '\n', "SigCgt:").toULongLong(nullptr, 16);
    const bool catchesIt = (caught >> (SIGTERM - 1) & 1U) != 0;
    return catchesIt && kill(static_cast<pid_t>(processId), SIGTERM) == 0;
}

#endif

} // namespace cr
