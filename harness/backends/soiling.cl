/* Leaves multiples of `junk` in local memory, and in PRIVATE_WORDS of the stack. */
kernel void soil(volatile local uint *cells, uint count, uint junk)
{
    volatile uint own[PRIVATE_WORDS];
    for (uint i = 0; i < PRIVATE_WORDS; i++)
        own[i] = junk * (i + 1);
    for (uint i = 0; i < count; i++)
        cells[i] = junk * (i + 1) + own[0] - junk;
}
