#pragma once

#include "frontends/telegram/in/AudienceQuestion.h"

namespace cr::telegram {

class Feeds;

/// /sync and /sync_all: makes a chat the home, if it can be one, and gives the agents' chats their topics.
class SyncCommands : public QObject, private Handler
{
    Q_OBJECT

public:
    SyncCommands(const Handler &base, Feeds &feeds) : Handler(base), m_feeds(feeds), m_question(base) {}

    void sync(const Update &update);
    void onAgreed(const Update &tap, const PostPtr &post);
    /// The group has changed, perhaps as we asked. `chatNow` differs if it has migrated.
    void reconsider(qint64 chat, qint64 chatNow);

    /// Why the last group that was offered cannot be used; empty if it can.
    QString obstacle() const { return m_obstacle; }

signals:
    void obstacleChanged();

private:
    void ask(const Update &update, Call call, const std::function<void(const QJsonValue &)> &then);
    void checkGroup(const Update &update, const QJsonValue &group);
    void checkReaders(const Update &update, const Readers &offered = {});
    void refuse(const Update &update, const QString &obstacle);
    void setObstacle(const QString &obstacle);
    void begin(const Update &update);

    Feeds &m_feeds;
    AudienceQuestion m_question;
    std::optional<Update> m_refused;
    QString m_obstacle;
};

} // namespace cr::telegram
