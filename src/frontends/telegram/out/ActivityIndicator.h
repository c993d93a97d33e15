#pragma once

#include "frontends/telegram/Context.h"
#include "frontends/telegram/out/Post.h"

namespace cr::telegram {

/// What passes: "typing", a line for what an agent is busy with, and the list of its queued prompts. The line
/// and the list are deleted when they are over.
class ActivityIndicator : public QObject
{
public:
    explicit ActivityIndicator(const Context &context);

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
    std::optional<Address> placeOf(const QString &chatId) const;

    const Context &m_context;
    QHash<QString, Aside> m_asides; ///< By their posts' keys.
    QHash<QString, QDateTime> m_activeSince;
    QHash<qint64, QDateTime> m_typedAt; ///< By topic.
    QTimer m_tick;
};

} // namespace cr::telegram
