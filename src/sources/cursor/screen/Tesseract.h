#pragma once

#include "platform/Screen.h"

#include <atomic>

namespace cr::cursor {

struct Word {
    QString text;
    QRect box;
};

/// The program's full path, or empty. `configured` is the setting, which may be empty.
QString findTesseract(const QString &configured);

/// Blocks for a second or more.
Result<QList<Word>> readWords(const QString &program, const GreyPicture &picture,
                              const std::atomic_bool &isCancelled);

} // namespace cr::cursor
