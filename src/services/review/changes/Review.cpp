#include "services/review/changes/Review.h"

#include "hub/ClosedChat.h"
#include "hub/Roster.h"

#include <QPointer>

#include <algorithm>

namespace cr {
namespace {

/// Each holds a copy of its project's changed files.
constexpr qsizetype maxTurnsKept = 16;

Result<workspace::Location> locationOf(const Folder &folder)
{
    switch (folder.kind) {
    case Folder::Kind::Local:
        return workspace::Location{folder.path};
    case Folder::Kind::Wsl:
        return workspace::Location{folder.path, folder.distribution};
    case Folder::Kind::Remote:
        return Error{"remote_workspace", "This project is on another machine or in a container, where we "
                                         "cannot run git. Review its changes in Cursor."};
    case Folder::Kind::Unknown:
        break;
    }
    return Error{workspace::failure::noFolder, "Cursor does not say which folder this chat works in. Open "
                                               "the chat in a window that has just that folder."};
}

} // namespace

Review::Review(const Roster &roster, const QString &scratchFolder, FolderLookup lookUp, Clock clock)
    : m_roster(roster), m_lookUp(std::move(lookUp)), m_clock(std::move(clock)), m_reader(scratchFolder)
{
    connect(&roster, &Roster::chatChanged, this, &Review::follow);
    connect(&roster, &Roster::merged, this, &Review::onMerged);
}

void Review::listChanges(const QString &chatId, Base base, const Reply<Changes> &reply)
{
    findOrigin(chatId, base, [this, reply](const Result<Origin> &origin) {
        if (!origin) {
            reply(origin.error());
            return;
        }
        m_reader.list(origin->location, origin->baseline,
                      [reply, since = origin->since](const Result<workspace::ChangeList> &list) {
                          reply(list ? Result<Changes>({*list, since}) : list.error());
                      });
    });
}

void Review::readDiff(const QString &chatId, Base base, const QString &path,
                      const Reply<workspace::FileDiff> &reply)
{
    findOrigin(chatId, base, [this, path, reply](const Result<Origin> &origin) {
        if (origin)
            m_reader.diff(origin->location, origin->baseline, path, reply);
        else
            reply(origin.error());
    });
}

void Review::readPatch(const QString &chatId, Base base, const Reply<workspace::Patch> &reply)
{
    findOrigin(chatId, base, [this, reply](const Result<Origin> &origin) {
        if (origin)
            m_reader.patch(origin->location, origin->baseline, reply);
        else
            reply(origin.error());
    });
}

void Review::follow(const QString &chatId)
{
    const Chat *chat = m_roster.chat(chatId);
    if (!chat) {
        if (m_watches.contains(chatId))
            m_watches[chatId].loseSight();
        return;
    }
    const TurnWatch::Change change = m_watches[chat->id].see(*chat, m_roster.messages(chatId));
    if (change != TurnWatch::Change::None)
        forgetTurn(chat->id);
    if (change == TurnWatch::Change::Began)
        beginTurn(chat->id);
}

/// The turn began under the provisional id, and whatever has been seen since is later.
void Review::onMerged(const QString &provisionalId, const QString &chatId)
{
    m_watches.remove(provisionalId);
    if (std::ranges::count(m_turns, provisionalId, &Origin::chatId) == 0)
        return;
    forgetTurn(chatId);
    std::ranges::find(m_turns, provisionalId, &Origin::chatId)->chatId = chatId;
}

void Review::beginTurn(const QString &chatId)
{
    locate(chatId, [this, chatId](const Result<workspace::Location> &location) {
        if (!location)
            return;
        const QString currentId = m_roster.resolve(chatId);
        forgetTurn(currentId);
        m_turns.append({currentId, *location, m_reader.takeBaseline(*location), m_clock()});
        if (m_turns.size() > maxTurnsKept)
            m_turns.removeFirst();
    });
}

void Review::forgetTurn(const QString &chatId)
{
    m_turns.removeIf([&chatId](const Origin &turn) { return turn.chatId == chatId; });
}

void Review::locate(const QString &chatId, const Reply<workspace::Location> &reply)
{
    const Chat *chat = m_roster.chat(chatId);
    if (!chat)
        reply(chatIsNotOpen());
    else if (chat->folder.kind != Folder::Kind::Unknown)
        reply(locationOf(chat->folder));
    else
        m_lookUp(chat->id, [self = QPointer(this), reply](const Folder &folder) {
            if (self)
                reply(locationOf(folder));
        });
}

void Review::findOrigin(const QString &chatId, Base base, const Reply<Origin> &reply)
{
    locate(chatId, [this, chatId, base, reply](const Result<workspace::Location> &location) {
        // A turn's baseline is of no use if the chat has proved to work in a worktree since.
        const auto turn = std::ranges::find(m_turns, m_roster.resolve(chatId), &Origin::chatId);
        if (!location)
            reply(location.error());
        else if (base == Base::Head)
            reply(Origin{chatId, *location});
        else if (turn != m_turns.end() && turn->location.path == location->path)
            reply(*turn);
        else
            reply(Error{"no_turn", "We did not see this chat's latest turn begin. Compare with the last "
                                   "commit, or send a new prompt."});
    });
}

} // namespace cr
