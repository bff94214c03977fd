/* Wrong commands on buffers. Each has valid arguments but for one. */
#include "../common/refusals.h"
#include "../common/specimens.h"
#include "../memory/mapping.h"

enum { BYTES = SPECIMEN_BYTES, UNKNOWN_BIT = 1 << 15 };

enum whose { OWN, NOBODYS, FOREIGN };

static cl_mem buffer_of(const struct trial *t, enum whose whose)
{
    return whose == NOBODYS ? NULL : a_buffer(whose == FOREIGN ? foreign(t) : t);
}

/* What is wrong with a range of a buffer. A sum that wraps around passes a careless check. */
static const struct wrong_range {
    const char *name, *as_destination;
    cl_int code;
    enum whose whose;
    size_t offset, bytes;
} ranges[] = {
    {"null_buffer", "null_destination", CL_INVALID_MEM_OBJECT, NOBODYS, 0, 8},
    {"foreign_buffer", "foreign_destination", CL_INVALID_CONTEXT, FOREIGN, 0, 8},
    {"past_end", "past_end_of_destination", CL_INVALID_VALUE, OWN, BYTES - 4, 8},
    {"wrapping_range", "wrapping_destination", CL_INVALID_VALUE, OWN, SIZE_MAX - 3, 8},
};

static void of_ranges(struct trial *t)
{
    for (const struct wrong_range *r = ranges; r < ranges + CLVET_COUNT(ranges); r++) {
        t->since = 0;
        REFUSES(t, r->name, r->code,
                clEnqueueReadBuffer(t->queue, buffer_of(t, r->whose), CL_TRUE, r->offset, r->bytes,
                                    t->host, NO_EVENTS));
        REFUSES(t, r->name, r->code,
                clEnqueueWriteBuffer(t->queue, buffer_of(t, r->whose), CL_TRUE, r->offset, r->bytes,
                                     t->host, NO_EVENTS));
        REFUSES(t, r->name, r->code,
                clEnqueueCopyBuffer(t->queue, buffer_of(t, r->whose), a_buffer(t), r->offset, 0,
                                    r->bytes, NO_EVENTS));
        REFUSES(t, r->as_destination, r->code,
                clEnqueueCopyBuffer(t->queue, a_buffer(t), buffer_of(t, r->whose), 0, r->offset,
                                    r->bytes, NO_EVENTS));
        REFUSES(t, r->name, r->code,
                clEnqueueMapBuffer(t->queue, buffer_of(t, r->whose), CL_TRUE, CL_MAP_READ,
                                   r->offset, r->bytes, NO_EVENTS, &t->error));
        t->since = CLVET_VERSION(1, 2);
        REFUSES(t, r->name, r->code,
                clEnqueueFillBuffer(t->queue, buffer_of(t, r->whose), t->host, 4, r->offset,
                                    r->bytes, NO_EVENTS));
    }
}

static const size_t ZERO[] = {0, 0, 0}, CUBE[] = {4, 4, 2};

static const struct wrong_box {
    const char *name;
    cl_int code;
    enum whose whose;
    const size_t *origin, *region;
    size_t row_pitch, slice_pitch;
    bool is_wrong_on_host; /* where only the bounds are unknown */
} boxes[] = {
    {"null_buffer", CL_INVALID_MEM_OBJECT, NOBODYS, ZERO, CUBE},
    {"foreign_buffer", CL_INVALID_CONTEXT, FOREIGN, ZERO, CUBE},
    {"past_end", CL_INVALID_VALUE, OWN, (const size_t[]){1, 0, BYTES / 16 - 2}, CUBE},
    {"null_region", CL_INVALID_VALUE, OWN, ZERO, NULL},
    {"no_width", CL_INVALID_VALUE, OWN, ZERO, (const size_t[]){0, 4, 2}},
    {"no_height", CL_INVALID_VALUE, OWN, ZERO, (const size_t[]){4, 0, 2}},
    {"no_depth", CL_INVALID_VALUE, OWN, ZERO, (const size_t[]){4, 4, 0}},
    {"null_origin", CL_INVALID_VALUE, OWN, NULL, CUBE, 0, 0, true},
    {"short_row_pitch", CL_INVALID_VALUE, OWN, ZERO, CUBE, 3, 0, true},
    {"short_slice_pitch", CL_INVALID_VALUE, OWN, ZERO, CUBE, 4, 15, true},
};

