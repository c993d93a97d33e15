#include "sources/cursor/screen/OcrLayout.h"

#include "sources/cursor/screen/OcrPreprocessing.h"

#include <QRegularExpression>

#include <algorithm>

namespace cr::cursor {
namespace {

/// In shades of grey.
constexpr int leastHighlight = 4;
constexpr int leastMark = 40;

QRegularExpression inAnyCase(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

bool areLevel(const QRect &one, const QRect &other)
{
    return std::abs(one.center().y() - other.center().y()) <= std::max(one.height(), other.height()) / 2;
}

QList<Word> linesOf(QList<Word> words)
{
    std::ranges::sort(words, {}, [](const Word &word) { return word.box.left(); });
    QList<Word> lines;
    for (const Word &word : std::as_const(words)) {
        const auto before = std::ranges::find_if(lines, [&word](const Word &line) {
            return areLevel(line.box, word.box) &&
                   word.box.left() - line.box.right() <= std::max(line.box.height(), word.box.height());
        });
        if (before == lines.end())
            lines.append(word);
        else
            *before = {before->text + u' ' + word.text, before->box | word.box};
    }
    return lines;
}

/// With the characters that are taken for each other made one.
QString blurred(const QString &text)
{
    static const QRegularExpression round("[0Q]");
    static const QRegularExpression upright("[1L|]");
    static const QRegularExpression other("[^A-Z0-9]");
    return text.toUpper().replace(round, "O").replace(upright, "I").remove(other);
}

/// A mark before it may have been read as a part of the word.
std::optional<OcrLayout::Tab> tabIn(const Word &word)
{
    static const QRegularExpression label(
        R"(\A(\S{0,3}?)([0-9OoQ][0-9lI]?)[.\x{2013}\x{2014}-]+(\S{2,}?)\W?\z)");
    const QRegularExpressionMatch match = label.match(word.text);
    const QString number = blurred(match.captured(2)).replace(u'O', u'0').replace(u'I', u'1');
    const auto title = RoleTitle::of(number + u'-' + match.captured(3));
    if (!title || !match.captured(2).contains(QRegularExpression("[0-9]|Ol")))
        return std::nullopt;
    return OcrLayout::Tab{*title, word.box, match.capturedLength(1) > 0};
}

/// In a sentence it is no tab. Icons are read as a letter or two.
bool standsAlone(const Word &word, const QList<Word> &lines)
{
    const auto line =
        std::ranges::find_if(lines, [&word](const Word &one) { return one.box.contains(word.box); });
    return line != lines.end() && std::ranges::all_of(line->text.split(u' '), [](const QString &text) {
               return text.size() <= 2 || tabIn({text});
           });
}

QRect padded(const QRect &box)
{
    return box.adjusted(-2, -2, 2, 2);
}

} // namespace

OcrLayout::OcrLayout(GreyPicture picture, const QList<Word> &words)
    : m_picture(std::move(picture)), m_words(words), m_lines(linesOf(words))
{
    findTabs(words);
}

/// A file or an answer can name roles too. Tabs are two or more in a row near the top, or failing that in a
/// column that starts in the upper half.
void OcrLayout::findTabs(const QList<Word> &words)
{
    QList<Tab> labels;
    for (const Word &word : words) {
        if (const auto tab = tabIn(word); tab && standsAlone(word, m_lines))
            labels.append(*tab);
    }
    std::ranges::stable_sort(labels, {}, [](const Tab &tab) { return tab.box.top(); });
    for (const bool isColumn : {false, true}) {
        for (const Tab &first : std::as_const(labels)) {
            QList<Tab> strip = labels;
            strip.removeIf([&](const Tab &tab) {
                return isColumn ? std::abs(tab.box.left() - first.box.left()) > 2 * first.box.height()
                                : !areLevel(tab.box, first.box);
            });
            if (strip.size() < 2 || first.box.top() > m_picture.size.height() / (isColumn ? 2 : 7))
                continue;
            std::ranges::stable_sort(strip, {}, [](const Tab &tab) { return tab.title.number; });
            m_tabs = strip;
            m_isColumn = isColumn;
            return;
        }
    }
}

QList<SeenRole> OcrLayout::roles() const
{
    const auto active = activeTab();
    QList<SeenRole> roles;
    for (const Tab &tab : m_tabs) {
        const bool isActive = active && active->box == tab.box;
        roles.append({tab.title.text(), isActive, isActive ? showsBusy(tab) : hasMark(tab)});
    }
    return roles;
}

Result<OcrLayout::Tab> OcrLayout::tabOf(const QString &role) const
{
    QList<Tab> meant = m_tabs;
    meant.removeIf([&role](const Tab &tab) { return blurred(tab.title.name) != blurred(role); });
    if (meant.size() == 1)
        return meant.first();
    return Error{code::unavailable,
                 meant.isEmpty() ? QString("No tab of %1 can be read on the screen.").arg(role)
                                 : QString("More than one tab on the screen could be %1's.").arg(role)};
}

/// The one whose background differs from all the others'. Of two, the one whose text is the stronger.
std::optional<OcrLayout::Tab> OcrLayout::activeTabIn(const GreyPicture &picture) const
{
    if (picture.size != m_picture.size)
        return std::nullopt;
    QList<int> backgrounds;
    for (const Tab &tab : m_tabs)
        backgrounds.append(backgroundIn(picture, padded(tab.box)));
    QList<qsizetype> odd;
    for (qsizetype at = 0; at < m_tabs.size(); ++at) {
        const auto isAlike = [&](int shade) { return std::abs(shade - backgrounds[at]) < leastHighlight; };
        if (std::ranges::count_if(backgrounds, isAlike) == 1)
            odd.append(at);
    }
    if (m_tabs.size() == 2 && odd.size() == 2) {
        const int lead = contrastIn(picture, m_tabs[0].box, backgrounds[0]) -
                         contrastIn(picture, m_tabs[1].box, backgrounds[1]);
        if (std::abs(lead) >= leastMark)
            odd = {lead > 0 ? 0 : 1};
    }
    return odd.size() == 1 ? std::optional(m_tabs[odd.first()]) : std::nullopt;
}

bool OcrLayout::isUnchangedIn(const GreyPicture &picture, const QRect &area) const
{
    if (picture.size != m_picture.size)
        return false;
    const QRect inside = area & QRect({}, picture.size);
    int changed = 0;
    for (int y = inside.top(); y <= inside.bottom(); ++y) {
        for (int x = inside.left(); x <= inside.right(); ++x)
            changed += std::abs(picture.at(x, y) - m_picture.at(x, y)) >= leastMark ? 1 : 0;
    }
    // A caret blinks.
    return changed <= 3 * inside.height();
}

std::optional<QRect> OcrLayout::emptyInput() const
{
    // "Plan, search, build anything", "Plan, @ for context", "Send follow-up", "Add a follow-up". A caret
    // garbles the first letters.
    static const QRegularExpression placeholder =
        inAnyCase(R"(\A.{0,7}(?:search,? build|\S for context|(?:nd|d a) follow.?up\W*\z))");
    std::optional<QRect> found;
    for (const Word &line : m_lines) {
        if (!line.text.contains(placeholder))
            continue;
        // Two chats are on screen, or one quotes it.
        if (found)
            return std::nullopt;
        found = line.box;
    }
    return found;
}

bool OcrLayout::showsBusy(const Tab &tab) const
{
    static const QRegularExpression status = inAnyCase(
        R"(\A(?=.{0,72}\z)\W{0,3}(?:generating|thinking|planning|running (?:terminal|command)|applying patch|searching)\b(?!.*\w\.\z))");
    const auto input = emptyInput();
    return hasMark(tab) || hasLine(status, input ? input->left() - 4 * input->height() : 0);
}

/// Every request can be turned down with one of these.
bool OcrLayout::showsRequest() const
{
    // A shortcut may follow with no gap: "SkipEsc".
    static const QRegularExpression refusal(
        R"(\A(?=.{0,80}\z).*\b(?:Skip|Reject|Deny|Waiting for [Aa]pproval)(?![a-z]| [a-z]{3}))");
    return hasLine(refusal, 0);
}

bool OcrLayout::shows(const QString &text, const QRect &area) const
{
    QString seen;
    for (const Word &word : m_words) {
        if (area.contains(word.box.center()))
            seen += blurred(word.text);
    }
    static const QRegularExpression gap("[ /-]+");
    const QStringList wanted = text.split(gap, Qt::SkipEmptyParts);
    const auto isSeen = [&seen](const QString &word) { return seen.contains(blurred(word)); };
    return 4 * std::ranges::count_if(wanted, isSeen) >= 3 * wanted.size();
}

/// A spinner, or the sign of a request, before its label. A mark that every tab has is only an icon.
bool OcrLayout::hasMark(const Tab &tab) const
{
    const auto isMarked = [this](const Tab &one) {
        const QRect before(one.box.left() - one.box.height(), one.box.top(), one.box.height() - 2,
                           one.box.height());
        return one.includesMark ||
               contrastIn(m_picture, before, backgroundIn(m_picture, padded(one.box))) >= leastMark;
    };
    return isMarked(tab) && !std::ranges::all_of(m_tabs, isMarked);
}

bool OcrLayout::hasLine(const QRegularExpression &pattern, int fromX) const
{
    return std::ranges::any_of(
        m_lines, [&](const Word &line) { return line.box.left() >= fromX && line.text.contains(pattern); });
}

} // namespace cr::cursor
