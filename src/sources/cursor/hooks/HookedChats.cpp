#include "sources/cursor/hooks/HookedChats.h"

#include "base/Clock.h"
#include "sources/cursor/disk/FolderUri.h"

#include <QDir>

using namespace std::chrono_literals;

namespace cr::cursor {
namespace {

constexpr int maxChats = 30;
constexpr qint64 recentDays = 7;
constexpr qsizetype maxUnlistedEvents = 500;
/// How long after a chat's last sign its transcript may still grow.
constexpr qint64 transcriptLagSeconds = 15;

QDateTime oldestRecentTime()
{
    return systemTime().addDays(-recentDays);
}

bool hadSignWithin(const HookedChat &chat, qint64 seconds)
{
    return chat.turn.lastSignAt().isValid() && chat.turn.lastSignAt().secsTo(systemTime()) < seconds;
}

bool isInTurn(const HookedChat &chat)
{
    return chat.turn.phase() == TurnState::Phase::Working;
}

DiskWatcher::Pace paceFor(const HookedChat &chat)
{
    const bool writes = isInTurn(chat) && !chat.turn.waitsAtDesk() && chat.heldCommands().isEmpty();
    if (hadSignWithin(chat, writes ? std::chrono::seconds(10min).count() : transcriptLagSeconds))
        return DiskWatcher::Pace::Fast;
    const bool mayGoOn = isInTurn(chat) && hadSignWithin(chat, std::chrono::seconds(24h).count());
    return mayGoOn ? DiskWatcher::Pace::Slow : DiskWatcher::Pace::Once;
}

} // namespace

HookedChats::HookedChats(Database &state, ChatDatabase &cursorDatabase, ChatCatalog &catalog)
    : m_cursorDatabase(cursorDatabase), m_catalog(catalog), m_index(state)
{
    connect(&catalog, &ChatCatalog::headerChanged, this, &HookedChats::onHeaderChanged);
    connect(&catalog, &ChatCatalog::wasRead, this, &HookedChats::onDatabaseRead);
    connect(&m_watcher, &DiskWatcher::logged, this, &HookedChats::onLogged);
    connect(&m_watcher, &DiskWatcher::cursorRestarted, this, &HookedChats::interruptAll);
    connect(&m_watcher, &DiskWatcher::transcriptRead, this,
            [this](const QString &chatId, const TranscriptUpdate &update) {
                if (HookedChat *chat = find(chatId))
                    chat->takeTranscript(update);
            });
    // Time alone makes a chat quiet or stale.
    connect(&m_review, &QTimer::timeout, this, [this] {
        for (HookedChat *chat : all()) {
            if (m_followed.value(chat->id()).pace != DiskWatcher::Pace::Once)
                onChanged(*chat);
        }
    });
}

void HookedChats::restore(bool hasLocalHooks)
{
    for (const ChatIndex::Entry &entry : m_index.load(oldestRecentTime())) {
        if (!hasLocalHooks && entry.root.kind != Folder::Kind::Wsl)
            continue;
        setOn(true);
        HookedChat &chat = add(entry.chatId);
        chat.root = entry.root;
        chat.project = nameOf(entry.root);
        chat.transcriptPath = entry.transcriptPath;
        chat.turn.noteSign(entry.heardAt);
        if (entry.stoppedTurnId)
            chat.turn.stop(*entry.stoppedTurnId);
        onChanged(chat);
    }
}

void HookedChats::setOn(bool isOn)
{
    if (std::exchange(m_isOn, isOn) == isOn)
        return;
    m_isListed = false;
    m_catalog.followRecent(isOn ? maxChats : 0);
    followNewDatabasePath();
    if (isOn) {
        m_review.start(5s);
        return;
    }
    m_review.stop();
    for (const QString &chatId : m_chats.keys())
        remove(chatId);
}

void HookedChats::followNewDatabasePath()
{
    // The database is User/globalStorage/state.vscdb, in the folder that also has the logs.
    m_watcher.followLog(m_isOn ? QDir::cleanPath(m_cursorDatabase.path() + "/../../../logs") : QString());
}

HookedChat &HookedChats::chatOf(const HookCall &call)
{
    setOn(true);
    const HookEvent &event = call.event;
    HookedChat *known = find(event.chatId);
    HookedChat &chat = known ? *known : add(event.chatId);
    chat.isHeard = true;
    if (event.isOfSubagent() && known)
        return chat;
    const QString share = call.wslDistribution.isEmpty() ? QString() : "//wsl$/" + call.wslDistribution;
    if (event.roots.size() == 1)
        chat.root = folderAt({{"fsPath", QString(share + event.roots.first())}});
    if (!event.roots.isEmpty())
        chat.project = event.project();
    if (event.isOfSubagent())
        return chat;
    if (event.kind == HookEvent::Kind::FileEdited) {
        const QString path = folderAt({{"fsPath", event.arguments["file_path"]}}).path;
        chat.editsOutsideRoot =
            !path.isEmpty() && !path.startsWith(chat.root.path + u'/', Qt::CaseInsensitive);
    }
    if (event.transcriptPath.endsWith(".jsonl"))
        chat.transcriptPath = share + QDir::fromNativeSeparators(event.transcriptPath);
    if (!event.model.isEmpty() && (event.kind == HookEvent::Kind::Prompt || chat.model.isEmpty()))
        chat.model = event.model;
    if (!event.mode.isEmpty())
        chat.mode = event.mode;
    return chat;
}

void HookedChats::interruptAll(const QDateTime &at)
{
    m_goneAt = std::max(m_goneAt, at);
    for (HookedChat *chat : all()) {
        chat->turn.interrupt(at);
        chat->update();
    }
}

HookedChat &HookedChats::add(const QString &chatId)
{
    if (const HookedChat *oldest = m_chats.size() >= maxChats ? oldestAtRest() : nullptr)
        remove(QString(oldest->id()));
    auto *chat = new HookedChat(chatId, m_cursorDatabase);
    chat->setParent(this);
    m_chats.insert(chatId, chat);
    connect(chat, &HookedChat::changed, this, [this, chat] { onChanged(*chat); });
    if (m_unlistedEvents.contains(chatId))
        chat->read(m_unlistedEvents.take(chatId));
    chat->turn.interrupt(m_goneAt);
    return *chat;
}

void HookedChats::remove(const QString &chatId)
{
    HookedChat *chat = m_chats.take(chatId);
    chat->disconnect(this);
    chat->releaseStop();
    chat->releaseCommands([](const HookCall &call) { return hook_reply::ask(call.risk.reason); });
    chat->deleteLater();
    m_followed.remove(chatId);
    m_watcher.forget(chatId);
    m_index.remove(chatId);
    emit chatChanged(chatId);
}

void HookedChats::onChanged(HookedChat &chat)
{
    followTranscript(chat);
    const bool needsDatabase = m_catalog.headers().value(chat.id()).title.isEmpty() ||
                               (chat.isLoaded() && !chat.conversation().hasTranscript());
    m_catalog.expectChangesUntil(
        chat.id(), chat.turn.lastSignAt().addSecs(needsDatabase ? databaseLagSeconds : transcriptLagSeconds));
    emit chatChanged(chat.id());
    if (chat.isHeard)
        m_index.save(
            {chat.id(), chat.root, chat.transcriptPath, chat.turn.stoppedTurnId(), chat.turn.lastSignAt()});
}

void HookedChats::onHeaderChanged(const QString &chatId)
{
    if (HookedChat *chat = find(chatId))
        onChanged(*chat);
}

void HookedChats::onDatabaseRead()
{
    if (!m_isOn)
        return;
    const QHash<QString, ChatHeader> headers = m_catalog.headers();
    for (auto header = headers.cbegin(); header != headers.cend(); ++header) {
        if (m_chats.contains(header.key()) || !header->isListed || header->updatedAt < oldestRecentTime())
            continue;
        const HookedChat *oldest = m_chats.size() >= maxChats ? oldestAtRest() : nullptr;
        if (m_chats.size() < maxChats || (oldest && lastActiveAt(*oldest) < header->updatedAt))
            onChanged(add(header.key()));
    }
    for (HookedChat *chat : all()) {
        const bool mayHaveNews =
            isInTurn(*chat) || lastActiveAt(*chat).secsTo(systemTime()) < databaseLagSeconds;
        if (chat->isLoaded() && mayHaveNews && !chat->conversation().hasTranscript())
            chat->readStored();
    }
    if (!std::exchange(m_isListed, true))
        emit listed();
}

void HookedChats::onLogged(const QList<LogEvent> &events)
{
    QSet<HookedChat *> changed;
    for (const LogEvent &event : events) {
        if (HookedChat *chat = find(event.chatId)) {
            chat->read(event);
            changed.insert(chat);
            continue;
        }
        if (m_unlistedEvents.size() >= maxUnlistedEvents)
            m_unlistedEvents.clear();
        m_unlistedEvents.insert(event.chatId, event);
    }
    for (HookedChat *chat : std::as_const(changed)) {
        chat->turn.interrupt(m_goneAt);
        chat->update();
    }
}

void HookedChats::followTranscript(const HookedChat &chat)
{
    // Reading a file of WSL would start its distribution, so only one that has just called is read.
    const bool mayRead = chat.isHeard || chat.root.kind != Folder::Kind::Wsl;
    const DiskWatcher::FollowedTranscript wanted{
        chat.id(), mayRead ? chat.transcriptPath : QString(),
        chat.root.path.isEmpty() ? m_catalog.headers().value(chat.id()).folder.path : chat.root.path,
        paceFor(chat)};
    if (std::exchange(m_followed[chat.id()], wanted) != wanted)
        m_watcher.follow(wanted);
}

QDateTime HookedChats::lastActiveAt(const HookedChat &chat) const
{
    return std::max(chat.turn.lastSignAt(), m_catalog.headers().value(chat.id()).updatedAt);
}

HookedChat *HookedChats::oldestAtRest() const
{
    HookedChat *oldest = nullptr;
    for (HookedChat *chat : m_chats) {
        const bool isBusy = (isInTurn(*chat) && hadSignWithin(*chat, std::chrono::seconds(1h).count())) ||
                            !chat->heldCommands().isEmpty();
        if (!isBusy && (!oldest || lastActiveAt(*chat) < lastActiveAt(*oldest)))
            oldest = chat;
    }
    return oldest;
}

} // namespace cr::cursor
