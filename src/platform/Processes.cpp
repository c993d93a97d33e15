#include "platform/Processes.h"

#include <QDir>
#include <QFileInfo>
#include <QProcess>

#include <thread>

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <array>
#include <memory>
#include <optional>
#include <tlhelp32.h>
#include <winternl.h>
#else
#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace cr {
namespace {

/// On a thread that nobody joins, since the process may run for longer than we do.
template <typename Wait>
std::future<int> awaitExit(Wait wait)
{
    std::packaged_task<int()> task(wait);
    std::future<int> exitCode = task.get_future();
    std::thread(std::move(task)).detach();
    return exitCode;
}

} // namespace

#ifdef Q_OS_WIN

namespace {

QString programOf(HANDLE process)
{
    std::array<wchar_t, 4096> path{};
    auto length = static_cast<DWORD>(path.size());
    const bool isKnown = QueryFullProcessImageNameW(process, 0, path.data(), &length);
    return isKnown ? QDir::fromNativeSeparators(QString::fromWCharArray(path.data(), length)) : QString();
}

/// Nothing if we may not read its memory, as when it runs as an administrator.
std::optional<QString> commandLineInMemory(DWORD processId)
{
    const std::unique_ptr<void, decltype(&CloseHandle)> process(
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, FALSE, processId), CloseHandle);
    const auto read = [&process](const void *from, void *to, size_t size) {
        return ReadProcessMemory(process.get(), from, to, size, nullptr) != 0;
    };
    PROCESS_BASIC_INFORMATION basics{};
    PEB block{};
    RTL_USER_PROCESS_PARAMETERS parameters{};
    if (!process ||
        NtQueryInformationProcess(process.get(), ProcessBasicInformation, &basics, sizeof(basics), nullptr) !=
            0 ||
        !read(basics.PebBaseAddress, &block, sizeof(block)) ||
        !read(block.ProcessParameters, &parameters, sizeof(parameters)))
        return std::nullopt;
    std::wstring line(parameters.CommandLine.Length / sizeof(wchar_t), L' ');
    if (!read(parameters.CommandLine.Buffer, line.data(), line.size() * sizeof(wchar_t)))
        return std::nullopt;
    return QString::fromStdWString(line);
}

/// This needs fewer rights, but is not documented, and Wine lacks it.
QString commandLineFromKernel(HANDLE process)
{
    constexpr int commandLineInformation = 60; // Since Windows 8.1, and not in its headers.
    struct Answer {
        UNICODE_STRING line;
        std::array<wchar_t, 32'768> storage;
    };
    const auto answer = std::make_unique<Answer>();
    const NTSTATUS status =
        NtQueryInformationProcess(process, static_cast<PROCESSINFOCLASS>(commandLineInformation),
                                  answer.get(), sizeof(Answer), nullptr);
    const auto length = static_cast<qsizetype>(answer->line.Length / sizeof(wchar_t));
    return status == 0 ? QString::fromWCharArray(answer->line.Buffer, length) : QString();
}

Process describeProcess(const PROCESSENTRY32W &entry)
{
    Process found{entry.th32ProcessID, entry.th32ParentProcessID};
    if (HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, entry.th32ProcessID)) {
        found.program = programOf(process);
        const auto inMemory = commandLineInMemory(entry.th32ProcessID);
        found.commandLine = inMemory ? *inMemory : commandLineFromKernel(process);
        found.commandLine.remove(u'"');
        // We do not read another's environment here. This is the script behind the `cursor` command.
        found.runsAsNode = found.commandLine.contains(R"(\out\cli.js)");
        CloseHandle(process);
    }
    return found;
}

bool isInOurSession(DWORD processId)
{
    DWORD ours = 0;
    DWORD theirs = 0;
    return ProcessIdToSessionId(GetCurrentProcessId(), &ours) && ProcessIdToSessionId(processId, &theirs) &&
           ours == theirs;
}

struct WindowSearch {
    DWORD processId = 0;
    QList<HWND> found;
};

