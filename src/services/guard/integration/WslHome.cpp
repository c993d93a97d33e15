#include "libs/workspace/Wsl.h"
#include "services/guard/integration/Home.h"
#include "services/guard/integration/HooksFile.h"

#include <QDir>

namespace cr::integration {
namespace {

/// A stopped distribution has to boot first.
constexpr std::chrono::seconds wslTimeout{60};

/// Prints three fields, each ended by a zero byte, and then the file. They are its path past any links,
/// letters for what is there, and our program, $1, as Linux names it, if it can be run.
constexpr char inspectScript[] =
    "set -e; folder=\"$HOME/.cursor\"; file=\"$folder/hooks.json\"; found=; "
    "if [ -L \"$folder\" ] && [ ! -e \"$folder\" ]; then found=x; file=\"$folder\"; "
    "elif [ -L \"$file\" ] && [ ! -e \"$file\" ]; then found=x; "
    "elif [ -e \"$file\" ]; then found=f; [ ! -L \"$file\" ] || file=$(readlink -f \"$file\"); fi; "
    "[ ! -d \"$folder\" ] || found=\"${found}d\"; [ ! -d \"$HOME/.cursor-server\" ] || found=\"${found}s\"; "
    "program=$(wslpath -u \"$1\" 2>/dev/null) && [ -x \"$program\" ] || program=; "
    "printf '%s\\0' \"$file\" \"$found\" \"$program\"; case $found in f*) cat \"$file\";; esac";

/// The file keeps its permissions, and stays whole unless all $2 bytes have come.
constexpr char writeScript[] = "set -e; mkdir -p \"${1%/*}\"; new=\"$1.$$.new\"; trap 'rm -f \"$new\"' EXIT; "
                               "[ ! -e \"$1\" ] || cp -p \"$1\" \"$new\"; cat >\"$new\"; "
                               "[ \"$(wc -c <\"$new\")\" -eq \"$2\" ]; mv -f \"$new\" \"$1\"";

QString findWsl()
{
    return workspace::findProgram("wsl.exe", {});
}

QStringList distributionsThatAre(workspace::WslState state)
{
    const QString wsl = findWsl();
    return wsl.isEmpty() ? QStringList()
                         : workspace::listWslDistributions(wsl, state, {QDeadlineTimer(wslTimeout)});
}

class WslHome : public Home
{
public:
    WslHome(QString wsl, QString distribution)
        : m_wsl(std::move(wsl)), m_distribution(std::move(distribution))
    {
    }

    Result<Found> inspect(const QString &dataDir) const override
    {
        const auto output = run(inspectScript, {QDir::toNativeSeparators(hooks_file::program())});
        if (!output)
            return output.error();
        const QByteArrayList fields = output->split('\0');
        const QString path = QString::fromUtf8(fields.value(0));
        const QByteArray letters = fields.value(1);
        const QByteArray bytes = fields.mid(3).join('\0');
        if (fields.size() < 4 || !path.startsWith(u'/'))
            return workspace::wslRefusal(m_distribution, {.text = *output});
        if (letters.contains('x'))
            return refusalOf(path, "is a link to something that is not there");
        if (bytes.size() > maxSharedFileSize)
            return refusalOf(path, "is over 100 KB");
        return Found{path, letters.contains('f') ? Content(bytes) : Content(), letters.contains('d'),
                     letters.contains('d') || letters.contains('s'),
                     commandFor(QString::fromUtf8(fields[2]), dataDir)};
    }

    Result<> apply(const Edit &edit) const override
    {
        const auto output =
            edit.after ? run(writeScript, {edit.path, QString::number(edit.after->size())}, *edit.after)
                       : run("rm -f \"$1\"", {edit.path});
        return output ? Result<>() : output.error();
    }

    void removeFolder() const override { static_cast<void>(run("rmdir \"$HOME/.cursor\"", {})); }

private:
    Result<QString> commandFor(const QString &program, const QString &dataDir) const
    {
        if (program.isEmpty())
            return Error{
                "wsl_failed",
                QString("WSL's %1 cannot run %2. Install CursorRemote on a drive that is mounted there; "
                        "see [automount] in its /etc/wsl.conf.")
                    .arg(m_distribution, QDir::toNativeSeparators(hooks_file::program()))};
        return hooks_file::commandFor(program, {"--user", "--wsl", m_distribution}, dataDir,
                                      hooks_file::Shell::Posix);
    }

    Result<QByteArray> run(const QString &script, const QStringList &arguments,
                           const QByteArray &input = {}) const
    {
        const workspace::Patience limits{QDeadlineTimer(wslTimeout)};
        const auto output = workspace::runInWsl(
            m_wsl, m_distribution,
            {.arguments = QStringList{"sh", "-c", script, "sh"} + arguments, .input = input}, limits);
        if (!output && limits.deadline.hasExpired())
            return workspace::wslRefusal(m_distribution, {.complaint = "no answer within a minute"});
        if (!output)
            return output.error();
        if (output->exitCode != 0)
            return workspace::wslRefusal(m_distribution, *output);
        return output->text;
    }

    QString m_wsl;
    QString m_distribution;
};

} // namespace

Result<std::unique_ptr<Home>> openWslHome(const QString &distribution)
{
    if (!workspace::isPlainWslName(distribution))
        return Error{"wsl_failed", "That is not the name of a WSL distribution; \"wsl --list\" shows them."};
    const QString wsl = findWsl();
    if (wsl.isEmpty())
        return Error{"wsl_failed",
                     "wsl.exe is not on the PATH. Run this on Windows, with System32 on its PATH."};
    return std::unique_ptr<Home>(std::make_unique<WslHome>(wsl, distribution));
}

QStringList runningWslDistributions()
{
    return distributionsThatAre(workspace::WslState::Running);
}

bool isWslDistribution(const QString &name)
{
    return distributionsThatAre(workspace::WslState::Any).contains(name, Qt::CaseInsensitive);
}

} // namespace cr::integration
