#include "platform/Shortcut.h"

#include "base/TextFile.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <filesystem>
#include <fstream>
#include <shlobj.h>
#include <sstream>
#endif

namespace cr {
namespace {

Error unwritableShortcut(const QString &path)
{
    return {"unwritable_file",
            QCoreApplication::translate("Shortcut", "Cannot change %1; check its permissions.")
                .arg(QDir::toNativeSeparators(path))};
}

#ifdef Q_OS_WIN

QString shortcutPath(const Shortcut &shortcut)
{
    // The folder has this name on disk in every language.
    const QString subfolder = shortcut.place == Shortcut::Place::LogIn ? QString("/Startup/") : QString("/");
    return QStandardPaths::writableLocation(QStandardPaths::ApplicationsLocation) + subfolder +
           shortcut.name + ".lnk";
}

/// Qt would follow the link, and its isShortcut() is true of any name that ends in .lnk.
bool isFileItself(const QString &path)
{
    return GetFileAttributesW(QDir::toNativeSeparators(path).toStdWString().c_str()) !=
           INVALID_FILE_ATTRIBUTES;
}

/// QFile would read what it leads to.
QByteArray bytesOfShortcut(const QString &path)
{
    std::ifstream file(std::filesystem::path(path.toStdWString()), std::ios::binary);
    std::ostringstream bytes;
    bytes << file.rdbuf();
    // Its words are in UTF-16.
    return QByteArray::fromStdString(bytes.str()).replace('\0', "");
}

/// Backslashes escape only before a quote, which includes the closing one.
QString quoteArgument(QString word)
{
    static const QRegularExpression beforeQuote(R"((\\+)(?="|\z))");
    return u'"' + word.replace(beforeQuote, R"(\1\1)").replace(u'"', "\\\"") + u'"';
}

Result<> writeShortcut(const Shortcut &shortcut, const QString &path)
{
    QStringList words;
    for (const QString &argument : shortcut.arguments)
        words.append(quoteArgument(argument));
    const auto native = [](const QString &file) { return QDir::toNativeSeparators(file).toStdWString(); };

    QDir().mkpath(QFileInfo(path).absolutePath());
    const HRESULT initialised = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
    bool isSaved = false;
    IShellLinkW *link = nullptr;
    if (SUCCEEDED(CoCreateInstance(CLSID_ShellLink, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&link)))) {
        link->SetPath(native(shortcut.program).c_str());
        link->SetArguments(words.join(u' ').toStdWString().c_str());
        link->SetWorkingDirectory(native(QFileInfo(shortcut.program).absolutePath()).c_str());
        if (IPersistFile *file = nullptr; SUCCEEDED(link->QueryInterface(IID_PPV_ARGS(&file)))) {
            isSaved = SUCCEEDED(file->Save(native(path).c_str(), TRUE));
            file->Release();
        }
        link->Release();
    }
    if (SUCCEEDED(initialised))
        CoUninitialize();
    return isSaved ? Result<>() : unwritableShortcut(path);
}

#else

QString shortcutPath(const Shortcut &shortcut)
{
    static const QRegularExpression unfit("[^a-z0-9]+");
    const QString folder =
        shortcut.place == Shortcut::Place::LogIn
            ? QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/autostart"
            : QStandardPaths::writableLocation(QStandardPaths::ApplicationsLocation);
    return folder + u'/' + shortcut.name.toLower().split(unfit, Qt::SkipEmptyParts).join(u'-') + ".desktop";
}

bool isFileItself(const QString &path)
{
    return QFileInfo(path).isFile();
}

QByteArray bytesOfShortcut(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The Desktop Entry Specification escapes twice: once for the word, and once for the line that it is on.
QString quoteArgument(QString word)
{
    static const QRegularExpression special(R"((["`$\\]))");
    word.replace(special, R"(\\1)").replace(u'%', "%%");
    return u'"' + word.replace(u'\\', R"(\\)").replace(u'\n', R"(\n)").replace(u'\r', R"(\r)") + u'"';
}

Result<> writeShortcut(const Shortcut &shortcut, const QString &path)
{
    QStringList words{quoteArgument(shortcut.program)};
    for (const QString &argument : shortcut.arguments)
        words.append(quoteArgument(argument));
    QStringList lines{"[Desktop Entry]", "Type=Application", "Name=" + shortcut.name,
                      "Exec=" + words.join(u' '), "Categories=Development;"};
    // Menus hide it once the program has been removed.
    lines.append("TryExec=" + QString(shortcut.program).replace(u'\\', R"(\\)").replace(u'\n', R"(\n)"));
    if (!shortcut.iconName.isEmpty())
        lines.append("Icon=" + shortcut.iconName);
    return writeTextFile(path, lines.join(u'\n') + u'\n');
}

#endif

} // namespace

bool Shortcut::exists() const
{
    return isFileItself(shortcutPath(*this));
}

bool Shortcut::mentions(const QByteArray &text) const
{
    return bytesOfShortcut(shortcutPath(*this)).contains(text);
}

Result<> Shortcut::write() const
{
    return writeShortcut(*this, shortcutPath(*this));
}

Result<> Shortcut::remove() const
{
    const QString path = shortcutPath(*this);
    return !exists() || QFile::remove(path) ? Result<>() : unwritableShortcut(path);
}

} // namespace cr