BOOL CALLBACK collectIfItsWindow(HWND window, LPARAM parameter)
{
    auto &search = *reinterpret_cast<WindowSearch *>(parameter);
    DWORD owner = 0;
    GetWindowThreadProcessId(window, &owner);
    // Tooltips and menus are windows too.
    const bool isMain =
        !GetWindow(window, GW_OWNER) && (GetWindowLongPtrW(window, GWL_EXSTYLE) & WS_EX_TOOLWINDOW) == 0;
    if (owner == search.processId && IsWindowVisible(window) && isMain)
        search.found.append(window);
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
            found.append(describeProcess(entry));
    }
    CloseHandle(snapshot);
    return found;
}

bool isRunning(qint64 processId)
{
    const std::unique_ptr<void, decltype(&CloseHandle)> process(
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, static_cast<DWORD>(processId)), CloseHandle);
    DWORD exitCode = 0;
    return process && GetExitCodeProcess(process.get(), &exitCode) && exitCode == STILL_ACTIVE;
}

std::future<int> startDetached(const QString &program, const QStringList &arguments,
                               const QProcessEnvironment &environment)
{
    QProcess starter;
    starter.setProgram(program);
    starter.setArguments(arguments);
    starter.setProcessEnvironment(environment);
    starter.setWorkingDirectory(QDir::homePath());
    starter.setStandardInputFile(QProcess::nullDevice());
    starter.setStandardOutputFile(QProcess::nullDevice());
    starter.setStandardErrorFile(QProcess::nullDevice());
    qint64 id = 0;
    if (!starter.startDetached(&id))
        return {};
    HANDLE process =
        OpenProcess(SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, static_cast<DWORD>(id));
    return awaitExit([process] {
        DWORD exitCode = 0; // Of one that has gone already, nothing worse is known.
        if (process) {
            WaitForSingleObject(process, INFINITE);
            GetExitCodeProcess(process, &exitCode);
            CloseHandle(process);
        }
        return static_cast<int>(exitCode);
    });
}

bool askToClose(qint64 processId)
{
    WindowSearch search{static_cast<DWORD>(processId)};
    EnumWindows(collectIfItsWindow, reinterpret_cast<LPARAM>(&search));
    // Of windows that are closed one by one, only the last would be reopened.
    return search.found.size() == 1 && PostMessageW(search.found.first(), WM_CLOSE, 0, 0);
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

/// The list that exec takes. `storage` must outlive it.
std::vector<char *> nullTerminated(const QStringList &words, QByteArrayList &storage)
{
    std::vector<char *> pointers;
    for (const QString &word : words) {
        storage.append(word.toLocal8Bit());
        pointers.push_back(storage.last().data());
    }
    pointers.push_back(nullptr);
    return pointers;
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
             words.join(u' '), !valueAfter(environment, '\0', "ELECTRON_RUN_AS_NODE=").isEmpty()});
    }
    return found;
}

bool isRunning(qint64 processId)
{
    // Unlike a signal, this takes a zombie for dead.
    return QFileInfo::exists(QString("/proc/%1/exe").arg(processId));
}

/// QProcess::startDetached() forks twice, which loses the exit code.
std::future<int> startDetached(const QString &program, const QStringList &arguments,
                               const QProcessEnvironment &environment)
{
    QByteArrayList storage;
    const std::vector<char *> words = nullTerminated(QStringList{program} + arguments, storage);
    const std::vector<char *> variables = nullTerminated(environment.toStringList(), storage);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    if (QDir::home().exists())
        posix_spawn_file_actions_addchdir_np(&actions, QFile::encodeName(QDir::homePath()).constData());
    // A signal that we ignore would stay ignored.
    sigset_t everySignal;
    sigfillset(&everySignal);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &everySignal);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

    pid_t id = 0;
    const int failure =
        posix_spawn(&id, words.front(), &actions, &attributes, words.data(), variables.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0)
        return {};
    return awaitExit([id] {
        int status = 0;
        while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
        }
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    });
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
