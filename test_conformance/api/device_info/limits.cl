/* Each work-item adds its place in its group, and the group's size, to a word of its own. */
__kernel void mark_places(__global uint *marks)
{
    const uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
    const uint place = get_local_id(0) +
                       get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
    marks[get_group_id(0) * size + place] += size + place;
}

/* All of `words` is in local memory at once, and comes back in reverse. */
void reverse_through(__local uint *store, __global uint *words, uint count)
{
    for (uint i = get_local_id(0); i < count; i += get_local_size(0))
        store[i] = words[i];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < count; i += get_local_size(0))
        words[i] = store[count - 1 - i];
}

__kernel void reverse_in_argument(__global uint *words, uint count, __local uint *store)
{
    reverse_through(store, words, count);
}

#ifdef LOCAL_WORDS
__kernel void reverse_in_array(__global uint *words, uint count)
{
    __local uint store[LOCAL_WORDS];
    reverse_through(store, words, count);
}
#endif

/* These replace each index by the word of `source` that it names. */
__kernel void gather_constant(__global uint *probes, __constant uint *source)
{
    probes[get_global_id(0)] = source[probes[get_global_id(0)]];
}

__kernel void gather_global(__global uint *probes, __global const uint *source)
{
    probes[get_global_id(0)] = source[probes[get_global_id(0)]];
}

#ifdef PARAMETER_WORDS
typedef struct {
    uint words[PARAMETER_WORDS];
} parameters;

__kernel void gather_parameter(__global uint *probes, const parameters source)
{
    probes[get_global_id(0)] = source.words[probes[get_global_id(0)]];
}
#endif
