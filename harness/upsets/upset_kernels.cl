/* Fills and compares buffers of any type, a chunk of 16 bytes for each work-item. It is also C, for
 * the host. A mask is XORed to every word. */
#include "upsets/finding_layout.h"

#if defined(__CUDACC_RTC__) || defined(__HIP__)
#define ATOMIC_ADD atomicAdd
#define ATOMIC_MAX atomicMax
#define ATOMIC_OR atomicOr
#elif !defined(ATOMIC_ADD)
#define ATOMIC_ADD atomic_add
#define ATOMIC_MAX atomic_max
#define ATOMIC_OR atomic_or
#endif

/* Only its members are used, which every back end has. */
typedef uint4 chunk;

INLINE chunk chunk_of(unsigned word)
{
    chunk value;
    value.x = value.y = value.z = value.w = word;
    return value;
}

INLINE unsigned word_of(chunk value, unsigned word)
{
    return word < 2 ? (word == 0 ? value.x : value.y) : (word == 2 ? value.z : value.w);
}

INLINE unsigned byte_of(chunk value, unsigned byte)
{
    return word_of(value, byte / 4) >> byte % 4 * 8 & 0xFF;
}

INLINE chunk xor_chunks(chunk a, chunk b)
{
    a.x ^= b.x;
    a.y ^= b.y;
    a.z ^= b.z;
    a.w ^= b.w;
    return a;
}

INLINE chunk xor_byte(chunk value, unsigned byte, unsigned bits)
{
    const unsigned shifted = bits << byte % 4 * 8;
    value.x ^= byte / 4 == 0 ? shifted : 0;
    value.y ^= byte / 4 == 1 ? shifted : 0;
    value.z ^= byte / 4 == 2 ? shifted : 0;
    value.w ^= byte / 4 == 3 ? shifted : 0;
    return value;
}

INLINE chunk load_chunk(const __global unsigned char *from, size_t at, size_t bytes, unsigned mask)
{
    chunk value = chunk_of(0);
    if (bytes - at >= CHUNK_BYTES)
        value = *(const __global chunk *)(const __global void *)(from + at);
    else
        for (unsigned byte = 0; byte < bytes - at; byte++)
            value = xor_byte(value, byte, from[at + byte]);
    return xor_chunks(value, chunk_of(mask));
}

INLINE void store_chunk(__global unsigned char *to, size_t at, size_t bytes, chunk value)
{
    if (bytes - at >= CHUNK_BYTES)
        *(__global chunk *)(__global void *)(to + at) = value;
    else
        for (unsigned byte = 0; byte < bytes - at; byte++)
            to[at + byte] = (unsigned char)byte_of(value, byte);
}

INLINE chunk element_of(chunk value, unsigned first_byte, unsigned element_bytes)
{
    chunk part = chunk_of(0);
    for (unsigned byte = 0; byte < element_bytes; byte++)
        part = xor_byte(part, byte, byte_of(value, first_byte + byte));
    return part;
}

INLINE unsigned differ(chunk a, chunk b)
{
    const chunk bits = xor_chunks(a, b);
    return bits.x | bits.y | bits.z | bits.w;
}

INLINE void note_element(__global struct finding *finding, unsigned index, chunk expected,
                         chunk actual)
{
    const unsigned before = ATOMIC_ADD(&finding->count, 1U);
    ATOMIC_MAX(&finding->not_first, ~index);
    ATOMIC_MAX(&finding->last, index);
    if (before < MOST_EXAMPLES)
        finding->examples[before].index = index;
    for (unsigned w = 0; w < CHUNK_WORDS; w++) {
        const unsigned bits = word_of(xor_chunks(expected, actual), w);
        if (bits)
            ATOMIC_OR(&finding->bits[w], bits);
        if (before < MOST_EXAMPLES) {
            finding->examples[before].expected[w] = word_of(expected, w);
            finding->examples[before].actual[w] = word_of(actual, w);
        }
    }
}

/* `element_bytes` divides a chunk. Memory is read once, so an error of the read shows too. */
INLINE void compare_chunk(const __global unsigned char *found, const __global unsigned char *answer,
                          __global struct finding *finding, size_t at, size_t bytes,
                          unsigned element_bytes, unsigned mask)
{
    const chunk actual = load_chunk(found, at, bytes, 0);
    const chunk expected = load_chunk(answer, at, bytes, mask);
    if (at == 0 || bytes - at <= CHUNK_BYTES)
        ATOMIC_ADD(&finding->ends_seen, bytes <= CHUNK_BYTES ? 2U : 1U);
    if (!differ(expected, actual))
        return;
    for (unsigned byte = 0; byte < CHUNK_BYTES && byte < bytes - at; byte += element_bytes) {
        const chunk right = element_of(expected, byte, element_bytes);
        const chunk present = element_of(actual, byte, element_bytes);
        if (differ(right, present))
            note_element(finding, (unsigned)((at + byte) / element_bytes), right, present);
    }
}

__kernel void upset_compare(const __global unsigned char *found,
                            const __global unsigned char *answer, __global struct finding *findings,
                            unsigned bytes, unsigned element_bytes, unsigned mask, unsigned slot)
{
    const size_t at = get_global_id(0) * CHUNK_BYTES;
    if (at < bytes)
        compare_chunk(found, answer, findings + slot, at, bytes, element_bytes, mask);
}

/* Copies, and XORs one byte with `planted_bits`. */
__kernel void upset_fill(const __global unsigned char *from, __global unsigned char *to,
                         unsigned bytes, unsigned mask, unsigned planted_byte,
                         unsigned planted_bits)
{
    const size_t at = get_global_id(0) * CHUNK_BYTES;
    if (at < bytes)
        store_chunk(to, at, bytes,
                    xor_byte(load_chunk(from, at, bytes, mask), planted_byte % CHUNK_BYTES,
                             planted_byte - at < CHUNK_BYTES ? planted_bits : 0));
}

/* All ones is a NaN in every floating-point type. */
__kernel void upset_poison(__global unsigned char *to, unsigned bytes)
{
    const size_t at = get_global_id(0) * CHUNK_BYTES;
    if (at < bytes)
        store_chunk(to, at, bytes, chunk_of(~0U));
}
