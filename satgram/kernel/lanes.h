/* This file defines a vector of sixteen 16-bit lanes, and its operations for each instruction set.
   A vector consists of as many parts, each one register wide, as the processor needs. Every
   operation gives the same bits everywhere, so a seed's answer does not depend on the processor. */

#if defined(__AVX2__)
#include <immintrin.h>
typedef __m256i Part;
#define INSTRUCTIONS "AVX2"
#define ONE_OF(x86, neon, plain) x86
#define X86(name) _mm256_##name##_epi16
#define X86_BITS(name) _mm256_##name##_si256
#elif (defined(__SSE2__) || defined(_M_X64)) && !defined(PLAIN_LANES)
#include <emmintrin.h>
typedef __m128i Part;
#define INSTRUCTIONS "SSE2"
#define ONE_OF(x86, neon, plain) x86
#define X86(name) _mm_##name##_epi16
#define X86_BITS(name) _mm_##name##_si128
#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(PLAIN_LANES)
#include <arm_neon.h>
typedef int16x8_t Part;
#define INSTRUCTIONS "NEON"
#define ONE_OF(x86, neon, plain) neon
#define UNSIGNED(part) vreinterpretq_u16_s16(part)
#define SIGNED(part) vreinterpretq_s16_u16(part)
#else
typedef short Part;
#define INSTRUCTIONS "no vector instructions"
#define ONE_OF(x86, neon, plain) (short)(plain)
#define CLAMPED(sum) ((sum) > 32767 ? 32767 : (sum) < -32768 ? -32768 : (sum))
#endif

#define LANES 16
#define PARTS (int)(LANES * sizeof(short) / sizeof(Part))

typedef struct { Part part[PARTS]; } Lanes;

#define EACH_PART(statement) { Lanes result; for (int n = 0; n < PARTS; n++) { statement; } return result; }

#define ON_PAIRS(name, x86, neon, plain) \
    static inline Lanes lanes_##name(Lanes left, Lanes right) \
        EACH_PART(Part a = left.part[n]; Part b = right.part[n]; result.part[n] = ONE_OF(x86, neon, plain))

#define SHIFT(name, x86, neon, plain) \
    static inline Lanes lanes_##name(Lanes lanes, int bits) \
        EACH_PART(Part a = lanes.part[n]; result.part[n] = ONE_OF(x86, neon, plain))

/*       name              x86                      NEON                      plain C */
ON_PAIRS(add,              X86(add)(a, b),          vaddq_s16(a, b),          a + b)
ON_PAIRS(subtract,         X86(sub)(a, b),          vsubq_s16(a, b),          a - b)
ON_PAIRS(add_clamped,      X86(adds)(a, b),         vqaddq_s16(a, b),         CLAMPED(a + b))
ON_PAIRS(subtract_clamped, X86(subs)(a, b),         vqsubq_s16(a, b),         CLAMPED(a - b))
ON_PAIRS(larger,           X86(max)(a, b),          vmaxq_s16(a, b),          a > b ? a : b)
ON_PAIRS(is_greater,       X86(cmpgt)(a, b),        SIGNED(vcgtq_s16(a, b)),  -(a > b))
ON_PAIRS(is_equal,         X86(cmpeq)(a, b),        SIGNED(vceqq_s16(a, b)),  -(a == b))
ON_PAIRS(both,             X86_BITS(and)(a, b),     vandq_s16(a, b),          a & b)
ON_PAIRS(either,           X86_BITS(or)(a, b),      vorrq_s16(a, b),          a | b)
ON_PAIRS(differing,        X86_BITS(xor)(a, b),     veorq_s16(a, b),          a ^ b)
ON_PAIRS(without,          X86_BITS(andnot)(b, a),  vbicq_s16(a, b),          a & ~b)
ON_PAIRS(high_product,     X86(mulhi)(a, b),
         vuzp2q_s16(vreinterpretq_s16_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b))),
                    vreinterpretq_s16_s32(vmull_high_s16(a, b))),             (a * b) >> 16)

/* These operations shift each lane by 0 to 16 bits, and fill the vacated bits with zeros. */
SHIFT(shifted_up,   X86(slli)(a, bits), vshlq_s16(a, vdupq_n_s16(bits)), (unsigned)a << bits)
SHIFT(shifted_down, X86(srli)(a, bits), SIGNED(vshlq_u16(UNSIGNED(a), vdupq_n_s16(-bits))),
      (unsigned short)a >> bits)

static inline Lanes lanes_all(short value)
    EACH_PART(result.part[n] = ONE_OF(X86(set1)(value), vdupq_n_s16(value), value))

static inline Lanes lanes_read(const short *from)
    EACH_PART(result.part[n] = ONE_OF(X86_BITS(loadu)((const Part *)from + n), vld1q_s16(from + 8 * n), from[n]))

static inline void lanes_write(short *to, Lanes lanes) {
    for (int n = 0; n < PARTS; n++)
        ONE_OF(X86_BITS(storeu)((Part *)to + n, lanes.part[n]), vst1q_s16(to + 8 * n, lanes.part[n]),
               to[n] = lanes.part[n]);
}
