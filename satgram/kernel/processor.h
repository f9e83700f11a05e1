/* This file gives one name to each built-in operation that compilers spell differently. */

#if defined(_MSC_VER)
#include <intrin.h>
#include <windows.h>
static __inline int lowest_bit(unsigned long long word) {
    unsigned long position;
    _BitScanForward64(&position, word);
    return position;
}
static __inline int highest_bit(unsigned long long word) {
    unsigned long position;
    _BitScanReverse64(&position, word);
    return position;
}
#define has_avx2() IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE)
#else
#define lowest_bit(word) __builtin_ctzll(word)
#define highest_bit(word) (63 - __builtin_clzll(word))
#if defined(__x86_64__)
/* This built-in also checks that the operating system saves the wide registers. */
#define has_avx2() __builtin_cpu_supports("avx2")
#else
#define has_avx2() 0
#endif
#endif
