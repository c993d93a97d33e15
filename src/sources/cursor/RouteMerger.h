#pragma once

#include "sources/cursor/Snapshot.h"

#include <QHash>

namespace cr::cursor {

/// Makes one chat of what the debugger and the hooks each see of it. One for each chat.
class RouteMerger
{
public:
    /// Either may be null, but not both. `isOnScreen` if the debugger sees the chat as it is now.
    Snapshot merge(const Snapshot *seen, bool isOnScreen, const Snapshot *heard);

    bool showsHookedMessages() const { return m_showsHooked.value_or(false); }
    /// The id by which the route whose messages are shown knows that element.
    QString routeIdOf(const QString &elementId) const { return m_aliases.key(elementId, elementId); }

private:
    void aliasToShown(const Messages &messages);
    Messages withAliases(Messages messages);

    std::optional<bool> m_showsHooked;
    Messages m_shown;
    /// The routes give one message different ids. It keeps its first, or Telegram would get it twice.
    QHash<QString, QString> m_aliases;
    Messages m_unmatched; ///< Shown before the route changed, and not yet told by the new one.
    QHash<ElementPtr, ElementPtr> m_renamed;
};

} // namespace cr::cursor
