/* Each command does its work when its buffer is enqueued and not before, and refuses bad arguments.
 */
#include "scene.h"

/* In words. A command on a line of memory takes the box's first row. */
struct box {
    size_t from[3], to[3], size[3];
};

struct attempt {
    struct scene *scene;
    void *from, *to;
    struct box box;
    cl_uint pattern;
};

static size_t byte_offset(const size_t *corner)
{
    return corner[1] * ROW + corner[0] * WORD;
}

#define CORNER const size_t *
#define IN_BYTES(corner) ((size_t[]){(corner)[0] * WORD, (corner)[1], (corner)[2]})

static cl_int copy_buffer(const struct attempt *a)
{
    return RECORD(a->scene, "clCommandCopyBufferKHR", (cl_mem, cl_mem, size_t, size_t, size_t),
                  a->from, a->to, byte_offset(a->box.from), byte_offset(a->box.to),
                  a->box.size[0] * WORD);
}

static cl_int copy_rectangle(const struct attempt *a)
{
    return RECORD(a->scene, "clCommandCopyBufferRectKHR",
                  (cl_mem, cl_mem, CORNER, CORNER, CORNER, size_t, size_t, size_t, size_t), a->from,
                  a->to, IN_BYTES(a->box.from), IN_BYTES(a->box.to), IN_BYTES(a->box.size), ROW, 0,
                  ROW, 0);
}

static cl_int copy_to_image(const struct attempt *a)
{
    return RECORD(a->scene, "clCommandCopyBufferToImageKHR",
                  (cl_mem, cl_mem, size_t, CORNER, CORNER), a->from, a->to,
                  byte_offset(a->box.from), a->box.to, a->box.size);
}

static cl_int copy_image(const struct attempt *a)
{
    return RECORD(a->scene, "clCommandCopyImageKHR", (cl_mem, cl_mem, CORNER, CORNER, CORNER),
                  a->from, a->to, a->box.from, a->box.to, a->box.size);
}

static cl_int copy_from_image(const struct attempt *a)
{
    return RECORD(a->scene, "clCommandCopyImageToBufferKHR",
                  (cl_mem, cl_mem, CORNER, CORNER, size_t), a->from, a->to, a->box.from,
                  a->box.size, byte_offset(a->box.to));
}

static cl_int copy_shared(const struct attempt *a)
{
    return RECORD(a->scene, "clCommandSVMMemcpyKHR", (void *, const void *, size_t),
                  (char *)a->to + byte_offset(a->box.to),
                  (char *)a->from + byte_offset(a->box.from), a->box.size[0] * WORD);
}

static cl_int fill_buffer(const struct attempt *a)
{
    return RECORD(a->scene, "clCommandFillBufferKHR",
                  (cl_mem, const void *, size_t, size_t, size_t), a->to, &a->pattern, WORD,
                  byte_offset(a->box.to), a->box.size[0] * WORD);
}

static cl_int fill_image(const struct attempt *a)
{
    const uint8_t *bytes = (const uint8_t *)&a->pattern;
    const cl_uint colour[] = {bytes[0], bytes[1], bytes[2], bytes[3]};
    return RECORD(a->scene, "clCommandFillImageKHR", (cl_mem, const void *, CORNER, CORNER), a->to,
                  colour, a->box.to, a->box.size);
}

static cl_int fill_shared(const struct attempt *a)
{
    return RECORD(a->scene, "clCommandSVMMemFillKHR", (void *, const void *, size_t, size_t),
                  (char *)a->to + byte_offset(a->box.to), &a->pattern, WORD, a->box.size[0] * WORD);
}

static const struct launch partial_launch = {1, BUFFER_A, {2, 5}, {10, 3}, {1, 1}};

static cl_int launch(const struct attempt *a)
{
    return record_launch(a->scene, &partial_launch);
}

static cl_int barrier(const struct attempt *a)
{
    return record_barrier(a->scene);
}

