/* Most changes to the bytes of JSON only break its syntax. So every other mutation puts an odd
 * value, or the value of another member, in the place of a member's. */
#include "attempt.h"

#include <stdio.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

struct span {
    size_t start, length;
};

/* Of the first member from `position` on. Its length is 0 if there is none. */
static struct span find_value(const uint8_t *data, size_t size, size_t position)
{
    const uint8_t *colon = memmem(data + position, size - position, "\": ", 3);
    if (!colon)
        return (struct span){0};
    size_t start = (size_t)(colon - data) + 3;
    json_error_t error;
    json_t *value = json_loadb((const char *)data + start, size - start,
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &error);
    struct span span = {start, value ? (size_t)error.position : 0};
    json_decref(value);
    return span;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const char *const odd[] = {
        "0",        "-1",       "0.5",        "1001",      "1e308",
        "-1e308",   "1e-320",   "null",       "true",      "[]",
        "{}",       "[{}]",     "[0, 1e308]", "\"\"",      "\"/\"",
        "\"fail\"", "\"skip\"", "\"a,\\n#\"", "\"crash\"", "9223372036854775807"};
    uint64_t hash = hash_bytes(EMPTY_HASH, &seed, sizeof seed);
    if (seed % 2 || size == 0)
        return LLVMFuzzerMutate(data, size, room);
    struct span old = find_value(data, size, hash % size);
    struct span other = find_value(data, size, (hash >> 32) % size);
    char value[256];
    if (seed % 8 == 0 && other.length > 0)
        snprintf(value, sizeof value, "%.*s", (int)other.length, data + other.start);
    else
        snprintf(value, sizeof value, "%s", odd[seed / 8 % CLVET_COUNT(odd)]);
    size_t length = strlen(value), end = old.start + old.length;
    if (old.length == 0 || size - old.length + length > room)
        return LLVMFuzzerMutate(data, size, room);
    memmove(data + old.start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[old.start + i] = (uint8_t)value[i];
    return size - old.length + length;
}
