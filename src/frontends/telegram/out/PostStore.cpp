#include "frontends/telegram/out/PostStore.h"

#include "base/Logging.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSet>

#include <algorithm>

namespace cr::telegram {
namespace {

constexpr qsizetype maxPosts = 1'500;

QString postToText(const Post &post)
{
    QJsonArray parts;
    for (const Post::Part &part : post.parts)
        parts.append(QJsonArray{part.messageId, part.digest, part.refusals});
    const QJsonObject json{{"chatId", post.chatId},  {"chat", post.at.chat},
                           {"topic", post.at.topic}, {"followsChat", post.followsChat},
                           {"parts", parts},         {"note", post.note}};
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

Post postFromText(const QString &key, const QString &text)
{
    const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8());
    Post post{.key = key,
              .chatId = json["chatId"].toString(),
              .at = {json["chat"].toInteger(), json["topic"].toInteger()},
              .followsChat = json["followsChat"].toBool(),
              .note = json["note"].toObject()};
    for (const QJsonValue part : json["parts"].toArray())
        post.parts.append({part[0].toInteger(), part[1].toString(), part[2].toInt()});
    return post;
}

} // namespace

PostStore::PostStore(Database &database) : m_database(database)
{
    for (const QSqlRecord &row :
         database.rowsOrNone("SELECT key, post FROM telegram_posts ORDER BY sequence"))
        m_posts.append(
            std::make_shared<Post>(postFromText(row.value(0).toString(), row.value(1).toString())));
}

PostPtr PostStore::find(const QString &key) const
{
    const auto found = std::ranges::find(m_posts, key, &Post::key);
    return found == m_posts.end() ? nullptr : *found;
}

PostPtr PostStore::holding(qint64 telegramChat, qint64 messageId) const
{
    const auto found = std::ranges::find_if(m_posts, [=](const PostPtr &post) {
        return post->at.chat == telegramChat &&
               std::ranges::count(post->parts, messageId, &Post::Part::messageId) > 0;
    });
    return found == m_posts.end() || messageId == 0 ? nullptr : *found;
}

QList<PostPtr> PostStore::withPrefix(const QString &prefix) const
{
    QList<PostPtr> found;
    std::ranges::copy_if(m_posts, std::back_inserter(found),
                         [&prefix](const PostPtr &post) { return post->key.startsWith(prefix); });
    return found;
}

PostPtr PostStore::open(const Post &post)
{
    if (PostPtr known = find(post.key))
        return known;
    trim();
    m_posts.append(std::make_shared<Post>(post));
    return m_posts.last();
}

void PostStore::save(const PostPtr &post)
{
    if (!m_posts.contains(post))
        m_posts.append(post);
    warnIfFailed(m_database.run("INSERT INTO telegram_posts (key, post) VALUES (?, ?)"
                                " ON CONFLICT (key) DO UPDATE SET post = excluded.post",
                                {post->key, postToText(*post)}));
}

void PostStore::forgetIf(const std::function<bool(const Post &)> &isUnwanted)
{
    QStringList keys;
    m_posts.removeIf([&](const PostPtr &post) {
        const bool goes = isUnwanted(*post);
        if (goes)
            keys.append(post->key);
        return goes;
    });
    if (keys.isEmpty())
        return;
    warnIfFailed(m_database.transaction([&] {
        Result<> result;
        for (auto key = keys.begin(); result && key != keys.end(); ++key)
            result = m_database.run("DELETE FROM telegram_posts WHERE key = ?", {*key});
        return result;
    }));
}

/// The oldest of those that nobody holds on to.
void PostStore::trim()
{
    constexpr qsizetype atOnce = 100;
    if (m_posts.size() < maxPosts)
        return;
    QSet<QString> oldest;
    for (const PostPtr &post : std::as_const(m_posts)) {
        if (post.use_count() == 1 && oldest.size() < atOnce)
            oldest.insert(post->key);
    }
    forgetIf([&oldest](const Post &post) { return oldest.contains(post.key); });
}

} // namespace cr::telegram