enum { NONE = PIECE_COUNT };

static const struct command {
    const char *name;
    cl_int (*record)(const struct attempt *attempt);
    unsigned from, to; /* pieces */
    size_t rows;
} commands[] = {
    {"barrier", barrier, NONE, NONE},
    {"launch", launch, NONE, NONE},
    {"copy_buffer", copy_buffer, BUFFER_A, BUFFER_B, 1},
    {"copy_rectangle", copy_rectangle, BUFFER_A, BUFFER_B, 5},
    {"copy_to_image", copy_to_image, BUFFER_A, IMAGE_B, 5},
    {"copy_image", copy_image, IMAGE_A, IMAGE_B, 5},
    {"copy_from_image", copy_from_image, IMAGE_A, BUFFER_B, 5},
    {"copy_shared", copy_shared, SHARED_A, SHARED_B, 1},
    {"fill_buffer", fill_buffer, NONE, BUFFER_B, 1},
    {"fill_image", fill_image, NONE, IMAGE_B, 5},
    {"fill_shared", fill_shared, NONE, SHARED_B, 1},
};

static struct attempt plan_attempt(const struct clvet_environment *env,
                                   const struct command *command)
{
    struct scene *scene = create_scene(env, 0, 0);
    CLVET_REQUIRE(command->to != SHARED_B || scene->version >= SVM_COMMANDS_ADDED,
                  "this version of " COMMAND_BUFFERS " has no commands for shared virtual memory");
    return (struct attempt){scene,
                            command->from == NONE ? NULL : piece_of(scene, command->from),
                            command->to == NONE ? NULL : piece_of(scene, command->to),
                            {{1, 2, 0}, {4, 3, 0}, {7, command->rows, 1}},
                            (cl_uint)clvet_random_bits(env->seed, 0)};
}

/* A buffer that is copied to or from an image has its rows packed. */
static cl_uint *word_at(struct scene *scene, unsigned piece, unsigned other, const size_t *corner,
                        size_t width, size_t x, size_t y)
{
    const bool is_packed = piece < IMAGE_A && (other == IMAGE_A || other == IMAGE_B);
    const size_t at = byte_offset(corner) / WORD + y * (is_packed ? width : SIDE) + x;
    return &scene->expected[piece][at / SIDE][at % SIDE];
}

static void predict(const struct command *command, const struct attempt *a)
{
    const size_t width = a->box.size[0];
    if (command->record == launch)
        predict_launch(a->scene, &partial_launch);
    for (size_t y = 0; y < command->rows; y++)
        for (size_t x = 0; x < width; x++)
            *word_at(a->scene, command->to, command->from, a->box.to, width, x, y) =
                a->from ? *word_at(a->scene, command->from, command->to, a->box.from, width, x, y)
                        : a->pattern;
}

/* The command must have taken a copy of its pattern and corners, and reads its source anew. */
static void test_effect(const struct clvet_environment *env)
{
    const struct command *command = env->row;
    const struct attempt attempt = plan_attempt(env, command);
    struct scene *scene = attempt.scene;
    struct attempt *reused = clvet_own_memory(clvet_allocate(1, sizeof *reused));
    *reused = attempt;
    CLVET_CL_ERROR(command->record(reused), "recording the command");
    *reused = (struct attempt){0};
    finalize(scene);
    CLVET_CL(clFinish(scene->queue));
    expect_pieces(scene, "before the command buffer was enqueued");
    for (cl_uint round = 0; round < 2; round++) {
        replay(scene);
        predict(command, &attempt);
        expect_pieces(scene, round ? "after a second replay" : "after a replay");
        refill_pieces(scene);
    }
}

static void forget_buffer(struct attempt *a)
{
    a->scene->next.buffer = NULL;
}

static void finalize_first(struct attempt *a)
{
    finalize(a->scene);
}

static void name_another_queue(struct attempt *a)
{
    a->scene->next.queue = create_queue_for_buffers(a->scene->env, a->scene->env->context, 0);
}

