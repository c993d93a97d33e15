#include "platform/Heap.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cr {

void returnLargeBuffersToSystem()
{
#ifdef __GLIBC__
    // Its own first value. Setting it keeps it from rising.
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
}

} // namespace cr
