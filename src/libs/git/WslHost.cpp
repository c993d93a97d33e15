#include "libs/git/Host.h"
#include "libs/process/Wsl.h"

#include <QCryptographicHash>

using namespace std::chrono_literals;

namespace cr::git {
namespace {

constexpr int exitOfMissingProgram = 127;
constexpr int exitOfXargsWhenSomeFailed = 123;

/// One call, since each costs a start of wsl.exe. It also clears what earlier runs left behind.
constexpr char makeGitFolderScript[] =
    "set -e; umask 077; root=\"$HOME/.cache/cursor-remote/$1\"; mkdir -p \"$root\"; "
    "for old in \"$root\"/*; do case \"${old##*/}\" in \"$2\"*) ;; *) rm -rf \"$old\" || :;; esac; done; "
    "made=$(mktemp -d \"$root/$2XXXXXX\"); trap 'rm -rf \"$made\"' EXIT; cd \"$made\"; "
    "mkdir objects refs info; printf %s \"$3\" >HEAD; cat >config; "
    "for file in \"$4\"/index \"$4\"/sharedindex.*; do [ ! -f \"$file\" ] || cp -p \"$file\" .; done; "
    "for file in \"$5\"/exclude \"$5\"/attributes; do [ ! -f \"$file\" ] || cp -p \"$file\" info; done; "
    "trap - EXIT; printf %s \"$made\"";

class WslHost : public Host
{
public:
    WslHost(QString wsl, QString distribution, Scratch scratch)
        : m_wsl(std::move(wsl)), m_distribution(std::move(distribution)), m_scratch(std::move(scratch))
    {
    }

    Result<Output> runGit(Invocation invocation, const Timeout &timeout) const override
    {
        // Windows' environment does not cross over.
        QStringList command{"env"};
        for (const QString &name : invocation.environment.keys())
            command.append(name + u'=' + invocation.environment.take(name));
        invocation.arguments = command + QStringList{"git"} + invocation.arguments;
        auto output = run(invocation, timeout);
        if (output && output->exitCode == exitOfMissingProgram)
            return Error{failure::gitMissing,
                         QString("Git is not installed in WSL's %1. Install it there.").arg(m_distribution)};
        return output;
    }

    QChar listSeparator() const override { return u':'; }

    Result<QHash<QString, Entry>> inspect(const QString &folder, const QStringList &paths,
                                          const Timeout &timeout) const override
    {
        Invocation invocation{{"xargs", "-0", "-r", "stat", "--printf=%A %s %Y %n\\0", "--"}};
        for (const QString &path : paths)
            invocation.input += (folder + u'/' + path).toUtf8() + '\0';
        const auto output = run(invocation, timeout);
        if (!output)
            return output.error();
        if (output->exitCode != 0 && output->exitCode != exitOfXargsWhenSomeFailed)
            return process::wslRefusal(m_distribution, *output);

        static const QHash<QString, Entry::Kind> kinds{
            {"-r", Entry::Kind::File}, {"lr", Entry::Kind::Symlink}, {"dr", Entry::Kind::Folder}};
        QHash<QString, Entry> entries;
        for (const QString &line : QString::fromUtf8(output->text).split(QChar::Null)) {
            if (kinds.contains(line.left(2)))
                entries.insert(line.section(u' ', 3).mid(folder.size() + 1),
                               {kinds[line.left(2)], line.section(u' ', 1, 1).toLongLong(),
                                line.section(u' ', 2, 2).toLongLong()});
        }
        return entries;
    }

    Result<QString> makeGitFolder(const Seed &seed, const Timeout &timeout) const override
    {
        const QString instance = QString::fromLatin1(
            QCryptographicHash::hash(m_scratch.root.toUtf8(), QCryptographicHash::Sha256).toHex().left(16));
        const auto output = run({.arguments = {"sh", "-c", makeGitFolderScript, "sh", instance, m_scratch.run,
                                               seed.head, seed.indexFolder, seed.infoFolder},
                                 .input = seed.config.toUtf8()},
                                timeout);
        if (!output)
            return output.error();
        // It is removed later, so it had better be ours.
        const QString path = QString::fromUtf8(output->text);
        if (output->exitCode != 0 || !path.contains(instance + u'/' + m_scratch.run))
            return process::wslRefusal(m_distribution, *output);
        return path;
    }

    void removeGitFolder(const QString &path) const override
    {
        // If this fails, the next run removes it.
        static_cast<void>(run({{"rm", "-rf", "--", path}}, {QDeadlineTimer(10s)}));
    }

private:
    Result<Output> run(Invocation invocation, const Timeout &timeout) const
    {
        return process::runInWsl(m_wsl, m_distribution, std::move(invocation), timeout);
    }

    QString m_wsl;
    QString m_distribution;
    Scratch m_scratch;
};

} // namespace

Result<std::shared_ptr<Host>> openWslHost(const Location &location, const Scratch &scratch)
{
    if (!process::isPlainWslName(location.wslDistribution))
        return Error{failure::noFolder, "This folder's WSL distribution has a name that we cannot pass to "
                                        "wsl.exe. Review its changes in Cursor."};
    const QString wsl = process::findProgram("wsl.exe", {});
    if (wsl.isEmpty())
        return Error{failure::gitMissing, "This folder is in WSL, but wsl.exe is not on the PATH. Run "
                                          "CursorRemote on Windows, with System32 on its PATH."};
    return std::shared_ptr<Host>(std::make_shared<WslHost>(wsl, location.wslDistribution, scratch));
}

} // namespace cr::git
