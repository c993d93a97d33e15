#pragma once

#include "base/Result.h"

// These only read Cursor's windows. They need no running instance, and read no .env.
namespace cr::cli {

/// Prints the debugging targets, and what each window's chat is made of.
Result<> discover();

/// Saves the structure of each window's chat, without its words, to a new file.
Result<> capture(const QString &path);

} // namespace cr::cli