static void of_boxes(struct trial *t)
{
    t->since = CLVET_VERSION(1, 1);
    for (const struct wrong_box *b = boxes; b < boxes + CLVET_COUNT(boxes); b++) {
        char second[64] = "second_";
        strncat(second, b->name, sizeof second / 2);
        t->stays_in_bounds = b->region && b->region[0] * b->region[1] * b->region[2] == 0;
        REFUSES(t, b->name, b->code,
                clEnqueueReadBufferRect(t->queue, buffer_of(t, b->whose), CL_TRUE, b->origin, ZERO,
                                        b->region, b->row_pitch, b->slice_pitch, 0, 0, t->host,
                                        NO_EVENTS));
        REFUSES(t, b->name, b->code,
                clEnqueueWriteBufferRect(t->queue, buffer_of(t, b->whose), CL_TRUE, b->origin, ZERO,
                                         b->region, b->row_pitch, b->slice_pitch, 0, 0, t->host,
                                         NO_EVENTS));
        REFUSES(t, b->name, b->code,
                clEnqueueCopyBufferRect(t->queue, buffer_of(t, b->whose), a_buffer(t), b->origin,
                                        ZERO, b->region, b->row_pitch, b->slice_pitch, 0, 0,
                                        NO_EVENTS));
        if (b->region == CUBE)
            REFUSES(t, second, b->code,
                    clEnqueueCopyBufferRect(t->queue, a_buffer(t), buffer_of(t, b->whose), ZERO,
                                            b->origin, CUBE, 0, 0, b->row_pitch, b->slice_pitch,
                                            NO_EVENTS));
        if (!b->is_wrong_on_host)
            continue;
        REFUSES(t, second, b->code,
                clEnqueueReadBufferRect(t->queue, a_buffer(t), CL_TRUE, ZERO, b->origin, CUBE, 0, 0,
                                        b->row_pitch, b->slice_pitch, t->host, NO_EVENTS));
        REFUSES(t, second, b->code,
                clEnqueueWriteBufferRect(t->queue, a_buffer(t), CL_TRUE, ZERO, b->origin, CUBE, 0,
                                         0, b->row_pitch, b->slice_pitch, t->host, NO_EVENTS));
    }
    /* Older texts refuse a slice pitch only if it is both short and ragged. */
    SHOULD_REFUSE(t, "ragged_slice_pitch", CL_INVALID_VALUE,
                  clEnqueueCopyBufferRect(t->queue, a_buffer(t), a_buffer(t), ZERO, ZERO, CUBE, 4,
                                          17, 0, 0, NO_EVENTS));
}

static void of_pointers(struct trial *t)
{
    REFUSES(t, "null_pointer", CL_INVALID_VALUE,
            clEnqueueReadBuffer(t->queue, a_buffer(t), CL_TRUE, 0, 4, NULL, NO_EVENTS));
    REFUSES(t, "null_pointer", CL_INVALID_VALUE,
            clEnqueueWriteBuffer(t->queue, a_buffer(t), CL_TRUE, 0, 4, NULL, NO_EVENTS));
    t->since = CLVET_VERSION(1, 1);
    REFUSES(t, "null_pointer", CL_INVALID_VALUE,
            clEnqueueReadBufferRect(t->queue, a_buffer(t), CL_TRUE, ZERO, ZERO, CUBE, 0, 0, 0, 0,
                                    NULL, NO_EVENTS));
    REFUSES(t, "null_pointer", CL_INVALID_VALUE,
            clEnqueueWriteBufferRect(t->queue, a_buffer(t), CL_TRUE, ZERO, ZERO, CUBE, 0, 0, 0, 0,
                                     NULL, NO_EVENTS));
}

