/* The end of a file of snippets. Each work-item has WORDS zeros of global memory in `out`, and as
 * many words of local memory in `stage`. A function that no case of BATCH calls is static, so the
 * compiler drops it. */
kernel void run_snippet(uint which, global const uint *inputs, global uint *outs)
{
    local uint stages[GROUP * WORDS] __attribute__((aligned(64)));
    const uint x = inputs[get_global_id(0)];
    global uint *out = outs + get_global_id(0) * WORDS;
    local uint *stage = stages + get_local_id(0) * WORDS;
    switch (which) {
        BATCH
    }
}
