// A fresh page costs more to obtain than to fill, and a run is too short to use any of them twice.
// So much of the heap is asked to come in huge pages: one costs about as much as a hundred small
// ones, and holds as much as five hundred. But a virtual machine that has been idle may take 6 ms
// to supply one, and so a small job must not touch any.
#include <stdatomic.h>
#include <sys/mman.h>

#include "host/posix/posix.h"

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

static const size_t HUGE_PAGE = 2 << 20;
static const size_t EXTENT = 24 << 20;

// Each fills the heap up to the start of a huge page. It is never touched, so it takes no memory.
static void *volatile fillers[2];
static atomic_flag has_large_source = ATOMIC_FLAG_INIT;

// What is allocated from now on is in huge pages, except for the one with this number: 0 or 1.
static void use_huge_pages(size_t except) {
    // Without these, the block would be a mapping of its own, or go back to the system when freed.
    (void)mallopt(M_MMAP_THRESHOLD, (int)(EXTENT + 2 * HUGE_PAGE));
    (void)mallopt(M_TRIM_THRESHOLD, (int)(2 * EXTENT));
    char *block = malloc(EXTENT + HUGE_PAGE);
    if (block) {
        size_t gap = HUGE_PAGE - (uintptr_t)block % HUGE_PAGE;
        (void)madvise(block + gap, EXTENT, MADV_HUGEPAGE);
        (void)madvise(block + gap + except * HUGE_PAGE, HUGE_PAGE, MADV_NOHUGEPAGE);
        fillers[except] = memory_resize(block, gap);
    }
    // A mapping grows without being copied, which suits the arrays of a very large program.
    (void)mallopt(M_MMAP_THRESHOLD, (int)HUGE_PAGE);
}

void posix_prepare_heap(void) {
    use_huge_pages(0);
}

// The largest real sources need one huge page and the start of another, whose rest would be wasted.
void posix_expect_large_source(void) {
    if (!atomic_flag_test_and_set(&has_large_source)) {
        use_huge_pages(1);
    }
}
#else
void posix_prepare_heap(void) {
}

void posix_expect_large_source(void) {
}
#endif
