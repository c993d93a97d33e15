#pragma once

#include "frontends/telegram/in/Handler.h"

namespace cr::telegram {

class Feeds;
struct Topic;

/// /unsync, /purge and /cleanup. Each asks first, and a yes covers only the topics that were counted then.
class DeleteCommands : private Handler
{
public:
    DeleteCommands(const Handler &base, Feeds &feeds) : Handler(base), m_feeds(feeds) {}

    /// /unsync and /purge, which differ in that only the first offers to keep the topics.
    void offerToStop(const Update &update);
    void offerCleanup(const Update &update);
    void onChoice(const Update &tap, const PostPtr &post, const QString &choice);

private:
    void ask(const Update &update, const Text &question, const QList<Topic> &topics, QList<Button> buttons);
    void deleteTopics(const Update &tap, const PostPtr &post, const Text &lead);

    Feeds &m_feeds;
};

} // namespace cr::telegram
