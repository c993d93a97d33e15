#pragma once

#include "libs/git/ChangeReader.h"
#include "support/ScopedVariable.h"
#include "support/ShellScript.h"

#include <QDirIterator>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace cr::test {

/// A real git repository with one commit, in a home folder of its own, and a reader of it.
/// With `inWsl` it is read through the stand-in for wsl.exe.
struct Project {
    QTemporaryDir home;
    ScopedVariable homeVariable{"HOME", home.path()};
    ScopedVariable configVariable{"XDG_CONFIG_HOME", home.filePath(".config")};
    ScopedVariable wslHome{"FAKE_WSL_HOME", home.path()};
    ScopedVariable path{"PATH",
                        (isWindows ? linuxProgramsFolder() : QFINDTESTDATA("../../fakes/cursor/wsl")) +
                            QDir::listSeparator() + qEnvironmentVariable("PATH")};
    /// A name that needs quoting wherever it is passed.
    QString root = home.filePath(isWindows ? QString("my 'shop'; $x") : QString("my \"shop\": $x"));
    process::Location location{root};
    std::optional<git::ChangeReader> reader{home.filePath("scratch")};
    git::BaselinePtr baseline;

    explicit Project(bool inWsl = false)
    {
        location.wslDistribution = inWsl ? QString("Ubuntu") : QString();
        QDir().mkpath(root);
        run("git config --global user.name Dev; git config --global user.email dev@example.com; git init -qb "
            "main;"
            "seq 1 20 >cart.js; seq 100 130 >tax.js; echo .env >.gitignore; git add .; git commit -qm First");
        if (inWsl)
            location.path = QString::fromUtf8(runShellScript(root, "printf %s \"$PWD\""));
    }

    /// Why the files that this script makes cannot be read here, or null.
    const char *obstacleIn(const QString &script) const
    {
        if (!isWindows || !location.wslDistribution.isEmpty())
            return nullptr;
        if (script.contains("ln -s"))
            return needsLinks;
        return script.contains(":(top)*") ? "Windows allows no such file name" : nullptr;
    }

    /// Runs a shell script in the repository. It must succeed.
    void run(const QString &script) const { runShellScript(root, script); }

    /// Returns once the files have been copied.
    void beginTurn()
    {
        baseline = reader->takeBaseline(location);
        changes();
    }

    Result<git::ChangeList> list()
    {
        return await<git::ChangeList>([this](auto reply) { reader->list(location, baseline, reply); });
    }

    Result<git::FileDiff> diff(const QString &file)
    {
        return await<git::FileDiff>([&](auto reply) { reader->diff(location, baseline, file, reply); });
    }

    Result<git::Patch> patch()
    {
        return await<git::Patch>([this](auto reply) { reader->patch(location, baseline, reply); });
    }

    /// Such as `M cart.js +1 -0, A logo.png binary`, or the error.
    QString changes()
    {
        const auto found = list();
        if (!found)
            return found.error().code + ": " + found.error().message;
        QStringList files;
        for (const git::FileChange &file : found->files) {
            const QStringList notes{file.additions
                                        ? QString("+%1 -%2").arg(*file.additions).arg(*file.deletions)
                                        : QString("text"),
                                    "binary", "too large", "symlink", "submodule"};
            files.append(QString("AMDR").at(static_cast<int>(file.status)) + QString(" ") +
                         (file.oldPath.isEmpty() ? QString() : file.oldPath + u'>') + file.path + u' ' +
                         notes[static_cast<int>(file.content)]);
        }
        return files.join(", ");
    }

    /// The file's added and removed lines, such as `-3 +three`, or the error's code.
    QString lines(const QString &file)
    {
        using enum git::HunkLine::Kind;
        const auto found = diff(file);
        if (!found) {
            qInfo() << found.error().message;
            return found.error().code;
        }
        QStringList changed;
        for (const git::Hunk &hunk : found->hunks) {
            for (const git::HunkLine &line : hunk.lines) {
                if (line.kind != Context)
                    changed.append(QChar(line.kind == Added ? u'+' : u'-') + line.text);
            }
        }
        return changed.join(u' ');
    }

    /// Our git folders, on either side of wsl.exe.
    QStringList copies() const
    {
        QStringList found;
        for (const char *folder : {"scratch", ".cache"}) {
            for (QDirIterator heads(home.filePath(QString::fromLatin1(folder)), {"HEAD"}, QDir::Files,
                                    QDirIterator::Subdirectories);
                 heads.hasNext();)
                found.append(heads.nextFileInfo().path());
        }
        return found;
    }

private:
    template <typename Value, typename Ask>
    static Result<Value> await(Ask ask)
    {
        std::optional<Result<Value>> answer;
        ask([&answer](const Result<Value> &result) { answer = result; });
        if (!QTest::qWaitFor([&answer] { return answer.has_value(); }, 60'000))
            qFatal("The reader did not reply.");
        return *answer;
    }
};

} // namespace cr::test
