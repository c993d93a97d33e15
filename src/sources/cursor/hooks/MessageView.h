#pragma once

#include "sources/cursor/hooks/Conversation.h"

namespace cr::cursor {

/// The newest part of a conversation as elements. One that has not changed keeps its pointer.
class MessageView
{
public:
    /// Unless `isWorking`, no step is shown as under way.
    void update(const Conversation &conversation, bool isWorking);
    /// Takes effect with the next update.
    void showOlder();

    const Messages &messages() const { return m_messages; }
    bool hasOlder() const { return m_hasOlder; }

private:
    struct Shown {
        ChatEntry message;
        ElementPtr element;
    };

    static constexpr qsizetype pageSize = 100;

    QHash<QString, Shown> m_shown;
    Messages m_messages;
    qsizetype m_minCount = pageSize;
    bool m_hasOlder = false;
};

} // namespace cr::cursor
