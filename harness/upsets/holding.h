/* Fills a device's memory with copies of a stored answer, and rereads them. Each copy has a mask of
 * its own, so that one address that stands in for another shows. */
#ifndef HARNESS_UPSETS_HOLDING_H
#define HARNESS_UPSETS_HOLDING_H

#include "upsets/audit.h"

enum { MOST_HELD_BLOCKS = 8192 };

struct holding {
    size_t output, answer;           /* the checker's buffers */
    size_t first_block, block_count; /* and these too */
    bool is_filled, is_inverted;
    uint64_t inverted_ns;
};

size_t count_blocks(size_t block_bytes, uint64_t wanted_bytes);

/* The checker must have room for a comparison of each block. */
struct holding begin_holding(struct checker *checker, size_t output, size_t answer, size_t blocks);

/* One launch: reads all blocks once. Each that is wrong is an error, and is read again and then
 * written anew. */
struct list_result reread_blocks(struct holding *holding, struct checker *checker,
                                 struct audit *audit, struct error_log *log);

#endif
