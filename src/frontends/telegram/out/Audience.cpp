#include "frontends/telegram/out/Audience.h"

#include "frontends/telegram/out/Home.h"
#include "storage/KeyValueStore.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::telegram {
namespace {

constexpr char audienceName[] = "telegram audience";
/// No update tells that a group has become public, or who joined while the bot was no admin.
constexpr std::chrono::seconds countHoldsFor = 60s;
constexpr std::chrono::seconds failedCountHoldsFor = 3s;

/// The write will meet the same refusal, and the scheduler knows what to do about it.
bool refusesWritesToo(const Reply &reply)
{
    return reply.status == Reply::Status::Barred || reply.status == Reply::Status::Migrated;
}

} // namespace

Audience::Audience(const Context &context) : m_context(context)
{
    const QJsonObject stored =
        QJsonDocument::fromJson(recall(context.database, audienceName).toUtf8()).object();
    m_agreedGroup = stored["group"].toInteger();
    m_agreed = Readers::fromJson(stored);
    connect(&context.users, &TelegramUsers::changed, this, &Audience::recountNow);
    connect(&context.users, &TelegramUsers::removed, this, &Audience::recountNow);
    connect(&m_retry, &QTimer::timeout, this, [this] { allowsWriting(m_context.home.chat()); });
    recount();
}

void Audience::count(qint64 group, const Counted &done)
{
    ask({"getChat", {{"chat_id", group}}}, done, [this, group, done](const QJsonValue &chat) {
        // A channel's subscribers read its discussion group without joining.
        const bool isPublic = chat["username"].isString() || !chat["active_usernames"].toArray().isEmpty() ||
                              chat["linked_chat_id"].isDouble();
        ask({"getChatMemberCount", {{"chat_id", group}}}, done,
            [this, group, done, isPublic](const QJsonValue &members) {
                const qint64 besidesBot = members.toInteger() - 1;
                countUsers(group, m_context.users.all(), {besidesBot, isPublic}, done);
            });
    });
}

/// A bot cannot list a group's members, so it takes away those whom it knows.
void Audience::countUsers(qint64 group, QList<TelegramUser> left, Readers readers, const Counted &done)
{
    if (left.isEmpty() || readers.strangers <= 0) {
        done({std::max<qint64>(readers.strangers, 0), readers.isPublic}, {});
        return;
    }
    const qint64 user = left.takeFirst().id;
    m_context.api.send(
        {"getChatMember",
         {{"chat_id", group}, {"user_id", user}},
         [this, group, left, readers, done](const Reply &reply) {
             // Telegram refuses a user whom it has never seen there.
             if (reply.mayPass())
                 done({}, reply);
             else
                 countUsers(group, left,
                            {readers.strangers - (isInChat(reply.result) ? 1 : 0), readers.isPublic}, done);
         }});
}

void Audience::ask(const Call &call, const Counted &failed,
                   const std::function<void(const QJsonValue &)> &then)
{
    m_context.api.send({call.method, call.parameters, [failed, then](const Reply &reply) {
                            if (reply.isDone())
                                then(reply.result);
                            else
                                failed({}, reply);
                        }});
}

Readers Audience::agreedIn(qint64 group) const
{
    return group == m_agreedGroup ? m_agreed : Readers();
}

void Audience::agree(qint64 group, const Readers &readers)
{
    if (group == m_agreedGroup && readers == m_agreed)
        return;
    m_agreedGroup = group;
    m_agreed = readers;
    QJsonObject stored = readers.toJson();
    stored.insert("group", group);
    remember(m_context.database, audienceName,
             QString::fromUtf8(QJsonDocument(stored).toJson(QJsonDocument::Compact)));
}

bool Audience::allowsWriting(qint64 chat)
{
    if (chat != m_context.home.chat() || !m_context.home.isGroup())
        return true;
    // Only the updates that waited for our start can tell whether one stranger has replaced another.
    if (!m_hasCaughtUp && agreedIn(chat).strangers > 0)
        return false;
    if (m_count && hasFreshCount())
        return isCleared() || refusesWritesToo(m_count->reply);
    if (!m_isCounting)
        recount();
    return false;
}

void Audience::onMembersChanged(qint64 chat, const QList<qint64> &newcomers)
{
    // A newcomer may have taken the place of someone who left, which no count would show.
    const auto isStranger = [this](qint64 id) {
        return id != m_context.bot.id && !m_context.users.allows(id);
    };
    if (chat == m_agreedGroup && std::ranges::any_of(newcomers, isStranger))
        agree(chat, {.isPublic = m_agreed.isPublic});
    if (chat == m_context.home.chat())
        recountNow();
}

void Audience::onCaughtUp()
{
    m_hasCaughtUp = true;
    m_context.scheduler.wake();
}

void Audience::recountNow()
{
    m_count.reset();
    recount();
}

bool Audience::isCleared() const
{
    return m_count && m_count->reply.isDone() && !unagreed();
}

std::optional<Readers> Audience::unagreed() const
{
    if (!m_count || m_count->readers.isWithin(agreedIn(m_count->group)))
        return std::nullopt;
    return m_count->readers;
}

QString Audience::failure() const
{
    return m_count ? m_count->reply.description : QString();
}

void Audience::recount()
{
    const int number = ++m_counts;
    const qint64 group = m_context.home.chat();
    m_retry.stop();
    m_isCounting = m_context.home.isGroup();
    if (!m_isCounting)
        return;
    count(group, [this, number, group](const Readers &readers, const Reply &reply) {
        if (number != m_counts)
            return;
        m_isCounting = false;
        m_count = {group, readers, reply, m_context.clock()};
        // The agreement shrinks with the group.
        if (isCleared())
            agree(group, readers);
        else
            m_retry.start(failedCountHoldsFor);
        m_context.scheduler.wake();
        emit changed();
    });
}

bool Audience::hasFreshCount() const
{
    if (!m_count)
        return false;
    const Reply &reply = m_count->reply;
    const std::chrono::seconds lifetime = reply.isDone()                         ? countHoldsFor
                                          : reply.status == Reply::Status::Flood ? reply.retryAfter
                                                                                 : failedCountHoldsFor;
    return qAbs(m_count->at.secsTo(m_context.clock())) < lifetime.count();
}

} // namespace cr::telegram
