#pragma once

#include "sources/cursor/disk/ChatEntry.h"

namespace cr::cursor {

ElementPtr toElement(const ChatEntry &stored, Element::Origin origin);

} // namespace cr::cursor