static void of_overlaps(struct trial *t)
{
    cl_mem one;
    t->stays_in_bounds = true;
    REFUSES(t, "overlap_by_one_byte", CL_MEM_COPY_OVERLAP,
            (one = a_buffer(t), clEnqueueCopyBuffer(t->queue, one, one, 7, 0, 8, NO_EVENTS)));
    t->since = CLVET_VERSION(1, 1);
    REFUSES(t, "overlapping_sub_buffers", CL_MEM_COPY_OVERLAP,
            (one = a_buffer(t), clEnqueueCopyBuffer(t->queue, part_of(one, 0, 0, 16),
                                                    part_of(one, 0, 0, 32), 0, 4, 8, NO_EVENTS)));
    REFUSES(
        t, "overlap_by_one_byte", CL_MEM_COPY_OVERLAP,
        (one = a_buffer(t), clEnqueueCopyBufferRect(t->queue, one, one, ZERO, (size_t[]){3, 3, 1},
                                                    CUBE, 8, 64, 8, 64, NO_EVENTS)));
    REFUSES(t, "overlapping_sub_buffers", CL_MEM_COPY_OVERLAP,
            (one = a_buffer(t),
             clEnqueueCopyBufferRect(t->queue, part_of(one, 0, 0, 32), part_of(one, 0, 0, 64), ZERO,
                                     ZERO, CUBE, 0, 0, 0, 0, NO_EVENTS)));
    REFUSES(
        t, "two_pitches_in_one_buffer", CL_INVALID_VALUE,
        (one = a_buffer(t), clEnqueueCopyBufferRect(t->queue, one, one, ZERO, (size_t[]){0, 0, 2},
                                                    CUBE, 4, 16, 8, 32, NO_EVENTS)));
}

static void *mapped_pointer(const struct trial *t, cl_mem buffer)
{
    cl_int error;
    void *pointer =
        clEnqueueMapBuffer(t->queue, buffer, CL_TRUE, CL_MAP_READ, 0, BYTES, NO_EVENTS, &error);
    CLVET_CL_ERROR(error, "clEnqueueMapBuffer");
    own_mapping(t->queue, buffer, pointer);
    return pointer;
}

static void of_maps(struct trial *t)
{
    cl_mem one;
    REFUSES(t, "empty", CL_INVALID_VALUE,
            clEnqueueMapBuffer(t->queue, a_buffer(t), CL_TRUE, CL_MAP_READ, 0, 0, NO_EVENTS,
                               &t->error));
    REFUSES(t, "unknown_flag", CL_INVALID_VALUE,
            clEnqueueMapBuffer(t->queue, a_buffer(t), CL_TRUE, UNKNOWN_BIT, 0, 4, NO_EVENTS,
                               &t->error));
    REFUSES(t, "null_buffer", CL_INVALID_MEM_OBJECT,
            clEnqueueUnmapMemObject(t->queue, NULL, t->host, NO_EVENTS));
    REFUSES(t, "never_mapped", CL_INVALID_VALUE,
            clEnqueueUnmapMemObject(t->queue, a_buffer(t), t->host, NO_EVENTS));
    REFUSES(
        t, "another_buffers_pointer", CL_INVALID_VALUE,
        clEnqueueUnmapMemObject(t->queue, a_buffer(t), mapped_pointer(t, a_buffer(t)), NO_EVENTS));
    REFUSES(t, "foreign_buffer", CL_INVALID_CONTEXT,
            (one = a_buffer(foreign(t)),
             clEnqueueUnmapMemObject(t->queue, one, mapped_pointer(foreign(t), one), NO_EVENTS)));
    t->since = CLVET_VERSION(1, 2);
    REFUSES(t, "read_and_invalidate", CL_INVALID_VALUE,
            clEnqueueMapBuffer(t->queue, a_buffer(t), CL_TRUE,
                               CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 0, 4, NO_EVENTS,
                               &t->error));
}

static const struct wrong_fill {
    const char *name;
    size_t pattern_bytes, offset, bytes;
} fills[] = {{"empty_pattern", 0, 0, 12},
             {"pattern_of_3", 3, 0, 12},
             {"pattern_of_256", 256, 0, 256},
             {"ragged_offset", 4, 2, 12},
             {"ragged_size", 4, 0, 10}};

static void of_fills(struct trial *t)
{
    t->since = CLVET_VERSION(1, 2);
    REFUSES(t, "null_pattern", CL_INVALID_VALUE,
            clEnqueueFillBuffer(t->queue, a_buffer(t), NULL, 4, 0, 4, NO_EVENTS));
    t->stays_in_bounds = true;
    for (const struct wrong_fill *f = fills; f < fills + CLVET_COUNT(fills); f++)
        REFUSES(t, f->name, CL_INVALID_VALUE,
                clEnqueueFillBuffer(t->queue, a_buffer(t), t->host, f->pattern_bytes, f->offset,
                                    f->bytes, NO_EVENTS));
}

