#pragma once

#include "frontends/telegram/Context.h"
#include "frontends/telegram/out/Post.h"

namespace cr::telegram {

/// What passes: "typing", a line for what an agent is busy with, the list of its queued prompts, and a notice
/// when Cursor goes or comes back. The line and the list are deleted when they are over.
class Presence : public QObject
{
public:
    explicit Presence(const Context &context);

private:
    struct Aside {
        PostPtr post;
        Text text;
    };

    void wake();
    void tick();
    void showTyping(const QDateTime &now);
    Text activityOf(const Chat &chat, const QDateTime &now);
    void show(QHash<QString, Aside> wanted);
    bool tellOfCursor(const QDateTime &now);
    std::optional<Address> placeOf(const QString &chatId) const;

    const Context &m_context;
    QHash<QString, Aside> m_asides; ///< By their posts' keys.
    QHash<QString, QDateTime> m_activeSince;
    QHash<qint64, QDateTime> m_typedAt; ///< By topic.
    bool m_hasSeenCursor = false;
    bool m_hasToldOfLoss = false;
    QDateTime m_lostAt;
    QTimer m_tick;
};

} // namespace cr::telegram
