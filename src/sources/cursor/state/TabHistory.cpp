#include "sources/cursor/state/TabHistory.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace cr::cursor {
namespace {

bool looksTheSame(const KnownTab &one, const KnownTab &other)
{
    return one.title == other.title && one.project == other.project;
}

QList<qsizetype> placesOf(const KnownTab &tab, const QList<KnownTab> &tabs)
{
    QList<qsizetype> places;
    for (qsizetype at = 0; at < tabs.size(); ++at) {
        if (looksTheSame(tab, tabs[at]))
            places.append(at);
    }
    return places;
}

/// Cursor names such a chat soon after its first prompt.
bool awaitsTitle(const KnownTab &tab)
{
    static const QRegularExpression untitled(R"(\Anew (?:chat|agent)\z)",
                                             QRegularExpression::CaseInsensitiveOption);
    return tab.title.contains(untitled);
}

bool differOnlyInNewTitles(const QList<KnownTab> &before, const QList<KnownTab> &now, Watched watched)
{
    return std::ranges::equal(before, now, [&](const KnownTab &old, const KnownTab &tab) {
        const bool mayBeRetitled = watched == Watched::Throughout || awaitsTitle(old);
        return looksTheSame(old, tab) ||
               (mayBeRetitled && old.project == tab.project && !awaitsTitle(tab) &&
                placesOf(tab, before).isEmpty() && placesOf(old, now).size() < placesOf(old, before).size());
    });
}

} // namespace

QList<KnownTab> followTabs(const QList<KnownTab> &before, QList<KnownTab> now, Watched watched)
{
    if (differOnlyInNewTitles(before, now, watched)) {
        for (qsizetype at = 0; at < now.size(); ++at)
            now[at].chatId = before[at].chatId;
        return now;
    }
    QList<qsizetype> newcomers;
    for (qsizetype at = 0; at < now.size(); ++at) {
        const QList<qsizetype> were = placesOf(now[at], before);
        const QList<qsizetype> are = placesOf(now[at], now);
        if (were.size() == are.size())
            now[at].chatId = before[were[are.indexOf(at)]].chatId;
        else if (were.isEmpty())
            newcomers.append(at);
    }
    // A sidebar may move a chat as it names it.
    QList<KnownTab> gone = before;
    gone.removeIf([&now](const KnownTab &old) { return !placesOf(old, now).isEmpty(); });
    if (gone.size() == 1 && newcomers.size() == 1 && awaitsTitle(gone.first()) &&
        gone.first().project == now[newcomers.first()].project)
        now[newcomers.first()].chatId = gone.first().chatId;
    return now;
}

std::optional<int> placeAmongNamesakes(const QList<KnownTab> &tabs, const QString &chatId)
{
    const auto own = std::ranges::find(tabs, chatId, &KnownTab::chatId);
    if (own == tabs.end())
        return std::nullopt;
    return static_cast<int>(std::ranges::count(tabs.begin(), own, own->title, &KnownTab::title));
}

QString toStoredText(const QList<KnownTab> &tabs)
{
    QJsonArray json;
    for (const KnownTab &tab : tabs)
        json.append(QJsonArray{tab.title, tab.project, tab.chatId});
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

QList<KnownTab> knownTabsIn(const QString &storedText)
{
    QList<KnownTab> tabs;
    for (const QJsonValue tab : QJsonDocument::fromJson(storedText.toUtf8()).array())
        tabs.append({tab[0].toString(), tab[1].toString(), tab[2].toString()});
    return tabs;
}

} // namespace cr::cursor
