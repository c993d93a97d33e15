// Under Wine, a copy of this named NAME.exe runs the Linux program NAME beside it, with its own arguments,
// streams and exit code. Variables that hold a Windows path get the Linux one.
// Wine gives a Linux program none of its pipes, so the streams pass through sockets on loopback.
#include <winsock2.h>

#include <array>
#include <string>
#include <thread>
#include <vector>
#include <windows.h>

namespace {

template <typename Function>
Function wineFunction(const wchar_t *library, const char *name)
{
    return reinterpret_cast<Function>(
        reinterpret_cast<void *>(GetProcAddress(GetModuleHandleW(library), name)));
}

std::string utf8(const std::wstring &text)
{
    std::string bytes(text.size() * 3, '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                                     static_cast<int>(bytes.size()), nullptr, nullptr));
    return bytes;
}

std::string linuxPath(const std::wstring &path)
{
    const char *found =
        wineFunction<char *(*)(const wchar_t *)>(L"kernel32", "wine_get_unix_file_name")(path.c_str());
    if (!found)
        return utf8(path);
    // The drives are links, which a program that compares paths would see through.
    std::string name = found;
    if (const size_t drive = name.find("/dosdevices/z:"); drive != std::string::npos)
        return name.substr(drive + sizeof("/dosdevices/z:") - 1);
    const size_t drive = name.find("dosdevices/c:");
    return drive == std::string::npos ? name : name.replace(drive, sizeof("dosdevices/c:") - 1, "drive_c");
}

std::vector<std::string> linuxCommand(unsigned short port)
{
    const std::string stream = "/dev/tcp/127.0.0.2/" + std::to_string(port);
    std::vector<std::string> words{"/usr/bin/setpriv",
                                   "--pdeathsig",
                                   "KILL",
                                   "/bin/bash",
                                   "-c",
                                   "exec env -i \"$@\" <" + stream + " >" + stream + " 2>" + stream,
                                   "-"};
    for (const wchar_t *entry = GetEnvironmentStringsW(); *entry; entry += wcslen(entry) + 1) {
        const std::wstring variable = entry;
        const size_t value = variable.find(L'=') + 1;
        const bool isPath = variable.find(L':', value) == value + 1;
        if (value > 1)
            words.push_back(utf8(variable.substr(0, value)) +
                            (isPath ? linuxPath(variable.substr(value)) : utf8(variable.substr(value))));
    }
    words.emplace_back("PATH=/usr/bin");

    std::wstring self(MAX_PATH, L'\0');
    self.resize(GetModuleFileNameW(nullptr, self.data(), MAX_PATH) - wcslen(L".exe"));
    words.push_back(linuxPath(self));
    int count = 0;
    wchar_t **arguments = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int at = 1; at < count; ++at)
        words.push_back(utf8(arguments[at]));
    return words;
}

void passInput(SOCKET socket)
{
    std::array<char, 65'536> bytes{};
    DWORD size = 0;
    while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes.data(), bytes.size(), &size, nullptr) && size > 0)
        send(socket, bytes.data(), static_cast<int>(size), 0);
    shutdown(socket, SD_SEND);
}

void passOutput(SOCKET socket, DWORD stream)
{
    std::array<char, 65'536> bytes{};
    DWORD written = 0;
    for (int size = 0; (size = recv(socket, bytes.data(), bytes.size(), 0)) > 0;)
        WriteFile(GetStdHandle(stream), bytes.data(), size, &written, nullptr);
}

} // namespace

int main()
{
    WSADATA version{};
    WSAStartup(MAKEWORD(2, 2), &version);
    const SOCKET listener = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET};
    // On 127.0.0.1, other tests call ports that they believe to be free.
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK + 1);
    int size = sizeof(address);
    auto *anyAddress = reinterpret_cast<sockaddr *>(&address);
    if (bind(listener, anyAddress, size) != 0 || listen(listener, 3) != 0 ||
        getsockname(listener, anyAddress, &size) != 0)
        return 127;

    std::thread streams([listener] {
        std::thread(passInput, accept(listener, nullptr, nullptr)).detach();
        const std::jthread output(passOutput, accept(listener, nullptr, nullptr), STD_OUTPUT_HANDLE);
        passOutput(accept(listener, nullptr, nullptr), STD_ERROR_HANDLE);
    });
    std::vector<std::string> words = linuxCommand(ntohs(address.sin_port));
    std::vector<char *> pointers;
    for (std::string &word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    const int exitCode =
        wineFunction<int (*)(char **, int)>(L"ntdll", "__wine_unix_spawnvp")(pointers.data(), TRUE);
    streams.join();
    TerminateProcess(GetCurrentProcess(), exitCode);
}
