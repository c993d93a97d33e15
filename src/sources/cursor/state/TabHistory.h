#pragma once

#include <QList>
#include <QString>

#include <optional>

// A tab that shows no id is known by its title and its place, which are followed from one look to the next.
namespace cr::cursor {

struct KnownTab {
    QString title;
    QString project;
    QString chatId; ///< Empty unless its composer id is known.

    bool operator==(const KnownTab &) const = default;
};

/// After a gap, any tab may have been closed and another opened in its place.
enum class Watched { Throughout, WithAGap };

/// `now`, with the ids that its tabs had `before`, where no other tab could be meant. A wrong guess sends
/// nothing astray: a chat shows its id once its tab is clicked.
QList<KnownTab> followTabs(const QList<KnownTab> &before, QList<KnownTab> now, Watched watched);

/// Which of the tabs with its title is the chat's, from 0.
std::optional<int> placeAmongNamesakes(const QList<KnownTab> &tabs, const QString &chatId);

QString toStoredText(const QList<KnownTab> &tabs);
QList<KnownTab> knownTabsIn(const QString &storedText);

} // namespace cr::cursor
