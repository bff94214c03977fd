/* Every kind of command gives an event that describes it, and times it. */
#include "../common/commands.h"
#include "../common/answers.h"
#include "../execution/tally.h"

static cl_event completed(const struct clvet_environment *env)
{
    const struct command *command = env->row;
    struct ready_command *ready = ready_command(env, command, env->prepared);
    cl_event event = submit_command(ready, (struct enqueuing){env->queue});
    CLVET_CL(clWaitForEvents(1, &event));
    expect_complete(event, command->type_name);
    finish_command(ready);
    return event;
}

static void test_identity(const struct clvet_environment *env)
{
    const struct command *command = env->row;
    const struct subject event = {EVENT_INFO, completed(env)};
    uint64_t type =
        number_answer((struct question){event, NAMED(CL_EVENT_COMMAND_TYPE)}, sizeof(cl_uint));
    bool is_open =
        command->type == CL_COMMAND_SVM_MIGRATE_MEM && !clvet_version_at_least(env, 3, 0);
    CLVET_CHECK(type == command->type || is_open,
                "CL_EVENT_COMMAND_TYPE is 0x%" PRIX64 " after %s, and must be %s (0x%X)", type,
                command->function, command->type_name, command->type);
    CLVET_CHECK(number_answer((struct question){event, NAMED(CL_EVENT_COMMAND_QUEUE)},
                              sizeof(void *)) == (uintptr_t)env->queue,
                "CL_EVENT_COMMAND_QUEUE is not the queue that %s was given", command->function);
}

static void test_stamps(const struct clvet_environment *env)
{
    static const char *const names[] = {"QUEUED", "SUBMIT", "START", "END", "COMPLETE"};
    const struct command *command = env->row;
    const struct subject event = {PROFILING_INFO, completed(env)};
    const cl_uint count = CLVET_COUNT(names) - !clvet_version_at_least(env, 2, 0);
    uint64_t previous = 0;
    for (cl_uint i = 0; i < count; i++) {
        const struct question question = {event, CL_PROFILING_COMMAND_QUEUED + i,
                                          OWNED_TEXT("%s of %s", names[i], command->type_name)};
        uint64_t stamp = number_answer(question, sizeof(cl_ulong));
        CLVET_EXPECT(stamp >= previous,
                     "%s is %" PRIu64 ", and must not precede the stamp before it, %" PRIu64,
                     question.name, stamp, previous);
        previous = stamp;
    }
}

static const struct clvet_api_test tests[] = {
    {"api/events/identity", test_identity, .list_cases = list_commands, .prepare = step_kernel},
    {"api/profiling/every_command", test_stamps, .list_cases = list_commands,
     .prepare = step_kernel},
};

CLVET_REGISTER_API_TESTS(tests);
