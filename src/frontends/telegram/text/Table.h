#pragma once

#include "frontends/telegram/text/Text.h"

namespace cr::telegram {

struct Table {
    QList<QList<Text>> rows;
    bool hasHeader = false; ///< Its first row.
};

/// Aligned columns in a block, if they fit a phone and a block can show all that the cells hold. Otherwise a
/// paragraph for each row, in which each cell follows its column's name.
Text renderTable(const Table &table);

} // namespace cr::telegram
