#pragma once

#include <QString>

namespace cr {

/// The plain text of sanitised HTML. Clients derive it by the same rule, so a delta carries new words once.
QString proseText(const QString &html);

} // namespace cr
