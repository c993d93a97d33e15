#pragma once

#include "sources/cursor/disk/StoredMessage.h"

namespace cr::cursor {

ElementPtr toElement(const StoredMessage &stored, Element::Origin origin);

} // namespace cr::cursor
