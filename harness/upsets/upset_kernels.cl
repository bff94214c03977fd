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

struct __attribute__((aligned(CHUNK_BYTES))) chunk {
    unsigned word[CHUNK_WORDS];
};

/* No array is indexed by a variable, which would keep a GPU from holding it in registers. */
INLINE unsigned byte_of(struct chunk value, unsigned byte)
{
    const unsigned word = byte < 8 ? (byte < 4 ? value.word[0] : value.word[1])
                                   : (byte < 12 ? value.word[2] : value.word[3]);
    return word >> byte % 4 * 8 & 0xFF;
}

INLINE struct chunk xor_byte(struct chunk value, unsigned byte, unsigned bits)
{
    for (unsigned w = 0; w < CHUNK_WORDS; w++)
        value.word[w] ^= w == byte / 4 ? bits << byte % 4 * 8 : 0;
    return value;
}

INLINE struct chunk load_chunk(const __global unsigned char *from, size_t at, size_t bytes,
                               unsigned mask)
{
    struct chunk value = {{0}};
    if (bytes - at >= CHUNK_BYTES)
        value = *(const __global struct chunk *)(const __global void *)(from + at);
    else
        for (unsigned byte = 0; byte < bytes - at; byte++)
            value = xor_byte(value, byte, from[at + byte]);
    for (unsigned w = 0; w < CHUNK_WORDS; w++)
        value.word[w] ^= mask;
    return value;
}

INLINE void store_chunk(__global unsigned char *to, size_t at, size_t bytes, struct chunk value)
{
    if (bytes - at >= CHUNK_BYTES)
        *(__global struct chunk *)(__global void *)(to + at) = value;
    else
        for (unsigned byte = 0; byte < bytes - at; byte++)
            to[at + byte] = (unsigned char)byte_of(value, byte);
}

INLINE struct chunk element_of(struct chunk value, unsigned first_byte, unsigned element_bytes)
{
    struct chunk part = {{0}};
    for (unsigned byte = 0; byte < element_bytes; byte++)
        part = xor_byte(part, byte, byte_of(value, first_byte + byte));
    return part;
}

INLINE unsigned differ(struct chunk a, struct chunk b)
{
    return (a.word[0] ^ b.word[0]) | (a.word[1] ^ b.word[1]) | (a.word[2] ^ b.word[2]) |
           (a.word[3] ^ b.word[3]);
}

INLINE void note_element(__global struct finding *finding, unsigned index, struct chunk expected,
                         struct chunk actual)
{
    const unsigned before = ATOMIC_ADD(&finding->count, 1U);
    ATOMIC_MAX(&finding->not_first, ~index);
    ATOMIC_MAX(&finding->last, index);
    if (before < MOST_EXAMPLES)
        finding->examples[before].index = index;
    for (unsigned w = 0; w < CHUNK_WORDS; w++) {
        if (expected.word[w] != actual.word[w])
            ATOMIC_OR(&finding->bits[w], expected.word[w] ^ actual.word[w]);
        if (before < MOST_EXAMPLES) {
            finding->examples[before].expected[w] = expected.word[w];
            finding->examples[before].actual[w] = actual.word[w];
        }
    }
}

/* `element_bytes` divides a chunk. Memory is read once, so an error of the read shows too. */
INLINE void compare_chunk(const __global unsigned char *found, const __global unsigned char *answer,
                          __global struct finding *finding, size_t at, size_t bytes,
                          unsigned element_bytes, unsigned mask)
{
    const struct chunk actual = load_chunk(found, at, bytes, 0);
    const struct chunk expected = load_chunk(answer, at, bytes, mask);
    if (at == 0 || bytes - at <= CHUNK_BYTES)
        ATOMIC_ADD(&finding->ends_seen, bytes <= CHUNK_BYTES ? 2U : 1U);
    if (!differ(expected, actual))
        return;
    for (unsigned byte = 0; byte < CHUNK_BYTES && byte < bytes - at; byte += element_bytes) {
        const struct chunk right = element_of(expected, byte, element_bytes);
        const struct chunk present = element_of(actual, byte, element_bytes);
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
    const struct chunk ones = {{~0U, ~0U, ~0U, ~0U}};
    if (at < bytes)
        store_chunk(to, at, bytes, ones);
}
