/* Sub-devices, and contexts with several devices: two of the platform's, or else two parts of one.
 */
#include "../common/answers.h"
#include "../execution/tally.h"
#include "../memory/mirror.h"
#include "../programs/linking.h"

enum { WORDS = 256, BYTES = WORDS * sizeof(cl_uint), MOST_DEVICES = 4 };

enum scheme { EQUALLY, BY_COUNTS, BY_AFFINITY, NESTED, SCHEME_COUNT };

struct parts {
    struct devices devices;
    cl_device_id parent;
    intptr_t properties[5];
    size_t length;     /* of the properties */
    uint64_t units[2]; /* of the first part and of the others, or 0 if the driver chooses */
    uint64_t count;    /* likewise */
};

static uint64_t units_of(cl_device_id device)
{
    return number_answer(
        (struct question){{DEVICE_INFO, device}, NAMED(CL_DEVICE_MAX_COMPUTE_UNITS)},
        sizeof(cl_uint));
}

static struct parts equal_parts(cl_device_id parent)
{
    const uint64_t all = units_of(parent), half = all / 2;
    return (struct parts){.parent = parent,
                          {CL_DEVICE_PARTITION_EQUALLY, (intptr_t)half},
                          3,
                          {half, half},
                          all / half};
}

static struct parts make_parts(const struct trial *t, enum scheme scheme)
{
    static const intptr_t names[] = {CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS,
                                     CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                                     CL_DEVICE_PARTITION_EQUALLY};
    require_partition(t->env, names[scheme]);
    struct parts parts = equal_parts(t->device);
    const uint64_t rest = units_of(t->device) - 1;
    if (scheme == BY_COUNTS) {
        parts = (struct parts){
            .parent = t->device, {names[scheme], (intptr_t)rest, 1}, 5, {rest, 1}, 2};
    } else if (scheme == BY_AFFINITY) {
        parts = (struct parts){
            .parent = t->device, {names[scheme], CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE}, 3};
        require_applicable(clCreateSubDevices(t->device, parts.properties, 0, NULL,
                                              &(cl_uint){0}) != CL_DEVICE_PARTITION_FAILED);
    } else if (scheme == NESTED) {
        struct clvet_environment half = {partition(t->device, parts.properties).items[0]};
        require_partition(&half, names[scheme]);
        parts = equal_parts(half.device);
    }
    parts.devices = partition(parts.parent, parts.properties);
    return parts;
}

static void check_units(const struct trial *t, const struct parts *parts)
{
    (void)t;
    CLVET_EXPECT(!parts->count || parts->devices.count == parts->count,
                 "the partition has %u sub-devices, and must have %" PRIu64, parts->devices.count,
                 parts->count);
    uint64_t total = 0;
    for (size_t i = 0; i < parts->devices.count; i++) {
        uint64_t units = units_of(parts->devices.items[i]), needed = parts->units[i > 0];
        CLVET_EXPECT(needed ? units == needed : units > 0,
                     "sub-device %zu has %" PRIu64 " compute units, and must have %" PRIu64, i,
                     units, needed);
        total += units;
    }
    CLVET_EXPECT(total <= units_of(parts->parent),
                 "the sub-devices have %" PRIu64 " compute units, more than their parent", total);
}

static struct subject last_part(const struct parts *parts)
{
    return OF(DEVICE_INFO, parts->devices.items[parts->devices.count - 1]);
}

static void check_parent(const struct trial *t, const struct parts *parts)
{
    (void)t;
    CLVET_EXPECT(number_answer((struct question){last_part(parts), NAMED(CL_DEVICE_PARENT_DEVICE)},
                               sizeof(void *)) == (uintptr_t)parts->parent,
                 "CL_DEVICE_PARENT_DEVICE is not the device that was partitioned");
}

/* For the next partitionable domain, the answer names the one that it was. */
static void check_type(const struct trial *t, const struct parts *parts)
{
    (void)t;
    size_t bytes;
    const intptr_t *type =
        answer_to((struct question){last_part(parts), NAMED(CL_DEVICE_PARTITION_TYPE)}, &bytes);
    bool ends_once = parts->properties[0] == CL_DEVICE_PARTITION_BY_COUNTS &&
                     bytes == (parts->length - 1) * sizeof *type;
    if (ends_once)
        clvet_note("CL_DEVICE_PARTITION_TYPE ends with the counts' own end, and has no second 0");
    CLVET_EXPECT(bytes == parts->length * sizeof *type || ends_once,
                 "CL_DEVICE_PARTITION_TYPE has %zu bytes, and must have the list's %zu", bytes,
                 parts->length * sizeof *type);
    for (size_t i = 0; i < bytes / sizeof *type; i++)
        CLVET_EXPECT((type[i] == parts->properties[i]) != (i == 1 && !parts->count),
                     "CL_DEVICE_PARTITION_TYPE[%zu] is 0x%zX, after 0x%zX was asked for", i,
                     (size_t)type[i], (size_t)parts->properties[i]);
}

