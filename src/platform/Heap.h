#pragma once

namespace cr {

/// Has large buffers go back to the system when they are freed. Left to itself, glibc keeps them in the heap
/// once it has seen one: 2 MB after the first read of a long chat.
void returnLargeBuffersToSystem();

} // namespace cr
