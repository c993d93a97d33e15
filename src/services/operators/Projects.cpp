#include "services/operators/Projects.h"

#include "hub/ChatChoice.h"
#include "hub/Roster.h"

#include <QFileInfo>
#include <QOperatingSystemVersion>

namespace cr {
namespace {

bool isAt(const Folder &folder, QString path)
{
    const bool isOnWindows = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;
    const QString key = folder.kind == Folder::Kind::Local ? QFileInfo(folder.path).canonicalFilePath()
                                                           : projectKeyOf(folder);
    return key.compare(path.replace("//wsl.localhost/", "//wsl$/"),
                       isOnWindows ? Qt::CaseInsensitive : Qt::CaseSensitive) == 0;
}

} // namespace

Project projectOf(const Chat &chat)
{
    const QString key = projectKeyOf(chat.folder);
    return {key.isEmpty() ? "named:" + chat.project : key, chat.project};
}

Project projectIn(const QString &folder, const Roster &roster)
{
    Folder tried;
    for (const Chat &chat : roster.chats()) {
        if (std::exchange(tried, chat.folder) != chat.folder && isAt(chat.folder, folder))
            return projectOf(chat);
    }
    return {folder, folder.section(u'/', -1)};
}

QString likelyChatIn(const Project &project, const Roster &roster)
{
    QStringList working;
    QString shown;
    for (const Chat &chat : roster.chats()) {
        if (!roster.isOfDefaultSource(chat) || projectOf(chat).key != project.key)
            continue;
        if (isWorking(chat.status))
            working.append(chat.id);
        if (shown.isEmpty() && chatShownBeside(chat.id, roster) == chat.id)
            shown = chat.id;
    }
    // An empty chat has no agent that could call.
    const bool prefersWorking =
        working.size() == 1 || (!working.isEmpty() && roster.messages(shown).isEmpty());
    return prefersWorking ? working.first() : shown;
}

} // namespace cr
