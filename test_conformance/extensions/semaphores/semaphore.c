#include "semaphore.h"

enum { WORDS = 64 };

const cl_semaphore_properties_khr binary_semaphore[3] = {CL_SEMAPHORE_TYPE_KHR,
                                                         CL_SEMAPHORE_TYPE_BINARY_KHR, 0};

struct owned_semaphore {
    cl_semaphore_khr semaphore;
    clReleaseSemaphoreKHR_fn release;
};

static void release_semaphore(void *object)
{
    const struct owned_semaphore *owned = object;
    CLVET_CL_ERROR(owned->release(owned->semaphore), "clReleaseSemaphoreKHR");
}

cl_semaphore_khr own_semaphore(const struct clvet_environment *env, cl_semaphore_khr semaphore)
{
    struct owned_semaphore *owned = clvet_own_memory(clvet_allocate(1, sizeof *owned));
    *owned = (struct owned_semaphore){semaphore, EXTENSION_FUNCTION(env, clReleaseSemaphoreKHR)};
    clvet_own(owned, release_semaphore);
    return semaphore;
}

cl_int try_semaphore(const struct clvet_environment *env, cl_context context,
                     const cl_semaphore_properties_khr *properties, cl_semaphore_khr *made)
{
    cl_int error = CL_SUCCESS;
    *made =
        EXTENSION_FUNCTION(env, clCreateSemaphoreWithPropertiesKHR)(context, properties, &error);
    if (error == CL_SUCCESS)
        own_semaphore(env, *made);
    return error;
}

cl_semaphore_khr create_semaphore(const struct clvet_environment *env)
{
    cl_semaphore_khr semaphore;
    expect_code(try_semaphore(env, env->context, binary_semaphore, &semaphore), CL_SUCCESS,
                "clCreateSemaphoreWithPropertiesKHR for a binary semaphore");
    return semaphore;
}

clEnqueueWaitSemaphoresKHR_fn semaphore_command(const struct clvet_environment *env,
                                                const char *name)
{
    return (clEnqueueWaitSemaphoresKHR_fn)extension_function(env, name);
}

cl_event submit_use(const struct clvet_environment *env, struct use use)
{
    cl_event event;
    CLVET_CL_ERROR(semaphore_command(env, use.function)(use.queue, use.count, use.semaphores, NULL,
                                                        use.after != NULL,
                                                        use.after ? &use.after : NULL, &event),
                   use.function);
    CLVET_CL(clFlush(use.queue));
    return clvet_own_event(event);
}

void hand_over(const struct clvet_environment *env, cl_uint count,
               const cl_semaphore_khr *signalled, const cl_semaphore_khr *awaited)
{
    cl_command_queue other = queue_with(env, 0);
    const struct tally tally = warm_tally(env, env->prepared, WORDS);
    if (count > 1)
        submit_use(env, (struct use){SIGNAL, env->queue, count - 1, signalled});
    const struct hold *hold = hold_launch(&tally, NULL, NULL);
    submit_use(env, (struct use){SIGNAL, env->queue, 1, &signalled[count - 1]});
    submit_use(env, (struct use){WAIT, other, count, awaited});
    enqueue_step(&tally, (struct step){2, .group = 1, .queue = other});
    CLVET_CL(clFinish(other));
    expect_held(hold, "a wait for a semaphore that is signalled later");
    expect_tally(&tally, "launches on two queues with a semaphore between them");
}

bool lists_word(struct asker asker, cl_uint query, const char *query_name, cl_uint word)
{
    size_t bytes;
    const cl_uint *words = fetch_reply(asker, query, query_name, &bytes);
    bool is_listed = false;
    for (size_t i = 0; i < bytes / sizeof *words; i++)
        is_listed |= words[i] == word;
    return is_listed;
}
