#pragma once

#include "platform/Processes.h"
#include "settings/Settings.h"
#include "support/Probe.h"

#include <QDirIterator>
#include <QSettings>
#include <QStandardPaths>

#include <qt_windows.h>

namespace cr::test {

/// The user's Windows, with nothing of ours in it before or after, and the installers of the stand-in.
struct InstallerScene {
    const QString built = QCoreApplication::applicationDirPath();
    const QString menu = QStandardPaths::writableLocation(QStandardPaths::ApplicationsLocation);
    const QString desktop = QStandardPaths::writableLocation(QStandardPaths::DesktopLocation);
    const QString data = defaultSettings({}).dataDir;
    QString home =
        QDir::fromNativeSeparators(qEnvironmentVariable("LOCALAPPDATA")) + "/Programs/CursorRemote";
    AwkwardFolder scratch;
    const QString rulesFile = scratch.filePath("rules");

    InstallerScene()
    {
        _wputenv_s(L"STAND_IN_LOG", scratch.filePath("log").toStdWString().c_str());
        _wputenv_s(L"NETSH_RULES", rulesFile.toStdWString().c_str());
        clear();
    }
    ~InstallerScene() { clear(); }
    Q_DISABLE_COPY_MOVE(InstallerScene)

    QString app() const { return home + "/cursor-remote.exe"; }

    // These return the exit code. NSIS takes a folder last, and without quotes.
    int install(const QString &version, const QString &options = {}) const
    {
        return run(built + "/setup-" + version + ".exe", options);
    }
    int uninstall(const QString &options = {}) const
    {
        // It would run a copy of itself anyway, but then return at once.
        const QString copy = scratch.filePath("uninstall.exe");
        QFile::remove(copy);
        QFile::copy(home + "/uninstall.exe", copy);
        return run(copy, options + " _?=" + QDir::toNativeSeparators(home));
    }

    /// What the stand-ins have done.
    QStringList events() const { return linesOf(scratch.filePath("log")); }

    bool waitFor(const QString &event) const
    {
        if (QTest::qWaitFor([&] { return events().contains(event); }, processTimeoutMs))
            return true;
        qWarning() << "The stand-ins did only this:" << events();
        return false;
    }

    bool start(const QString &program, const QStringList &arguments = {}) const
    {
        return QProcess::startDetached(program, arguments) &&
               waitFor((QStringList{QFileInfo(program).baseName(), "started"} + arguments).join(u' '));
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
