#pragma once

#include "sources/cursor/state/TabHistory.h"
#include "sources/cursor/state/TrackedChat.h"

#include <map>

namespace cr::cursor {

/// The chats of one window: those on screen, and those that only a tab or a sidebar row stands for.
///
/// A chat is keyed by its composer id. Until that is known it has a provisional one: "new:…" for a draft,
/// "tab:…" for a tab that shows no id.
class ChatSet
{
public:
    struct Changes {
        QStringList chatIds; ///< Changed, added or removed.
        QList<std::pair<QString, QString>>
            named; ///< Provisional ids, with the real ones that they turned out to have.
    };

    Changes apply(const PageReport &report);

    QStringList ids() const;
    /// Null if unknown.
    TrackedChat *find(const QString &chatId);
    /// The one that stays on screen longest, or empty.
    const QString &activeId() const { return m_activeId; }
    const WindowOverview &overview() const { return m_overview; }
    bool isAnyActive() const;

    /// The tabs that show no id, as they were last seen.
    const QList<KnownTab> &knownTabs() const { return m_knownTabs; }
    /// Takes those of an earlier run, ours or Cursor's.
    void restore(const QList<KnownTab> &tabs);

private:
    /// A draft that has just left the screen, and may be back under its real id.
    struct Unnamed {
        QString provisionalId;
        TrackedChat chat;
        QStringList knownBefore;
        QDeadlineTimer deadline;
    };

    void retireChatsOffScreen(Changes &changes);
    void nameDraft(const QString &chatId, Changes &changes);
    void assignTabs(Changes &changes);
    void titleChatsOnScreen();
    QStringList formerChatsBehind(const QList<Tab> &tabs);
    QString chatBehind(const Tab &tab, const QHash<QString, Tab> &assigned) const;
    void dropChatsWithoutTab(Changes &changes);

    std::map<QString, TrackedChat> m_chats;
    WindowOverview m_overview;
    QString m_activeId;
    QStringList m_leftScreen; ///< Longest gone first.
    std::optional<Unnamed> m_unnamed;
    QList<KnownTab> m_knownTabs;
    Watched m_watched = Watched::WithAGap;
};

} // namespace cr::cursor
