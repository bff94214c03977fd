/* Each state depends on the one before, in a way that has no closed form. */
__kernel void iterate(__global uint *state, __global uint *turns_taken, uint turns)
{
    uint value = *state, turn = 0;
    while (turn < turns) {
        value = 31 * value + (value >> 7) + turn;
        turn++;
    }
    *state = value;
    *turns_taken = turn;
}
