#include "hub/Roster.h"

#include <algorithm>

namespace cr {

SourceInfo Roster::sourceInfo(const QString &chatId) const
{
    SourceInfo found{.name = "The agent", .health = {Health::State::Disconnected}};
    // The empty prefix comes first, so any other that fits replaces it.
    for (const SourceInfo &source : m_sources) {
        if (chatId.startsWith(source.chatIdPrefix))
            found = source;
    }
    return found;
}

bool Roster::isOutOfReach(const QString &chatId) const
{
    const Chat *known = chat(chatId);
    if (known && known->windowId.isEmpty())
        return known->health.state == Health::State::Disconnected;
    const Window *itsWindow = known ? window(known->windowId) : nullptr;
    return itsWindow ? itsWindow->health.state != Health::State::Ok : !sourceInfo(chatId).isListComplete;
}

const Window *Roster::window(const QString &id) const
{
    const auto found = std::ranges::find(m_windows, id, &Window::id);
    return found == m_windows.end() ? nullptr : &*found;
}

const Chat *Roster::chat(const QString &id) const
{
    const auto found = std::ranges::find(m_chats, resolve(id), &Chat::id);
    return found == m_chats.end() ? nullptr : &*found;
}

Messages Roster::messages(const QString &chatId) const
{
    return m_contents.value(resolve(chatId)).messages;
}

ChatSource *Roster::sourceOf(const ChatOrWindow &place) const
{
    if (place.chatId.isEmpty())
        return window(place.windowId) ? m_windowSource : nullptr;
    return m_contents.value(resolve(place.chatId)).source;
}

QString Roster::resolve(const QString &chatId) const
{
    return m_mergedInto.value(chatId, chatId);
}

QString Roster::laneOf(const ChatOrWindow &place) const
{
    const Chat *known = chat(place.chatId);
    if (known && !known->lane.isEmpty())
        return known->lane;
    return place.chatId.isEmpty() ? place.windowId : "chat/" + resolve(place.chatId);
}

void Roster::setSource(const SourceInfo &source)
{
    if (std::exchange(m_sources[source.chatIdPrefix], source) != source)
        emit overviewChanged();
}

void Roster::setWindows(ChatSource *source, const QList<Window> &windows)
{
    m_windowSource = source;
    if (std::exchange(m_windows, windows) != windows)
        emit overviewChanged();
}

void Roster::put(ChatSource *source, Chat chat, const Messages &messages)
{
    // Never a false "Idle", whichever source is speaking.
    if (chat.health.state != Health::State::Ok && chat.status == AgentStatus::Idle)
        chat.status = AgentStatus::Unknown;

    const auto known = std::ranges::find(m_chats, chat.id, &Chat::id);
    const bool overviewDiffers = known == m_chats.end() || *known != chat;
    if (known == m_chats.end())
        m_chats.append(chat);
    else
        *known = chat;
    const bool messagesDiffer = std::exchange(m_contents[chat.id], {source, messages}).messages != messages;

    if (overviewDiffers)
        emit overviewChanged();
    if (overviewDiffers || messagesDiffer)
        emit chatChanged(chat.id);
}

void Roster::remove(const QString &chatId)
{
    if (m_chats.removeIf([&chatId](const Chat &chat) { return chat.id == chatId; }) == 0)
        return;
    m_contents.remove(chatId);
    emit overviewChanged();
    emit chatChanged(chatId);
}

void Roster::merge(const QString &provisionalId, const QString &chatId)
{
    m_mergedInto.insert(provisionalId, chatId);
    remove(provisionalId);
    emit merged(provisionalId, chatId);
    emit chatChanged(chatId);
}

} // namespace cr
