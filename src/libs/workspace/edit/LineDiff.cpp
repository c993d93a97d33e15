#include "libs/workspace/edit/LineDiff.h"

namespace cr::workspace {
namespace {

constexpr qsizetype contextLines = 3;
/// The search takes the square of this in memory. Texts that differ by more are shown as replaced.
constexpr qsizetype mostEdits = 1'500;

/// Myers's search. Row d holds, for each diagonal from -d to d, how far into `before` d edits get.
class EditSearch
{
public:
    EditSearch(const QStringList &before, const QStringList &after) : m_before(before), m_after(after) {}

    bool find()
    {
        for (qsizetype edits = 0; edits <= mostEdits; ++edits) {
            m_rows.append(QList<qsizetype>(2 * edits + 1));
            for (qsizetype diagonal = -edits; diagonal <= edits; diagonal += 2) {
                qsizetype x = startOf(edits, diagonal);
                while (x < m_before.size() && x - diagonal < m_after.size() &&
                       m_before[x] == m_after[x - diagonal])
                    ++x;
                m_rows.last()[diagonal + edits] = x;
                if (x >= m_before.size() && x - diagonal >= m_after.size())
                    return true;
            }
        }
        return false;
    }

    QList<qsizetype> origins() const
    {
        QList<qsizetype> found(m_after.size(), -1);
        qsizetype diagonal = m_before.size() - m_after.size();
        for (qsizetype edits = m_rows.size() - 1; edits >= 0; --edits) {
            for (qsizetype x = startOf(edits, diagonal); x < reach(edits, diagonal); ++x)
                found[x - diagonal] = x;
            diagonal += edits > 0 && inserts(edits, diagonal) ? 1 : -1;
        }
        return found;
    }

private:
    qsizetype reach(qsizetype edits, qsizetype diagonal) const { return m_rows[edits][diagonal + edits]; }

    bool inserts(qsizetype edits, qsizetype diagonal) const
    {
        return diagonal == -edits ||
               (diagonal != edits && reach(edits - 1, diagonal - 1) < reach(edits - 1, diagonal + 1));
    }

    qsizetype startOf(qsizetype edits, qsizetype diagonal) const
    {
        if (edits == 0)
            return 0;
        return inserts(edits, diagonal) ? reach(edits - 1, diagonal + 1) : reach(edits - 1, diagonal - 1) + 1;
    }

    const QStringList &m_before;
    const QStringList &m_after;
    QList<QList<qsizetype>> m_rows;
};

/// Every line of both texts, each behind its sign.
QStringList signedLines(const QStringList &before, const QStringList &after)
{
    const QList<qsizetype> origins = matchLines(before, after);
    QStringList lines;
    QStringList added;
    qsizetype next = 0;
    for (qsizetype at = 0; at <= after.size(); ++at) {
        const qsizetype origin = at < after.size() ? origins[at] : before.size();
        if (origin < 0) {
            added.append(u'+' + after[at]);
            continue;
        }
        while (next < origin)
            lines.append(u'-' + before[next++]);
        lines += std::exchange(added, {});
        if (next < before.size())
            lines.append(u' ' + before[next++]);
    }
    return lines;
}

QString hunkOf(const QStringList &lines, qsizetype from, qsizetype to)
{
    const auto rangeWithout = [&](QChar sign) {
        const auto counts = [sign](const QString &line) { return line.front() != sign; };
        const auto count = std::count_if(lines.begin() + from, lines.begin() + to, counts);
        const auto skipped = std::count_if(lines.begin(), lines.begin() + from, counts);
        return QString::number(skipped + (count > 0 ? 1 : 0)) +
               (count == 1 ? QString() : u',' + QString::number(count));
    };
    QString hunk = "@@ -" + rangeWithout(u'+') + " +" + rangeWithout(u'-') + " @@\n";
    for (const QString &line : lines.mid(from, to - from))
        hunk += line.endsWith(u'\n') ? line : line + "\n\\ No newline at end of file\n";
    return hunk;
}

} // namespace

QStringList splitKeepingEnds(const QString &text)
{
    QStringList lines;
    for (qsizetype start = 0; start < text.size(); start += lines.last().size()) {
        const qsizetype end = text.indexOf(u'\n', start);
        lines.append(text.mid(start, end < 0 ? -1 : end + 1 - start));
    }
    return lines;
}

QList<qsizetype> matchLines(const QStringList &before, const QStringList &after)
{
    EditSearch search(before, after);
    return search.find() ? search.origins() : QList<qsizetype>(after.size(), -1);
}

QString unifiedDiff(const QString &path, const std::optional<QString> &before, const QString &after)
{
    if (before == after)
        return {};
    const QStringList lines =
        signedLines(splitKeepingEnds(before.value_or(QString())), splitKeepingEnds(after));
    QString diff = (before ? "--- a/" + path : QString("--- /dev/null")) + "\n+++ b/" + path + u'\n';
    qsizetype from = -1;
    qsizetype to = 0;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        if (lines[at].front() == u' ')
            continue;
        if (from >= 0 && at - contextLines > to)
            diff += hunkOf(lines, std::exchange(from, -1), to);
        if (from < 0)
            from = std::max<qsizetype>(0, at - contextLines);
        to = std::min(lines.size(), at + 1 + contextLines);
    }
    return from < 0 ? diff : diff + hunkOf(lines, from, to);
}

} // namespace cr::workspace
