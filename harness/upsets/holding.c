#include "upsets/holding.h"

/* A cell may lose a one more easily than a zero, so all bits are inverted this often. */
#define INVERSION_NS UINT64_C(10000000000)

size_t count_blocks(size_t block_bytes, uint64_t wanted_bytes)
{
    uint64_t count = wanted_bytes / block_bytes;
    return count > MOST_HELD_BLOCKS ? MOST_HELD_BLOCKS : clvet_max((size_t)count, 1);
}

struct holding begin_holding(struct checker *checker, size_t output, size_t answer, size_t blocks)
{
    clvet_phase("taking the memory to hold");
    struct holding holding = {output, answer, checker->buffer_count, blocks};
    for (size_t block = 0; block < blocks; block++)
        add_checker_buffer(checker, checker->buffers[output].body_bytes);
    return holding;
}

static uint32_t mask_of(const struct holding *holding, size_t block)
{
    return (uint32_t)block * 0x9E3779B1 ^ (holding->is_inverted ? UINT32_MAX : 0);
}

static void fill_block(const struct holding *holding, struct checker *checker, size_t block)
{
    add_fill(checker, holding->answer, holding->first_block + block, mask_of(holding, block));
}

static void compare_block(const struct holding *holding, struct checker *checker, size_t block)
{
    add_comparison(checker, holding->first_block + block, holding->answer, holding->output,
                   mask_of(holding, block));
}

static void fill_blocks(struct holding *holding, struct checker *checker)
{
    clvet_phase("filling the memory to hold");
    holding->is_inverted ^= holding->is_filled;
    begin_list(checker, holding->output, holding->answer);
    for (size_t block = 0; block < holding->block_count; block++)
        fill_block(holding, checker, block);
    run_list(checker);
    holding->is_filled = true;
    holding->inverted_ns = clvet_now_ns();
}

static json_t *describe_wrong_blocks(const struct holding *holding, const struct checker *checker,
                                     const struct finding *findings)
{
    json_t *errors = json_array();
    uint64_t block_bytes = checker->buffers[holding->output].body_bytes;
    for (size_t block = 0; block < holding->block_count; block++) {
        json_t *error =
            describe_finding(&findings[block], "held memory", checker->instance, holding->output);
        if (!error)
            continue;
        uint64_t offset =
            block * block_bytes + (uint64_t)~findings[block].not_first *
                                      element_bytes_of(checker->instance, holding->output);
        json_object_update_new(error,
                               json_pack("{sI so}", "block", (json_int_t)block, "where",
                                         json_sprintf("byte %llu", (unsigned long long)offset)));
        json_array_append_new(errors, error);
    }
    return errors;
}

/* An error that goes away was in the reading, and one that stays is in the memory. */
static void retry_and_mend(const struct holding *holding, struct checker *checker,
                           const json_t *errors, struct error_log *log)
{
    size_t i;
    json_t *error;
    begin_list(checker, holding->output, holding->answer);
    json_array_foreach(errors, i, error) {
        compare_block(holding, checker, (size_t)number_of(error, "block"));
        fill_block(holding, checker, (size_t)number_of(error, "block"));
    }
    const struct finding *again = run_list(checker).findings;
    json_array_foreach(errors, i, error) {
        count_error(log, json_incref(error), log->launch,
                    again && again[i].count == 0 ? WENT_AWAY : STAYED);
    }
}

struct list_result reread_blocks(struct holding *holding, struct checker *checker,
                                 struct audit *audit, struct error_log *log)
{
    if (!holding->is_filled)
        fill_blocks(holding, checker);
    clvet_phase("rereading the memory");
    begin_list(checker, holding->output, holding->answer);
    for (size_t block = 0; block < holding->block_count; block++)
        compare_block(holding, checker, block);
    struct list_result result = run_list(checker);
    if (result.trouble)
        return result;

    json_t *errors = describe_wrong_blocks(holding, checker, result.findings);
    bool is_right = json_array_size(errors) == 0;
    count_launch(log, is_right);
    bool answer_was_wrong = !is_right && run_audit(audit, checker, log);
    if (!is_right && !answer_was_wrong)
        retry_and_mend(holding, checker, errors, log);
    json_decref(errors);
    /* Blocks may have been written from an answer that was wrong already. */
    if (answer_was_wrong || clvet_now_ns() - holding->inverted_ns > INVERSION_NS)
        fill_blocks(holding, checker);
    return result;
}
