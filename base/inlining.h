// For the few inner loops where the compiler's own choice was measured to be slower.
#ifndef ADDER_BASE_INLINING_H
#define ADDER_BASE_INLINING_H

#ifdef __GNUC__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#else
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#endif

#endif
