#include "libs/process/Wsl.h"

#include <QRegularExpression>
#include <QSettings>

namespace cr::process {
namespace {

/// wsl.exe writes its own messages in UTF-16, unless told otherwise.
QString decodeWslMessage(const QByteArray &bytes)
{
    const QString text =
        bytes.contains('\0')
            ? QString::fromUtf16(reinterpret_cast<const char16_t *>(bytes.constData()), bytes.size() / 2)
            : QString::fromUtf8(bytes);
    return text.simplified();
}

} // namespace

bool isPlainWslName(const QString &distribution)
{
    static const QRegularExpression plainName(R"(\A\w[\w.-]*\z)");
    return plainName.match(distribution).hasMatch();
}

Result<Output> runInWsl(const QString &wsl, const QString &distribution, Invocation invocation,
                        const Timeout &timeout)
{
    // Without --exec, the user's shell would read the arguments.
    invocation.arguments = QStringList{"--distribution", distribution, "--exec"} + invocation.arguments;
    auto output = runProgram(wsl, invocation, timeout);
    // wsl.exe's own failures are -1, which no Linux program can return; as a byte that is 255.
    if (output && !output->isCut && (output->exitCode < 0 || output->exitCode == 255))
        return wslRefusal(distribution, *output);
    return output;
}

Error wslRefusal(const QString &distribution, const Output &output)
{
    const QString words = decodeWslMessage(output.complaint.isEmpty() ? output.text : output.complaint);
    return {failure::gitFailed,
            QString("WSL's %1 failed (%2). Check that \"wsl --distribution %1\" opens a shell.")
                .arg(distribution, words.left(300))};
}

QStringList listWslDistributions(const QString &wsl, WslState state, const Timeout &timeout)
{
#ifdef Q_OS_WIN
    // Every Windows has a wsl.exe, which may offer to install WSL when it is run.
    const QSettings registered(R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Lxss)",
                               QSettings::NativeFormat);
    if (registered.childGroups().isEmpty())
        return {};
#endif
    Invocation invocation{{"--list", "--quiet"}};
    if (state == WslState::Running)
        invocation.arguments.append("--running");
    const auto output = runProgram(wsl, invocation, timeout);
    if (!output || output->exitCode != 0)
        return {};
    return decodeWslMessage(output->text).split(u' ', Qt::SkipEmptyParts);
}

} // namespace cr::process
