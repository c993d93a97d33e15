#pragma once

#include "frontends/telegram/Context.h"
#include "frontends/telegram/out/PostStore.h"

namespace cr::telegram {

/// Works out the sends, edits and deletions that make a post show what it should.
class Posts : public QObject, public PostStore
{
public:
    explicit Posts(const Context &context);

    /// The next call that the post needs. One that follows its chat must be stepped in a job for the home.
    Step step(const PostPtr &post, const Content &content);
    /// As a job of its own, which replaces any that is waiting for this post.
    void write(const PostPtr &post, const Content &content, Priority priority,
               const std::function<void()> &then = {});

    /// Whether we have sent nothing there since.
    bool isNewestInItsPlace(const Post &post) const { return m_newest.value(placeKey(post.at)) == post.key; }
    /// Messages do not move with a group.
    void follow(qint64 migratedFrom, qint64 migratedTo);

private:
    static std::pair<qint64, qint64> placeKey(const Address &at) { return {at.chat, at.topic}; }

    Text withHeading(const Post &post, const Content &content) const;
    Call writing(const PostPtr &post, qsizetype index, const QString &digest, QJsonObject message,
                 const Content &content);
    void noteReply(const PostPtr &post, qsizetype index, const QString &digest, bool isDispensable,
                   const Reply &reply);
    Call reopening(const PostPtr &post);
    void loseTopic(const PostPtr &post);

    const Context &m_context;
    QHash<std::pair<qint64, qint64>, QString> m_newest;
    QList<Address> m_closedTopics;
};

} // namespace cr::telegram
