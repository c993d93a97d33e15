#include "libs/workspace/index/IgnoreRules.h"

#include <QRegularExpression>

#include <span>

namespace cr::workspace {
namespace {

/// Goes back only to the latest star, so no pattern takes more than quadratic time. `step` gives how much of
/// the pattern an item uses up, or 0 if it does not match.
template <typename Items, typename IsStar, typename Step>
bool matchesWithStars(const Items &pattern, const Items &text, IsStar isStar, Step step)
{
    using Size = decltype(text.size());
    Size at = 0;
    std::optional<std::pair<Size, Size>> retry;
    for (Size next = 0; next < text.size();) {
        if (at < pattern.size() && isStar(pattern[at])) {
            retry = {++at, next};
        } else if (const Size used = at < pattern.size() ? step(at, text[next]) : 0) {
            at += used;
            ++next;
        } else if (retry) {
            at = retry->first;
            next = ++retry->second;
        } else {
            return false;
        }
    }
    while (at < pattern.size() && isStar(pattern[at]))
        ++at;
    return at == pattern.size();
}

/// `set` starts with its bracket.
qsizetype stepOverSet(QStringView set, QChar character)
{
    const bool isNegated = set.size() > 1 && (set[1] == u'!' || set[1] == u'^');
    const qsizetype first = isNegated ? 2 : 1;
    const qsizetype end = set.indexOf(u']', first + 1);
    bool isMember = false;
    for (qsizetype at = first; at < end; ++at) {
        const bool isRange = at + 2 < end && set[at + 1] == u'-';
        isMember = isMember || (set[at] <= character && character <= set[isRange ? at + 2 : at]);
        at += isRange ? 2 : 0;
    }
    return end > 0 && isMember != isNegated ? end + 1 : 0;
}

bool matchesName(QStringView pattern, QStringView name)
{
    return matchesWithStars(
        pattern, name, [](QChar one) { return one == u'*'; },
        [pattern](qsizetype at, QChar character) -> qsizetype {
            if (pattern[at] == u'[')
                return stepOverSet(pattern.mid(at), character);
            if (pattern[at] == u'\\')
                return at + 1 < pattern.size() && pattern[at + 1] == character ? 2 : 0;
            return pattern[at] == u'?' || pattern[at] == character ? 1 : 0;
        });
}

bool matchesPath(std::span<const QString> pattern, std::span<const QString> names)
{
    return matchesWithStars(
        pattern, names, [](const QString &one) { return one == u"**"; },
        [pattern](size_t at, const QString &name) -> size_t {
            return matchesName(pattern[at], name) ? 1 : 0;
        });
}

} // namespace

void IgnoreRules::add(const QString &text, qsizetype depth)
{
    static const QRegularExpression spacesAtEnd(R"((?<!\\) +$)");
    for (QString line : text.split(u'\n')) {
        line.remove(spacesAtEnd);
        Rule rule{.depth = depth, .isForFolders = line.endsWith(u'/'), .isException = line.startsWith(u'!')};
        const QString pattern = line.mid(rule.isException ? 1 : 0);
        rule.names = pattern.split(u'/', Qt::SkipEmptyParts);
        if (line.startsWith(u'#') || rule.names.isEmpty())
            continue;
        rule.isAnchored = rule.names.size() > 1 || pattern.startsWith(u'/');
        // "a/**" is what lies in a, and not a itself.
        if (rule.isAnchored && rule.names.last() == "**")
            rule.names.append("*");
        m_rules.append(rule);
    }
}

bool IgnoreRules::ignores(const QStringList &names, bool isFolder) const
{
    const std::span<const QString> all(names.constData(), static_cast<size_t>(names.size()));
    const auto deciding = std::find_if(m_rules.crbegin(), m_rules.crend(), [&](const Rule &rule) {
        if (rule.isForFolders && !isFolder)
            return false;
        return rule.isAnchored ? matchesPath({rule.names.constData(), static_cast<size_t>(rule.names.size())},
                                             all.subspan(static_cast<size_t>(rule.depth)))
                               : matchesName(rule.names.first(), names.last());
    });
    return deciding != m_rules.crend() && !deciding->isException;
}

} // namespace cr::workspace