static void count_absent_points(struct attempt *a)
{
    a->scene->next.wait_count = 1;
}

static void list_uncounted_points(struct attempt *a)
{
    static const cl_uint never_given = 12345;
    a->scene->next.waits = &never_given;
}

static void wait_for_unknown_point(struct attempt *a)
{
    count_absent_points(a);
    list_uncounted_points(a);
}

static void give_unknown_property(struct attempt *a)
{
    static const cl_properties unknown[] = {CL_DEVICE_NAME, 1, 0};
    require_applicable(a->scene->version >= COMMAND_PROPERTIES_ADDED);
    a->scene->next.properties = unknown;
}

static void ask_for_handle(struct attempt *a)
{
    a->scene->next.handle = clvet_own_memory(clvet_allocate(1, sizeof(void *)));
}

static void forget_target(struct attempt *a)
{
    a->to = NULL;
}

static void reach_past_the_end(struct attempt *a)
{
    a->box.to[0] = SIDE - a->box.size[0] + 1;
    a->box.to[1] = SIDE - 1;
}

static const struct mistake {
    const char *name;
    void (*make)(struct attempt *attempt);
    cl_int error;
    bool needs_memory_object;
} mistakes[] = {
    {"no_buffer", forget_buffer, INVALID_COMMAND_BUFFER},
    {"finalized", finalize_first, CL_INVALID_OPERATION},
    {"other_queue", name_another_queue, CL_INVALID_COMMAND_QUEUE},
    {"count_without_points", count_absent_points, INVALID_SYNC_POINT_WAIT_LIST},
    {"points_without_count", list_uncounted_points, INVALID_SYNC_POINT_WAIT_LIST},
    {"unknown_point", wait_for_unknown_point, INVALID_SYNC_POINT_WAIT_LIST},
    {"unknown_property", give_unknown_property, CL_INVALID_VALUE},
    {"handle", ask_for_handle, CL_INVALID_VALUE},
    {"no_target", forget_target, CL_INVALID_MEM_OBJECT, true},
    {"past_the_end", reach_past_the_end, CL_INVALID_VALUE, true},
};

static struct pairing {
    const struct command *command;
    const struct mistake *mistake;
} pairings[CLVET_COUNT(commands)][CLVET_COUNT(mistakes)];

static void list_mistakes(struct clvet_case_list *list, const void *unused)
{
    (void)unused;
    for (size_t i = 0; i < CLVET_COUNT(commands); i++) {
        for (size_t j = 0; j < CLVET_COUNT(mistakes); j++) {
            pairings[i][j] = (struct pairing){&commands[i], &mistakes[j]};
            if (!mistakes[j].needs_memory_object || commands[i].to < SHARED_A)
                clvet_add_case(list, &pairings[i][j], "%s/%s", commands[i].name, mistakes[j].name);
        }
    }
}

static void test_mistake(const struct clvet_environment *env)
{
    const struct pairing *pairing = env->row;
    require_applicable(pairing->mistake->make != ask_for_handle ||
                       !(pairing->command->record == launch &&
                         clvet_advertises(env, COMMAND_BUFFERS "_mutable_dispatch")));
    struct attempt attempt = plan_attempt(env, pairing->command);
    pairing->mistake->make(&attempt);
    expect_code(pairing->command->record(&attempt), pairing->mistake->error,
                "recording the command");
}

static const struct clvet_api_test tests[] = {
    {"extensions/" COMMAND_BUFFERS "/commands", test_effect, .cases = CLVET_CASES(commands),
     .prepare = build_trace_kernel, .needs.extensions = {COMMAND_BUFFERS}},
    {"extensions/" COMMAND_BUFFERS "/command_errors", test_mistake, .list_cases = list_mistakes,
     .prepare = build_trace_kernel, .needs.extensions = {COMMAND_BUFFERS}},
};

CLVET_REGISTER_API_TESTS(tests);
