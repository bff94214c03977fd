/* The start of a file of snippets. */
#define SNIPPET(name) static void test_##name(uint x, global uint *out, local uint *stage)

/* 0, which the compiler cannot know. */
#define UNKNOWN_ZERO out[WORDS - 1]