static void check_likeness(const struct trial *t, const struct parts *parts)
{
    static const struct {
        cl_device_info query;
        const char *name;
    } inherited[] = {{NAMED(CL_DEVICE_TYPE)},          {NAMED(CL_DEVICE_VENDOR_ID)},
                     {NAMED(CL_DEVICE_PLATFORM)},      {NAMED(CL_DEVICE_VERSION)},
                     {NAMED(CL_DEVICE_ADDRESS_BITS)},  {NAMED(CL_DEVICE_ENDIAN_LITTLE)},
                     {NAMED(CL_DEVICE_IMAGE_SUPPORT)}, {NAMED(CL_DEVICE_SINGLE_FP_CONFIG)},
                     {NAMED(CL_DEVICE_EXTENSIONS)},    {NAMED(CL_DEVICE_COMPILER_AVAILABLE)}};
    for (size_t i = 0; i < CLVET_COUNT(inherited); i++) {
        size_t bytes, root_bytes;
        const void *own = answer_to(
            (struct question){last_part(parts), inherited[i].query, inherited[i].name}, &bytes);
        const void *root =
            clvet_own_memory(clvet_device_info(t->device, inherited[i].query, &root_bytes));
        CLVET_CHECK(bytes == root_bytes && memcmp(own, root, bytes) == 0,
                    "%s of a sub-device differs from its root's", inherited[i].name);
    }
}

struct team {
    size_t count;
    const struct clvet_environment *members[MOST_DEVICES];
};

static struct team team_of(const struct trial *t, struct devices devices)
{
    struct team team = {clvet_min(devices.count, MOST_DEVICES)};
    cl_context context = context_for(devices.items, (cl_uint)team.count);
    for (size_t i = 0; i < team.count; i++)
        team.members[i] = environment_on(t->env, context, devices.items[i]);
    return team;
}

enum handover { BY_EVENT, BY_FINISH, BY_MIGRATION };

/* The devices take turns on one buffer. */
static void take_turns(struct team team, enum handover handover)
{
    struct tally tally = create_tally(team.members[0], step_kernel(team.members[0]), WORDS);
    cl_event last = NULL;
    for (cl_uint step = 0; step < 3 * team.count; step++) {
        cl_command_queue queue = team.members[step % team.count]->queue;
        cl_event after = handover == BY_FINISH ? NULL : last;
        if (handover == BY_MIGRATION) {
            CLVET_CL(clEnqueueMigrateMemObjects(queue, 1, &tally.buffer, 0, after != NULL,
                                                after ? &after : NULL, NULL));
            after = NULL;
        }
        enqueue_step(&tally, (struct step){step, 0, 1, queue, after, &last});
        clvet_own_event(last);
        CLVET_CL(handover == BY_FINISH ? clFinish(queue) : clFlush(queue));
    }
    CLVET_CL(clWaitForEvents(1, &last));
    expect_tally(&tally, "launches on %zu devices in turn", team.count);
}

static void check_work(const struct trial *t, const struct parts *parts)
{
    take_turns(team_of(t, parts->devices), BY_EVENT);
}

static void of_partitions(struct trial *t)
{
    static const char *const schemes[] = {"equally", "by_counts", "by_affinity", "nested"};
    static const struct {
        const char *name;
        void (*check)(const struct trial *t, const struct parts *parts);
    } rules[] = {{"units", check_units},
                 {"parent", check_parent},
                 {"type", check_type},
                 {"likeness", check_likeness},
                 {"work", check_work}};
    for (enum scheme scheme = EQUALLY; scheme < SCHEME_COUNT; scheme++) {
        for (size_t i = 0; i < CLVET_COUNT(rules); i++) {
            if (!is_turn(t, "%s/%s", schemes[scheme], rules[i].name))
                continue;
            const struct parts parts = make_parts(t, scheme);
            rules[i].check(t, &parts);
        }
    }
}

