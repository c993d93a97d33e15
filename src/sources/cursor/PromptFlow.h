#pragma once

#include "model/ChatSource.h"

#include <qcorotask.h>

namespace cr::cursor {

class CursorWindow;

/// Types the prompt into its chat's input, reads it back, and presses Enter once. A draft that the job may
/// set aside is put back afterwards. The window may die meanwhile; the job is finished all the same.
QCoro::Task<> typeAndSubmit(CursorWindow &window, PromptJob job);

} // namespace cr::cursor
