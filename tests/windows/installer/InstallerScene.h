#pragma once

#include "platform/Processes.h"
#include "settings/Settings.h"
#include "support/Probe.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QSettings>
#include <QStandardPaths>

#include <qt_windows.h>

namespace cr::test {

/// The user's Windows, with nothing of ours in it before or after, and two versions of the installer.
struct InstallerScene {
    struct Version {
        QString name;
        QString installer;
        QString stage;
    };

    const QString built = QCoreApplication::applicationDirPath();
    const Version old{"0.0.1-rc1", built + "/old-setup.exe", built + "/windows/old-stage"};
    const Version current{PROJECT_VERSION, DIST_FOLDER "/CursorRemote-" PROJECT_VERSION "-setup.exe",
                          STAGE_FOLDER};
    const QString menu = QStandardPaths::writableLocation(QStandardPaths::ApplicationsLocation);
    const QString desktop = QStandardPaths::writableLocation(QStandardPaths::DesktopLocation);
    const QString data = defaultSettings({}).dataDir;
    QString home =
        QDir::fromNativeSeparators(qEnvironmentVariable("LOCALAPPDATA")) + "/Programs/CursorRemote";
    AwkwardFolder scratch;
    const QString rulesFile = scratch.filePath("rules");

    InstallerScene()
    {
        _wputenv_s(L"NETSH_RULES", rulesFile.toStdWString().c_str());
        clear();
    }
    ~InstallerScene() { clear(); }
    Q_DISABLE_COPY_MOVE(InstallerScene)

    QString app() const { return home + "/cursor-remote.exe"; }
    QString cli() const { return home + "/cursor-remote-cli.exe"; }

    // These return the exit code. NSIS takes a folder last, and without quotes.
    int install(const Version &version, const QString &options = {}) const
    {
        return run(version.installer, options);
    }
    int uninstall(const QString &options = {}) const
    {
        // It would run a copy of itself anyway, but then return at once.
        const QString copy = scratch.filePath("uninstall.exe");
        QFile::remove(copy);
        QFile::copy(home + "/uninstall.exe", copy);
        return run(copy, options + " _?=" + QDir::toNativeSeparators(home));
    }

    /// The command lines of our programs, from their names on.
    static QStringList running()
    {
        QStringList lines;
        for (const Process &process : findProcesses("cursor-remote")) {
            const QString name = QFileInfo(process.program).fileName();
            lines.append(QString(name + process.commandLine.section(name, 1)).simplified());
        }
        lines.sort();
        return lines;
    }

    /// Waits for an instance to answer in that data folder, or in the usual one. Gives its process, or 0.
    qint64 answering(const QString &dataDir = {}) const
    {
        qint64 id = 0;
        const auto answers = [&] {
            QProcess status;
            status.setEnvironment(QProcess::systemEnvironment() << "DATA_DIR=" + dataDir);
            status.start(current.stage + "/cursor-remote-cli.exe", {"status", "--json"});
            status.waitForFinished();
            id = QJsonDocument::fromJson(status.readAllStandardOutput())["pid"].toInteger();
            return id != 0;
        };
        return QTest::qWaitFor(answers, processTimeoutMs) ? id : 0;
    }

    qint64 start(const QString &program, const QStringList &arguments = {}, const QString &dataDir = {}) const
    {
        QProcess process;
        process.setProgram(program);
        process.setArguments(arguments);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        if (!arguments.contains("--data-dir"))
            environment.insert("DATA_DIR", dataDir);
        process.setProcessEnvironment(environment);
        return process.startDetached() ? answering(dataDir) : 0;
    }

    /// Copies the files that the zip holds, and gives that tray app.
    QString portableApp() const
    {
        for (const QString &file : filesIn(current.stage)) {
            const QFileInfo copy(scratch.filePath("portable/" + file));
            QDir().mkpath(copy.path());
            QFile::copy(current.stage + u'/' + file, copy.filePath());
        }
        return scratch.filePath("portable/cursor-remote.exe");
    }

    static QStringList filesIn(const QString &folder)
    {
        QStringList found;
        for (QDirIterator files(folder, QDir::Files | QDir::System | QDir::Hidden,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            found.append(QDir(folder).relativeFilePath(files.next()));
        found.sort();
        return found;
    }

    /// From our entry in Windows' list of installed apps.
    static QString listed(const QString &name)
    {
        return productList().value("CursorRemote/" + name).toString();
    }

    static void killAll()
    {
        for (const Process &process : findProcesses("cursor-remote")) {
            HANDLE handle =
                OpenProcess(PROCESS_TERMINATE | SYNCHRONIZE, FALSE, static_cast<DWORD>(process.id));
            TerminateProcess(handle, 1);
            WaitForSingleObject(handle, processTimeoutMs);
            CloseHandle(handle);
        }
    }

private:
    static QSettings productList()
    {
        return {R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Uninstall)",
                QSettings::NativeFormat};
    }

    static int run(const QString &program, const QString &options)
    {
        QProcess process;
        process.setNativeArguments("/S " + options);
        process.start(program, {});
        return process.waitForFinished(120'000) ? process.exitCode() : -1;
    }

    void clear() const
    {
        killAll();
        QDir(home).removeRecursively();
        QDir(data).removeRecursively();
        // Only shortcuts, and no subfolders: Wine follows links, and these folders can be links to the
        // host's.
        for (const QString &folder : {menu, menu + "/Startup", desktop}) {
            for (const QString &file : QDir(folder).entryList({"*.lnk"}, QDir::Files | QDir::System))
                QFile::remove(folder + u'/' + file);
        }
        productList().remove("CursorRemote");
    }
};

} // namespace cr::test
