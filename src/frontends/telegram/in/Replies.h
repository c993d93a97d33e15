#pragma once

#include "frontends/telegram/Context.h"
#include "frontends/telegram/out/Post.h"

namespace cr::telegram {

/// Answers to what a user did. The update counts as unfinished until its answer is out.
class Replies
{
public:
    explicit Replies(const Context &context) : m_context(context) {}

    /// A second answer to one update replaces the first. `chatId` is the chat that it is about, if any.
    void send(const Update &update, Content content, const QString &chatId = {},
              const QJsonObject &note = {});
    /// That something was not done. It makes a sound, since the user may have put the phone away.
    void fail(const Update &update, const QString &reason, const QString &chatId = {});
    /// Rewrites the message whose button was tapped.
    void rewrite(const Update &tap, const PostPtr &post, Content content);
    void attach(const Update &update, const QString &chatId, const QString &method, Upload file,
                const QString &caption);

    /// Answers a tap, which costs no write.
    void toast(const Update &tap, const QString &text = {}, bool needsReading = false);

    /// For what anyone can provoke: it waits for a quiet moment, is not stored, and in a group is not
    /// repeated within a minute. It must say nothing of any agent.
    void hint(const Update &update, const Text &text);

private:
    void write(const Update &update, const PostPtr &post, const Content &content);

    const Context &m_context;
    QHash<QString, QDateTime> m_hintedAt;
};

} // namespace cr::telegram
