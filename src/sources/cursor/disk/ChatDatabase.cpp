#include "sources/cursor/disk/ChatDatabase.h"

#include "base/InThread.h"
#include "sources/cursor/disk/Bubble.h"

#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>

#include <algorithm>
#include <memory>

namespace cr::cursor {
namespace {

constexpr int maxChatBytes = 32'000'000;
constexpr int maxBubbleBytes = 4'000'000;
constexpr int maxMessagesInPage = 500;

struct ChatRecord {
    QString title;
    QList<BubbleHeader> headers;
};

/// Since Cursor 3.26 a new chat's list of messages is in rows of its own. Rows beyond those that it declares
/// are left over from before a message was taken back.
Result<QJsonArray> readChunks(const KeyValueFile &file, const QString &composerId, const QJsonObject &chat)
{
    const QJsonValue declared = chat["headerLog"]["chunkCount"];
    QJsonArray entries;
    for (int number = 0; !declared.isDouble() || number < declared.toInt(); ++number) {
        const QString key =
            "composerConvHeaders:" + composerId + u':' + QString::number(number).rightJustified(6, u'0');
        const auto chunk = file.value(key, maxBubbleBytes);
        if (!chunk)
            return chunk.error();
        const QJsonDocument json = QJsonDocument::fromJson(chunk->bytes);
        if (!json.isArray() && declared.isDouble())
            return Error{"unknown_chat", "Cursor has not saved all of this chat yet; try again in a minute."};
        if (!json.isArray())
            break;
        for (const QJsonValue entry : json.array())
            entries.append(entry);
    }
    return entries;
}

Result<ChatRecord> readChatRecord(const KeyValueFile &file, const QString &composerId)
{
    const auto value = file.value("composerData:" + composerId, maxChatBytes);
    if (!value)
        return value.error();
    if (value->isTooLarge)
        return Error{"chat_too_large",
                     "This chat is too large to read from Cursor's database; open it in Cursor."};
    if (value->bytes.isEmpty())
        return Error{"unknown_chat", "Cursor has not saved this chat yet; try again in a minute."};

    const QJsonObject chat = QJsonDocument::fromJson(value->bytes).object();
    const QJsonValue order = chat["fullConversationHeadersOnly"];
    const bool isChunked = chat["headerLog"].isObject() || (order.isArray() && order.toArray().isEmpty());
    const Result<QJsonArray> chunks = isChunked ? readChunks(file, composerId, chat) : QJsonArray();
    if (!chunks)
        return chunks.error();
    const QJsonArray entries = chunks->isEmpty() ? order.toArray() : *chunks;
    ChatRecord record{.title = chat["name"].toString()};
    // An id that came twice would send paging in a circle.
    QSet<QString> seen;
    for (const QJsonValue entry : entries) {
        const QString id = entry["bubbleId"].toString();
        if (id.isEmpty() || seen.contains(id))
            continue;
        seen.insert(id);
        record.headers.append({id, entry["type"].toInt()});
    }
    if ((!order.isArray() && !isChunked) || (record.headers.isEmpty() && !entries.isEmpty()))
        return file.unknownLayout("the chat has no list of messages");
    return record;
}

Result<StoredPage> readPage(const KeyValueFile &file, const QString &composerId, const QString &beforeId,
                            int count)
{
    const auto chat = readChatRecord(file, composerId);
    if (!chat)
        return chat.error();

    auto header = chat->headers.crbegin();
    const auto end = chat->headers.crend();
    if (!beforeId.isEmpty()) {
        header = std::find_if(header, end, [&](const BubbleHeader &other) { return other.id == beforeId; });
        // The markup may add a suffix such as "/s:2".
        if (header == end)
            header = std::ranges::find(chat->headers.crbegin(), end, beforeId.section("/s:", 0, 0),
                                       &BubbleHeader::id);
        if (header == end)
            return Error{
                "unknown_anchor",
                "Cursor's saved copy of this chat does not hold that message; try again in a minute."};
        ++header;
    }

    StoredPage page{.title = chat->title};
    // Reads one message past the page, since the headers that remain may have nothing to show.
    for (; header != end && !page.hasOlder; ++header) {
        const auto value = file.value(QString("bubbleId:%1:%2").arg(composerId, header->id), maxBubbleBytes);
        if (!value)
            return value.error();
        const auto message = messageFromBubble(*header, *value);
        if (message && page.messages.size() < count)
            page.messages.prepend(*message);
        else if (message)
            page.hasOlder = true;
    }
    return page;
}

template <typename T>
using Reading = std::function<Result<T>(const KeyValueFile &)>;

template <typename T>
Result<T> readDatabase(const QString &givenPath, const Reading<T> &reading)
{
    const QFileInfo info(givenPath);
    if (!info.isFile())
        return Error{"database_missing", QString("Cursor's database is not at %1; start Cursor once, or set "
                                                 "CURSOR_DB_PATH to its state.vscdb.")
                                             .arg(QDir::toNativeSeparators(givenPath))};
    const QString path = info.canonicalFilePath();
    const QDateTime modified = info.lastModified();
    const auto isAtRest = [&] {
        return !QFileInfo::exists(path + "-wal") && !QFileInfo::exists(path + "-journal") &&
               QFileInfo(path).lastModified() == modified;
    };
    const auto attempt = [&](KeyValueFile::Access access) -> Result<T> {
        KeyValueFile file(path, access);
        if (const auto opened = file.open(); !opened)
            return opened.error();
        return reading(file);
    };

    // With Cursor closed, even a read-only connection would create the log's two files and leave them there.
    if (isAtRest()) {
        auto result = attempt(KeyValueFile::Access::AtRest);
        if (isAtRest())
            return result;
    }
    return attempt(KeyValueFile::Access::Live);
}

template <typename T>
QFuture<Result<T>> readOnWorker(const QString &path, const Reading<T> &reading)
{
    return runInThread([path, reading]() -> Result<T> { return readDatabase(path, reading); });
}

QString folderFromEnvironment(const char *variable, const QString &fallback)
{
    const QString folder = QDir::fromNativeSeparators(qEnvironmentVariable(variable));
    return QDir::isAbsolutePath(folder) ? folder : fallback;
}

} // namespace

ChatDatabase::ChatDatabase(QString path) : m_path(std::move(path)) {}

QFuture<Result<StoredPage>> ChatDatabase::read(const QString &composerId, const QString &beforeId, int count)
{
    return readOnWorker<StoredPage>(m_path, [composerId, beforeId, count](const KeyValueFile &file) {
        return readPage(file, composerId, beforeId, std::min(count, maxMessagesInPage));
    });
}

QFuture<Result<StoredOverview>> ChatDatabase::overview(const QStringList &composerIds, int recentCount)
{
    return readOnWorker<StoredOverview>(m_path, [composerIds, recentCount](const KeyValueFile &file) {
        return StoredOverview{readChatHeaders(file, composerIds, recentCount),
                              recentCount > 0 && readRunsEverything(file)};
    });
}

QFuture<Result<>> ChatDatabase::check()
{
    return readOnWorker<void>(m_path, [](const KeyValueFile &file) {
        // A look-up reaches the index on disk, which opening does not.
        const auto value = file.value("composerData:", 0);
        return value ? Result<>() : value.error();
    });
}

QString defaultCursorDatabasePath()
{
#if defined(Q_OS_WIN)
    const QString base = folderFromEnvironment("APPDATA", QDir::homePath() + "/AppData/Roaming");
#elif defined(Q_OS_MACOS)
    const QString base = folderFromEnvironment("HOME", QDir::homePath()) + "/Library/Application Support";
#else
    const QString base = folderFromEnvironment("XDG_CONFIG_HOME", QDir::homePath() + "/.config");
#endif
    return QDir::cleanPath(base + "/Cursor/User/globalStorage/state.vscdb");
}

} // namespace cr::cursor
