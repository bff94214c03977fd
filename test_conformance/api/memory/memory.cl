/* Changes each word in a way that depends on its old value, so that a stale input and a stale
 * output both show. */
__kernel void stir(__global uint *words, uint count)
{
    for (uint i = get_global_id(0); i < count; i += get_global_size(0))
        words[i] = 5 * words[i] + 2 * i + 1;
}

/* The same, at an address that the host stored in shared virtual memory. */
__kernel void stir_through_pointer(__global const uintptr_t *link, uint count)
{
    __global uint *words = (__global uint *)*link;
    for (uint i = get_global_id(0); i < count; i += get_global_size(0))
        words[i] = 5 * words[i] + 2 * i + 1;
}

__kernel void copy_words(__global const uint *from, __global uint *to)
{
    to[get_global_id(0)] = from[get_global_id(0)];
}

/* Swaps a number with the word at each of the places, which lie `stride` words apart. */
__kernel void swap_far_apart(__global uint *words, __global uint *numbers, uint stride)
{
    const size_t place = get_global_id(0) * stride;
    const uint old = words[place];
    words[place] = numbers[get_global_id(0)];
    numbers[get_global_id(0)] = old;
}
