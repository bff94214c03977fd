/* Contexts with two devices, of the platform's or else parts of one, and several contexts at once.
 */
#include "../execution/tally.h"
#include "../memory/mirror.h"
#include "../programs/linking.h"
#include "team.h"

enum { WORDS = 256, BYTES = WORDS * sizeof(cl_uint) };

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
static void check_contexts(const struct trial *t, size_t count)
{
    struct tally *tallies = clvet_own_memory(clvet_allocate(count, sizeof *tallies));
    for (size_t i = 0; i < count; i++) {
        const struct clvet_environment *env =
            environment_on(t->env, context_for(&t->device, 1), t->device);
        tallies[i] = create_tally(env, step_kernel(env), WORDS + i);
    }
    for (cl_uint step = 0; step < 4 * count; step++)
        enqueue_step(&tallies[step % count], (struct step){step, .group = 1});
    for (size_t i = 0; i < count; i++)
        expect_tally(&tallies[i], "launches in %zu contexts", count);
}

static void check_shared_memory(struct team team)
{
    require_shared_kind(team.members[1], CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    const struct clvet_environment *env = team.members[0];
    void *shared = shared_memory(env, CL_MEM_READ_WRITE, BYTES, 0),
         *expected = clvet_seeded_bytes(env, 0, BYTES);
    cl_kernel kernel = stirring_kernel(env);
    uint8_t copy[BYTES] = {0};
    CLVET_CL(NEWER(clEnqueueSVMMemcpy)(env->queue, CL_TRUE, shared, expected, BYTES, NO_EVENTS));
    CLVET_CL(NEWER(clSetKernelArgSVMPointer)(kernel, 0, shared));
    for (size_t turn = 1; turn <= 3; turn++)
        stir_words(team.members[turn % 2], kernel, expected, BYTES);
    CLVET_CL(NEWER(clEnqueueSVMMemcpy)(env->queue, CL_TRUE, copy, shared, BYTES, NO_EVENTS));
    clvet_expect_same_bytes(copy, expected, BYTES, "shared memory after kernels on two devices");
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
    if (is_turn(t, "shared_memory"))
        check_shared_memory(pair(t));
    if (is_turn(t, "contexts"))
        check_contexts(t, 3);
    t->tier = CLVET_FULL_TIER;
    if (is_turn(t, "many_contexts"))
        check_contexts(t, 32);
}

static const struct clvet_api_test tests[] = {
    {"api/devices/several", WALKS(of_pairs), .needs.version = CLVET_VERSION(1, 2)},
};

CLVET_REGISTER_API_TESTS(tests);
