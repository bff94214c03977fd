/* Variables at program scope, of which one has LARGEST bytes. */
global uint total = 100;
global uchar largest[LARGEST];

static uint count_call(void)
{
    static global uint calls;
    return ++calls;
}

kernel void add(uint amount)
{
    total += amount + 1000 * count_call();
    largest[0] = largest[LARGEST / 2] = largest[LARGEST - 1] = amount;
}

kernel void report(global uint *out)
{
    out[0] = total;
    out[1] = largest[0] + largest[LARGEST / 2] + largest[LARGEST - 1] + largest[1];
}
