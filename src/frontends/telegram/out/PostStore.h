#pragma once

#include "frontends/telegram/out/Post.h"
#include "storage/Database.h"

namespace cr::telegram {

/// The posts that were last written to, in memory and on disk, so that buttons, replies and edits outlive a
/// restart.
class PostStore
{
public:
    explicit PostStore(Database &database);

    /// Null if there is none.
    PostPtr find(const QString &key) const;
    PostPtr holding(qint64 telegramChat, qint64 messageId) const;
    /// Oldest first.
    QList<PostPtr> withPrefix(const QString &prefix) const;

    /// The post with that key, which is added if it is new. It is not stored until it is saved.
    PostPtr open(const Post &post);
    void save(const PostPtr &post);
    void forgetIf(const std::function<bool(const Post &)> &isUnwanted);

private:
    void trim();

    Database &m_database;
    QList<PostPtr> m_posts;
};

} // namespace cr::telegram
