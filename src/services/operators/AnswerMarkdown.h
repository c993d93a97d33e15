#pragma once

#include "model/Element.h"

namespace cr {

/// All that the agent has said since the last prompt, with its code, links and plans.
QString wholeAnswerIn(const Messages &messages);

} // namespace cr
