#include "hub/Hub.h"

#include "base/Random.h"

namespace cr {
namespace {

/// The key makes handles unguessable, but grants nothing: only paired devices can submit one.
Result<QByteArray> loadHandleKey(Database &database)
{
    const auto created = database.run("INSERT OR IGNORE INTO keys VALUES ('handles', ?)", {randomBytes(32)});
    if (!created)
        return created.error();
    const auto rows = database.query("SELECT value FROM keys WHERE name = 'handles'");
    if (!rows)
        return rows.error();
    return rows->first().value(0).toByteArray();
}

} // namespace

Hub::Hub(Database &database, const QByteArray &handleKey, const Timing &timing)
    : inbox(handleKey, timing.clock), events(database, roster, timing.clock), outcomes(database),
      outbox(database, roster, inbox, events, outcomes, timing)
{
}

void Hub::publish(ChatSource *source, Chat chat, const Messages &messages, RequestOwner *owner,
                  const QList<Request> &requests)
{
    const auto first =
        std::ranges::find_if(requests, [](const Request &one) { return one.kind != Request::Kind::Control; });
    chat.waitsFor = first == requests.end() ? std::nullopt : std::optional(first->kind);
    roster.put(source, chat, messages, [&] { inbox.post(owner, chat.id, requests); });
}

void Hub::withdraw(const QString &chatId, RequestOwner *owner)
{
    roster.remove(chatId, [&] { inbox.post(owner, chatId, {}); });
}

Result<std::unique_ptr<Hub>> Hub::open(Database &database, const Timing &timing)
{
    const auto handleKey = loadHandleKey(database);
    if (!handleKey)
        return handleKey.error();
    std::unique_ptr<Hub> hub(new Hub(database, *handleKey, timing));
    if (const auto restored = hub->outbox.restore(); !restored)
        return restored.error();
    return hub;
}

} // namespace cr
