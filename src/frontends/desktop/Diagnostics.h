#pragma once

#include "frontends/desktop/Context.h"

namespace cr::desktop {

/// A report that is safe to post in public. It holds no secret, chat text, path, address, or name of a
/// person, device or project. It is for whoever reads bug reports, and so is not translated.
QString diagnosticsReport(const Context &context);

} // namespace cr::desktop
