#include "sources/cursor/disk/ChatHeaders.h"

#include "sources/cursor/disk/FolderUri.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace cr::cursor {
namespace {

constexpr int maxHeaderBytes = 4'000'000;
constexpr int maxItemBytes = 32'000'000;

QJsonObject objectIn(const Result<QByteArray> &json)
{
    return json ? QJsonDocument::fromJson(*json).object() : QJsonObject();
}

qint64 updateTimeOf(const QJsonObject &json)
{
    return json["lastUpdatedAt"].toInteger(json["createdAt"].toInteger());
}

ChatHeader headerFrom(const QJsonObject &json)
{
    const QJsonValue location = json["agentLocation"];
    const QJsonObject uri =
        json["workspaceIdentifier"]["uri"].toObject(location["environment"]["uri"].toObject());
    ChatHeader header{.title = json["name"].toString(),
                      .folder = folderAt(uri),
                      .isListed = !json["isDraft"].toBool() && !json["isArchived"].toBool() &&
                                  !json["isSubagent"].toBool() && !json.contains("subagentInfo"),
                      .updatedAt = QDateTime::fromMSecsSinceEpoch(updateTimeOf(json))};
    header.project = nameOf(header.folder);

    const QString worktree = location["worktreePath"].toString();
    if (location["type"] != "worktree" && worktree.isEmpty())
        return header;
    // A worktree that is still being made has no path, and the checkout is not where the agent works.
    header.isWorktree = true;
    if (const QString name = nameOf(folderAt({{"fsPath", location["sourceRepoRootPath"].toString()}}));
        !name.isEmpty())
        header.project = name;
    if (header.folder.kind == Folder::Kind::Wsl && !worktree.isEmpty())
        header.folder.path = worktree;
    else if (header.folder.kind != Folder::Kind::Remote)
        header.folder = folderAt({{"fsPath", worktree}});
    return header;
}

} // namespace

/// Newer versions have a table of headers, and older ones a list under one key.
QHash<QString, ChatHeader> readChatHeaders(const KeyValueFile &file, const QStringList &chatIds,
                                           int recentCount)
{
    QHash<QString, ChatHeader> headers;
    const QStringList recentIds = file.recentChatIds(recentCount);
    const QHash<QString, QByteArray> rows = file.chatHeaders(chatIds + recentIds, maxHeaderBytes);
    for (auto row = rows.cbegin(); row != rows.cend(); ++row) {
        if (const QJsonObject json = objectIn(row.value()); !json.isEmpty())
            headers.insert(row.key(), headerFrom(json));
    }
    if (!recentIds.isEmpty())
        return headers;

    QList<QJsonObject> listed;
    for (const QJsonValue json :
         objectIn(file.item(KeyValueFile::Item::ChatHeaders, maxItemBytes)).value("allComposers").toArray())
        listed.append(json.toObject());
    std::ranges::sort(listed, std::greater(), updateTimeOf);
    for (qsizetype at = 0; at < listed.size(); ++at) {
        const QString chatId = listed.at(at)["composerId"].toString();
        if ((at < recentCount || chatIds.contains(chatId)) && !headers.contains(chatId))
            headers.insert(chatId, headerFrom(listed.at(at)));
    }
    return headers;
}

bool readRunsEverything(const KeyValueFile &file)
{
    const QJsonObject user = objectIn(file.item(KeyValueFile::Item::UserSettings, maxItemBytes));
    const QJsonArray modes = user["composerState"]["modes4"].toArray();
    return std::any_of(modes.begin(), modes.end(), [](const QJsonValue &mode) {
        return mode["id"] == "agent" && mode["fullAutoRun"].toBool();
    });
}

} // namespace cr::cursor
