/* No two launches commute, and each leaves the shape of its range in the words that it visits. */
__kernel void trace(__global uint *words, uint value)
{
    const size_t at = get_global_id(1) * SIDE + get_global_id(0);
    words[at] = 5 * words[at] + value + 64 * get_global_size(0) + 4096 * get_local_size(0);
}