static void of_migration(struct trial *t)
{
    t->since = CLVET_VERSION(1, 2);
    for (const struct wrong_range *r = ranges; r->whose != OWN; r++)
        REFUSES(t, r->name, r->code,
                clEnqueueMigrateMemObjects(
                    t->queue, 2, (cl_mem[]){a_buffer(t), buffer_of(t, r->whose)}, 0, NO_EVENTS));
    REFUSES(t, "no_buffers", CL_INVALID_VALUE,
            clEnqueueMigrateMemObjects(t->queue, 0, &(cl_mem){a_buffer(t)}, 0, NO_EVENTS));
    REFUSES(t, "null_list", CL_INVALID_VALUE,
            clEnqueueMigrateMemObjects(t->queue, 1, NULL, 0, NO_EVENTS));
    REFUSES(
        t, "unknown_flag", CL_INVALID_VALUE,
        clEnqueueMigrateMemObjects(t->queue, 1, &(cl_mem){a_buffer(t)}, UNKNOWN_BIT, NO_EVENTS));
}

static char *shared(const struct trial *t)
{
    return shared_memory(t->env, CL_MEM_READ_WRITE, BYTES, 0);
}

static cl_command_queue sharing_queue(const struct trial *t)
{
    require_shared_kind(t->env, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    return t->queue;
}

static void of_shared_memory(struct trial *t)
{
    char *one;
    REFUSES(t, "null_destination", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMMemcpy)(t->queue, CL_TRUE, NULL, shared(t), 4, NO_EVENTS));
    REFUSES(t, "null_source", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMMemcpy)(t->queue, CL_TRUE, shared(t), NULL, 4, NO_EVENTS));
    REFUSES(t, "overlap", CL_MEM_COPY_OVERLAP,
            (one = shared(t),
             NEWER(clEnqueueSVMMemcpy)(t->queue, CL_TRUE, one, one + 7, 8, NO_EVENTS)));
    REFUSES(t, "null_pointer", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMMemFill)(sharing_queue(t), NULL, t->host, 4, 4, NO_EVENTS));
    REFUSES(t, "null_pattern", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMMemFill)(t->queue, shared(t), NULL, 4, 4, NO_EVENTS));
    for (const struct wrong_fill *f = fills; f < fills + CLVET_COUNT(fills); f++)
        REFUSES(t, f->name, CL_INVALID_VALUE,
                NEWER(clEnqueueSVMMemFill)(t->queue, shared(t) + f->offset, t->host,
                                           f->pattern_bytes, f->bytes, NO_EVENTS));
    REFUSES(t, "null_pointer", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMMap)(sharing_queue(t), CL_TRUE, CL_MAP_READ, NULL, 4, NO_EVENTS));
    REFUSES(t, "empty", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMMap)(t->queue, CL_TRUE, CL_MAP_READ, shared(t), 0, NO_EVENTS));
    REFUSES(t, "unknown_flag", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMMap)(t->queue, CL_TRUE, UNKNOWN_BIT, shared(t), 4, NO_EVENTS));
    REFUSES(t, "null_pointer", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMUnmap)(sharing_queue(t), NULL, NO_EVENTS));
    REFUSES(t, "null_list", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMFree)(sharing_queue(t), 1, NULL, NULL, NULL, NO_EVENTS));
    REFUSES(t, "no_pointers", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMFree)(t->queue, 0, &(void *){shared(t)}, NULL, NULL, NO_EVENTS));
    t->since = CLVET_VERSION(2, 1);
    REFUSES(t, "null_list", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMMigrateMem)(sharing_queue(t), 1, NULL, NULL, 0, NO_EVENTS));
    REFUSES(
        t, "no_pointers", CL_INVALID_VALUE,
        NEWER(clEnqueueSVMMigrateMem)(t->queue, 0, &(const void *){shared(t)}, NULL, 0, NO_EVENTS));
    REFUSES(t, "past_end", CL_INVALID_VALUE,
            NEWER(clEnqueueSVMMigrateMem)(t->queue, 1, &(const void *){shared(t)},
                                          &(size_t){1 << 24}, 0, NO_EVENTS));
}

static const struct clvet_api_test tests[] = {
    {"api/errors/transfers",
     WALKS(of_ranges, of_boxes, of_pointers, of_overlaps, of_maps, of_fills, of_migration)},
    {"api/errors/svm", WALKS(of_shared_memory), .needs.version = CLVET_VERSION(2, 0)},
};

CLVET_REGISTER_API_TESTS(tests);