static struct team pair(const struct trial *t)
{
    return team_of(t, two_devices(t->env));
}

/* Both work at once, each on its own part of one buffer. */
static void check_parts_of_buffer(struct team team)
{
    const struct clvet_environment *env = team.members[0];
    const size_t words = clvet_round_up(BYTES, clvet_max(sub_buffer_alignment(env),
                                                         sub_buffer_alignment(team.members[1]))) /
                         4;
    struct tally whole = create_tally(env, step_kernel(env), 2 * words);
    for (cl_uint i = 0; i < 2; i++) {
        struct tally part = {team.members[i], whole.kernel,
                             part_of(whole.buffer, 0, 4 * i * words, 4 * words), words,
                             whole.expected + i * words};
        enqueue_step(&part, (struct step){i + 1, .group = 1});
        CLVET_CL(clFlush(team.members[i]->queue));
    }
    for (size_t i = 0; i < 2; i++)
        CLVET_CL(clFinish(team.members[i]->queue));
    expect_tally(&whole, "two devices wrote a sub-buffer each");
}

static void check_own_builds(struct team team)
{
    cl_program program = program_from_text(team.members[0], STORES("VALUE"));
    for (cl_uint i = 0; i < 2; i++)
        build_with_options(team.members[i], program, OWNED_TEXT("-D VALUE=%u", 10 + i));
    for (cl_uint i = 0; i < 2; i++)
        expect_stored(team.members[i], program, 10 + i);
}

static void check_binaries(struct team team)
{
    const struct clvet_environment *env = team.members[0];
    clvet_require_compiler(env);
    cl_program program = clvet_create_program(env, STORES("21"), "");
    cl_device_id devices[2];
    size_t bytes[2] = {0};
    CLVET_CL(clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices, NULL));
    CLVET_CL(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof bytes, bytes, NULL));
    CLVET_EXPECT(bytes[0] && bytes[1],
                 "a program for two devices has binaries of %zu and %zu bytes", bytes[0], bytes[1]);
    const unsigned char *binaries[] = {clvet_own_memory(clvet_allocate(bytes[0], 1)),
                                       clvet_own_memory(clvet_allocate(bytes[1], 1))};
    CLVET_CL(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries, binaries, NULL));
    cl_int error;
    program = clCreateProgramWithBinary(env->context, 2, devices, bytes, binaries, NULL, &error);
    CLVET_CL_ERROR(error, "clCreateProgramWithBinary");
    CLVET_CL(clBuildProgram(clvet_own_program(program), 0, NULL, NULL, NULL, NULL));
    for (size_t i = 0; i < 2; i++)
        expect_stored(team.members[i], program, 21);
}

/* Contexts of one device do not disturb each other. */
static void check_contexts(const struct trial *t)
{
    struct tally tallies[3];
    for (size_t i = 0; i < CLVET_COUNT(tallies); i++) {
        const struct clvet_environment *env =
            environment_on(t->env, context_for(&t->device, 1), t->device);
        tallies[i] = create_tally(env, step_kernel(env), WORDS + i);
    }
    for (cl_uint step = 0; step < 12; step++)
        enqueue_step(&tallies[step % CLVET_COUNT(tallies)], (struct step){step, .group = 1});
    for (size_t i = 0; i < CLVET_COUNT(tallies); i++)
        expect_tally(&tallies[i], "launches in %zu contexts", CLVET_COUNT(tallies));
}

static void of_pairs(struct trial *t)
{
    if (is_turn(t, "turns_by_event"))
        take_turns(pair(t), BY_EVENT);
    t->tier = CLVET_DEFAULT_TIER;
    if (is_turn(t, "turns_by_finish"))
        take_turns(pair(t), BY_FINISH);
    if (is_turn(t, "turns_by_migration"))
        take_turns(pair(t), BY_MIGRATION);
    if (is_turn(t, "parts_of_buffer"))
        check_parts_of_buffer(pair(t));
    if (is_turn(t, "own_builds"))
        check_own_builds(pair(t));
    if (is_turn(t, "binaries"))
        check_binaries(pair(t));
    if (is_turn(t, "contexts"))
        check_contexts(t);
}

static const struct clvet_api_test tests[] = {
    {"api/devices/partition", WALKS(of_partitions), .needs.version = CLVET_VERSION(1, 2)},
    {"api/devices/several", WALKS(of_pairs), .needs.version = CLVET_VERSION(1, 2)},
};

CLVET_REGISTER_API_TESTS(tests);
