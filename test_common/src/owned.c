#include <clvet/owned.h>

#include <stdlib.h>

static _Thread_local struct owned {
    void *object;
    void (*release)(void *object);
} * owned;
static _Thread_local size_t owned_count;

void *clvet_own(void *object, void (*release)(void *object))
{
    owned = clvet_grow(owned, owned_count, sizeof *owned);
    owned[owned_count++] = (struct owned){object, release};
    return object;
}

void *clvet_own_memory(void *memory)
{
    return clvet_own(memory, free);
}

#define OWNABLE(noun, type, release)                                                               \
    static void release_##noun(void *object)                                                       \
    {                                                                                              \
        CLVET_CL_ERROR(release(object), #release);                                                 \
    }                                                                                              \
    type clvet_own_##noun(type noun)                                                               \
    {                                                                                              \
        return clvet_own(noun, release_##noun);                                                    \
    }                                                                                              \
    _Static_assert(sizeof(type) == sizeof(void *), "a handle")

OWNABLE(buffer, cl_mem, clReleaseMemObject);
OWNABLE(kernel, cl_kernel, clReleaseKernel);
OWNABLE(program, cl_program, clReleaseProgram);
OWNABLE(event, cl_event, clReleaseEvent);
OWNABLE(context, cl_context, clReleaseContext);
OWNABLE(queue, cl_command_queue, clReleaseCommandQueue);

size_t clvet_owned_count(void)
{
    return owned_count;
}

void clvet_release_owned_after(size_t kept)
{
    for (size_t i = kept; i < owned_count; i++)
        if (owned[i].release == release_queue)
            CLVET_CL(clFinish(owned[i].object));
    while (owned_count > kept) {
        struct owned last = owned[--owned_count];
        last.release(last.object);
    }
    if (owned_count == 0) {
        free(owned);
        owned = NULL;
    }
}

void clvet_release_owned(void)
{
    clvet_release_owned_after(0);
}
