#include "specimens.h"

static const char *specimen_source(void)
{
    return clvet_own_memory(clvet_load_source("specimens.cl"));
}

void *prepare_specimens(const struct clvet_environment *env)
{
    return clvet_query_number(env, CL_DEVICE_COMPILER_AVAILABLE)
               ? clvet_create_program(env, specimen_source(), NULL)
               : NULL;
}

cl_mem a_buffer(const struct trial *t)
{
    return clvet_create_buffer(t->env, SPECIMEN_BYTES, t->host);
}

cl_program built_program(const struct trial *t)
{
    clvet_require_compiler(t->env);
    return t->env->prepared ? t->env->prepared
                            : clvet_create_program(t->env, specimen_source(), NULL);
}

cl_program unbuilt_program(const struct trial *t)
{
    clvet_require_compiler(t->env);
    cl_program program;
    CLVET_CL(create_single_kernel_helper_create_program(t->context, &program, 1,
                                                        &(const char *){specimen_source()}));
    return clvet_own_program(program);
}

cl_kernel a_kernel(const struct trial *t, const char *name)
{
    return clvet_take_kernel(built_program(t), name);
}

cl_kernel ready_kernel(const struct trial *t)
{
    cl_kernel kernel = a_kernel(t, "take_step");
    clvet_bind_new_buffer(t->env, kernel, 0, SPECIMEN_BYTES, t->host);
    CLVET_SET_ARGUMENT(kernel, 1, (cl_uint){1});
    return kernel;
}

cl_event an_event(const struct trial *t)
{
    cl_event event;
    CLVET_CL(clEnqueueWriteBuffer(t->queue, a_buffer(t), CL_TRUE, 0, 4, t->host, 0, NULL, &event));
    clvet_own_event(event);
    CLVET_CL(clWaitForEvents(1, &event));
    return event;
}

/* The batch's program is of the first context, so the copy does without. */
struct trial *trial_in(const struct trial *t, cl_context context, cl_device_id device)
{
    const struct clvet_environment *env = environment_on(t->env, context, device);
    struct {
        struct trial trial;
        struct clvet_environment env;
    } *copy = clvet_own_memory(clvet_allocate(1, sizeof *copy));
    copy->env = *env;
    copy->env.prepared = NULL;
    copy->trial = (struct trial){.env = &copy->env,
                                 .device = env->device,
                                 .context = env->context,
                                 .queue = env->queue,
                                 .host = t->host};
    return &copy->trial;
}

struct trial *foreign(const struct trial *t)
{
    return trial_in(t, foreign_context(t->device), t->device);
}

struct estranged estrange(const struct trial *t)
{
    const cl_device_id *pair = two_devices(t->env).items;
    return (struct estranged){trial_in(t, context_for(pair, 1), pair[0]), pair[1]};
}
