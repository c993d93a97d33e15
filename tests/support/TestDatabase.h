#pragma once

#include "storage/Schema.h"

#include <QTemporaryDir>

namespace cr::test {

/// A real state database in a folder of its own.
struct TestDatabase {
    QTemporaryDir folder;
    std::unique_ptr<Database> database = std::move(*openStateDatabase(folder.path()));

    /// Makes every write fail, as a full disk would.
    bool setReadOnly(bool readOnly) const
    {
        return static_cast<bool>(database->run(QString("PRAGMA query_only = %1").arg(readOnly)));
    }
};

} // namespace cr::test
