/* Pipes give back each packet once, keep a reservation together, and hold no more than they may. */
#include "objects.h"

enum { RUN = 3, GROUP = 8, GROUPS = 4 };

enum manner { PLAIN, BY_ITEM, BY_GROUP };

static const char *const manners[] = {"PLAIN", "BY_ITEM", "BY_GROUP"};

struct function {
    enum manner writing, reading;
    const char *query; /* or NULL */
    bool is_for_reading;
};

struct packet {
    const char *c_name;
    cl_uint bytes;
};

enum { LARGEST = 4 };

static const struct packet packets[] = {
    {"uint", 4}, {"uchar", 1}, {"short2", 4}, {"record", 24}, [LARGEST] = {"int16", 64}};

struct trial {
    const struct packet *packet;
    void (*check)(const struct clvet_environment *env);
};

static char *define_kernels(const struct clvet_environment *env, size_t place)
{
    return clvet_format("PIPE(%s)", ((const struct trial *)env->cases[place].row)->packet->c_name);
}

static void *build_kernels(const struct clvet_environment *env)
{
    const struct function *function = env->argument;
    require_feature(env, "__opencl_c_pipes");
    return build_batch(env, "pipes.cl",
                       OWNED_TEXT("-DRUN=%d -DWRITE=%s -DREAD=%s -DASK=%s", RUN,
                                  manners[function->writing], manners[function->reading],
                                  function->query ? function->query : "get_pipe_max_packets"),
                       define_kernels);
}

struct end {
    const struct clvet_environment *env;
    cl_kernel kernel;
    cl_uint packet_bytes;
};

struct ends {
    struct end writer, reader;
    size_t group;
};

static struct ends open_pipe(const struct clvet_environment *env, size_t room_in_groups)
{
    const struct packet *packet = ((const struct trial *)env->row)->packet;
    struct ends ends = {
        {env, clvet_take_kernel(env->prepared, OWNED_TEXT("write_%s", packet->c_name)),
         packet->bytes},
        {env, clvet_take_kernel(env->prepared, OWNED_TEXT("read_%s", packet->c_name)),
         packet->bytes}};
    ends.group = clvet_group_size_for(env, ends.reader.kernel,
                                      clvet_group_size_for(env, ends.writer.kernel, GROUP));
    cl_mem pipe = create_pipe(env, packet->bytes, room_in_groups * ends.group * RUN);
    CLVET_SET_ARGUMENT(ends.writer.kernel, 0, pipe);
    CLVET_SET_ARGUMENT(ends.reader.kernel, 0, pipe);
    return ends;
}

/* Returns the sum of the work-items' reports. `contents` may be NULL. */
static size_t run_end(struct end end, size_t items, size_t group, uint8_t *contents)
{
    const size_t bytes = items * RUN * end.packet_bytes;
    cl_mem buffer = contents ? clvet_create_buffer(end.env, bytes, contents) : NULL;
    CLVET_SET_ARGUMENT(end.kernel, 1, buffer);
    cl_mem report = clvet_bind_new_buffer(end.env, end.kernel, 2, items * sizeof(cl_uint), NULL);
    clvet_run_kernel(end.env, end.kernel, items, group);
    if (contents)
        clvet_read_buffer(end.env, buffer, bytes, contents);
    const cl_uint *reports = fetch_buffer(end.env, report, items * sizeof(cl_uint));
    size_t sum = 0;
    for (size_t i = 0; i < items; i++)
        sum += reports[i];
    return sum;
}

static void expect_moved(struct end end, size_t items, size_t group, uint8_t *contents,
                         size_t needed, const char *what)
{
    const size_t moved = run_end(end, items, group, contents);
    CLVET_EXPECT(moved == needed, "%s moves %zu packets, and must move %zu", what, moved, needed);
}

/* A record's padding is 0, and is cleared again before they are compared. */
static uint8_t *clear_padding(struct end end, uint8_t *contents, size_t count)
{
    for (size_t i = 0; i < count && !clvet_is_power_of_two(end.packet_bytes); i++)
        memset(contents + i * end.packet_bytes + 1, 0, 3);
    return contents;
}

static uint8_t *draw_packets(struct end end, uint64_t stream, size_t count)
{
    return clear_padding(end, clvet_seeded_bytes(end.env, stream, count * end.packet_bytes), count);
}

/* The same for any order of the pieces. */
static uint64_t sum_pieces(const uint8_t *contents, size_t bytes, size_t piece_bytes)
{
    uint64_t sum = 0, hash = 0;
    for (size_t i = 0; i < bytes; i++) {
        hash = clvet_random_bits(i % piece_bytes ? hash : 0, contents[i]);
        sum += (i + 1) % piece_bytes ? 0 : hash;
    }
    return sum;
}

