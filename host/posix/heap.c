// A fresh page costs more to obtain than to fill, and a run is too short to use any of them twice.
// So the heap is asked to come in huge pages: one costs about as much as a hundred small ones, and
// holds as much as five hundred.
#include <sys/mman.h>

#include "host/posix/posix.h"

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

static const size_t HUGE_PAGE = 2 << 20;
static const size_t EXTENT = 24 << 20;

// Fills the heap up to the first huge page. It is never touched, so it takes no memory.
static void *volatile filler;

void posix_prepare_heap(void) {
    // Without these, the block would be a mapping of its own, or go back to the system when freed.
    (void)mallopt(M_MMAP_THRESHOLD, (int)(EXTENT + 2 * HUGE_PAGE));
    (void)mallopt(M_TRIM_THRESHOLD, (int)(2 * EXTENT));
    char *block = malloc(EXTENT + HUGE_PAGE);
    if (block) {
        size_t gap = HUGE_PAGE - (uintptr_t)block % HUGE_PAGE;
        char *first = block + gap;
        (void)madvise(first, HUGE_PAGE, MADV_HUGEPAGE);
        // The largest real sources need only the start of the second, and would waste the rest.
        (void)madvise(first + 2 * HUGE_PAGE, EXTENT - 2 * HUGE_PAGE, MADV_HUGEPAGE);
        filler = memory_resize(block, gap);
    }
    // A mapping grows without being copied, which suits the arrays of a very large program.
    (void)mallopt(M_MMAP_THRESHOLD, (int)HUGE_PAGE);
}
#else
void posix_prepare_heap(void) {
}
#endif
