#include "frontends/telegram/text/Table.h"

#include "frontends/telegram/text/Direction.h"

#include <QRegularExpression>
#include <QTextBoundaryFinder>

#include <algorithm>
#include <numeric>

namespace cr::telegram {
namespace {

/// A phone wraps longer lines of a block.
constexpr qsizetype widestGrid = 40;
constexpr QStringView columnGap = u" | ";

/// In a fixed-width font, where an East Asian character or an emoji takes two columns.
qsizetype columnsOf(const QString &text)
{
    static const QRegularExpression wide(
        R"([\x{1100}-\x{115F}\x{231A}\x{231B}\x{23E9}-\x{23F3}\x{26A1}\x{26AA}\x{26AB}\x{26D4}\x{2705}\x{2728})"
        R"(\x{274C}\x{274E}\x{2753}-\x{2757}\x{2B50}\x{2B55}\x{2E80}-\x{A4CF}\x{AC00}-\x{D7A3}\x{F900}-\x{FAFF})"
        R"(\x{FE0F}\x{FF01}-\x{FF60}\x{1F000}-\x{1FAFF}\x{20000}-\x{3FFFD}])");
    QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, text);
    qsizetype columns = 0;
    for (qsizetype start = 0; characters.toNextBoundary() > 0; start = characters.position())
        columns += text.sliced(start, characters.position() - start).contains(wide) ? 2 : 1;
    return columns;
}

bool fitsInGrid(const Text &cell)
{
    return std::ranges::none_of(cell.runs(), [](const Text::Run &run) {
        return !run.style.link.isEmpty() || run.style.isStruck || run.style.isBlock() ||
               hasRightToLeft(run.text);
    });
}

/// Empty if the table cannot be a grid.
QList<qsizetype> columnWidthsOf(const Table &table)
{
    QList<qsizetype> widths;
    for (const QList<Text> &row : table.rows) {
        if (!std::ranges::all_of(row, fitsInGrid))
            return {};
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], columnsOf(row[column].plain().trimmed()));
    }
    const qsizetype total = std::reduce(widths.begin(), widths.end(), (widths.size() - 1) * columnGap.size());
    return total <= widestGrid ? widths : QList<qsizetype>();
}

Text asGrid(const Table &table, const QList<qsizetype> &widths)
{
    QStringList lines;
    for (const QList<Text> &row : table.rows) {
        QStringList cells;
        for (const Text &cell : row) {
            const QString words = cell.plain().trimmed();
            const bool isLast = cells.size() == row.size() - 1;
            cells.append(words + QString(isLast ? 0 : widths[cells.size()] - columnsOf(words), u' '));
        }
        lines.append(cells.join(columnGap));
    }
    if (table.hasHeader) {
        QStringList rules;
        for (const qsizetype width : widths)
            rules.append(QString(width, u'-'));
        lines.insert(1, rules.join("-+-"));
    }
    return Text::pre(lines.join(u'\n'));
}

Text asRecords(const Table &table)
{
    const bool hasNames = table.hasHeader && table.rows.size() > 1;
    const QList<Text> names = hasNames ? table.rows.first() : QList<Text>();
    QList<Text> records;
    for (const QList<Text> &row : table.rows.mid(hasNames ? 1 : 0)) {
        QList<Text> fields;
        for (const Text &cell : row) {
            const Text name = names.value(fields.size());
            fields.append(name.isEmpty() ? cell : name + ": " + (cell.isEmpty() ? Text("—") : cell));
        }
        records.append(joined(fields, "\n"));
    }
    return joined(records, "\n\n");
}

} // namespace

Text renderTable(const Table &table)
{
    const QList<qsizetype> widths = columnWidthsOf(table);
    return widths.isEmpty() ? asRecords(table) : asGrid(table, widths);
}

} // namespace cr::telegram