/* The other end is one work-item at a time, so it sees the order in the pipe. */
static void move_crowds(const struct clvet_environment *env, uint64_t turns)
{
    const struct function *function = env->argument;
    const struct ends ends = open_pipe(env, GROUPS + 1);
    const size_t items = GROUPS * ends.group, count = items * RUN;
    const size_t packet_bytes = ends.writer.packet_bytes, bytes = count * packet_bytes;
    const enum manner manner = function->is_for_reading ? function->reading : function->writing;
    const size_t piece = manner == PLAIN ? 1 : manner == BY_ITEM ? RUN : RUN * ends.group;
    for (uint64_t turn = 0; turn < turns; turn++) {
        uint8_t *sent = draw_packets(ends.writer, turn, count), *received = owned_zeros(bytes, 1);
        const size_t senders = function->is_for_reading ? 1 : items,
                     receivers = function->is_for_reading ? items : 1;
        for (size_t done = 0; done < items; done += senders)
            expect_moved(ends.writer, senders, clvet_min(senders, ends.group),
                         sent + done * RUN * packet_bytes, senders * RUN,
                         "a write to a pipe with room");
        for (size_t done = 0; done < items; done += receivers)
            expect_moved(ends.reader, receivers, clvet_min(receivers, ends.group),
                         received + done * RUN * packet_bytes, receivers * RUN,
                         "a read from a pipe with packets");
        clear_padding(ends.reader, received, count);
        CLVET_EXPECT(
            sum_pieces(sent, bytes, piece * packet_bytes) ==
                sum_pieces(received, bytes, piece * packet_bytes),
            "the %zu packets that are read are not those that were written, in runs of %zu", count,
            piece);
    }
}

static void check_crowd(const struct clvet_environment *env)
{
    move_crowds(env, 1);
}

/* The second crowd passes the end of the pipe's memory. */
static void check_wrapping(const struct clvet_environment *env)
{
    move_crowds(env, 2);
}

static void check_order(const struct clvet_environment *env)
{
    const struct ends ends = open_pipe(env, 2);
    const size_t bytes = RUN * ends.writer.packet_bytes;
    uint8_t *sent = draw_packets(ends.writer, 0, 2 * RUN), *received = owned_zeros(2, bytes);
    for (size_t i = 0; i < 2; i++)
        expect_moved(ends.writer, 1, 1, sent + i * bytes, RUN, "a write to a pipe with room");
    for (size_t i = 0; i < 2; i++)
        expect_moved(ends.reader, 1, 1, received + i * bytes, RUN,
                     "a read from a pipe with packets");
    clvet_expect_same_bytes(received, sent, 2 * bytes,
                            "the packets of one work-item, first in and first out");
}

/* One more group than there is room for, or than there are packets for. */
static void check_limit(const struct clvet_environment *env)
{
    const struct function *function = env->argument;
    const struct ends ends = open_pipe(env, 1);
    const size_t count = ends.group * RUN;
    uint8_t *contents = draw_packets(ends.writer, 0, count);
    expect_moved(ends.writer, ends.group, ends.group, contents, count,
                 "a write that fills the pipe");
    if (function->is_for_reading)
        expect_moved(ends.reader, ends.group, ends.group, contents, count,
                     "a read that empties the pipe");
    expect_moved(function->is_for_reading ? ends.reader : ends.writer, ends.group, ends.group,
                 contents, 0,
                 function->is_for_reading ? "a read from an empty pipe" : "a write to a full pipe");
}

static void check_query(const struct clvet_environment *env)
{
    const struct function *function = env->argument;
    const struct ends ends = open_pipe(env, GROUPS);
    for (size_t held = 0; held < 3 * RUN; held += RUN) {
        const size_t needed = strstr(function->query, "max") ? GROUPS * ends.group * RUN : held;
        const size_t answers[] = {run_end(ends.writer, 1, 1, NULL),
                                  run_end(ends.reader, 1, 1, NULL)};
        CLVET_EXPECT(answers[0] == needed && answers[1] == needed,
                     "with %zu packets in the pipe it gives %zu to a writer and %zu to a reader, "
                     "and must give %zu",
                     held, answers[0], answers[1], needed);
        run_end(ends.writer, 1, 1, draw_packets(ends.writer, 0, RUN));
    }
}

static void test_trial(const struct clvet_environment *env)
{
    ((const struct trial *)env->row)->check(env);
}

static void list_trials(struct clvet_case_list *list, const void *argument)
{
    const struct function *function = argument;
    struct trial trial = {packets, function->query ? check_query : check_order};
    ADD_CASE(list, trial, function->query ? "uint" : "order");
    if (function->query)
        return;
    trial.check = check_limit;
    ADD_CASE(list, trial, function->is_for_reading ? "empty" : "full");
    trial.check = check_crowd;
    const bool is_plain = function->reading == PLAIN && function->writing == PLAIN;
    for (; trial.packet < packets + (is_plain ? CLVET_COUNT(packets) : 1); trial.packet++)
        ADD_CASE(list, trial, "%s", trial.packet->c_name);
    trial = (struct trial){&packets[LARGEST], check_wrapping};
    if (is_plain && !function->is_for_reading)
        ADD_CASE(list, trial, "wraps_around");
}

#define FUNCTION_TEST(name, ...)                                                                   \
    "builtins/pipes/" name, test_trial, &(const struct function){__VA_ARGS__},                     \
        .list_cases = list_trials, .prepare = build_kernels

static const struct clvet_api_test tests[] = {
    {FUNCTION_TEST("write_pipe", PLAIN)},
    {FUNCTION_TEST("read_pipe", .is_for_reading = true)},
    {FUNCTION_TEST("reserve_write_pipe", BY_ITEM)},
    {FUNCTION_TEST("reserve_read_pipe", PLAIN, BY_ITEM, .is_for_reading = true)},
    {FUNCTION_TEST("work_group_reserve_write_pipe", BY_GROUP)},
    {FUNCTION_TEST("work_group_reserve_read_pipe", PLAIN, BY_GROUP, .is_for_reading = true)},
    {FUNCTION_TEST("get_pipe_num_packets", .query = "get_pipe_num_packets")},
    {FUNCTION_TEST("get_pipe_max_packets", .query = "get_pipe_max_packets")},
};

CLVET_REGISTER_API_TESTS(tests);
