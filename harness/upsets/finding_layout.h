/* What one comparison found. The kernels and the host both compile this. All zeros is a comparison
 * that has not run. An element's bits stand in four words, the lowest first. */
#ifndef HARNESS_UPSETS_FINDING_LAYOUT_H
#define HARNESS_UPSETS_FINDING_LAYOUT_H

#define CHUNK_BYTES 16
#define CHUNK_WORDS 4
#define MOST_EXAMPLES 4

struct wrong_element {
    unsigned index, expected[CHUNK_WORDS], actual[CHUNK_WORDS];
};

struct finding {
    unsigned ends_seen;              /* 2 once the first and the last chunk have been compared */
    unsigned count, not_first, last; /* the first wrong element is ~not_first */
    unsigned bits[CHUNK_WORDS];      /* that are wrong in any element */
    struct wrong_element examples[MOST_EXAMPLES];
};

#endif
