#include "mapping.h"

struct mapping {
    cl_command_queue queue;
    cl_mem object;
    void *pointer; /* NULL once it is unmapped */
};

void end_mapping(struct mapping *mapping)
{
    CLVET_CL(
        clEnqueueUnmapMemObject(mapping->queue, mapping->object, mapping->pointer, 0, NULL, NULL));
    mapping->pointer = NULL;
    CLVET_CL(clFinish(mapping->queue));
}

static void release_mapping(void *object)
{
    struct mapping *mapping = object;
    if (mapping->pointer)
        end_mapping(mapping);
}

struct mapping *own_mapping(cl_command_queue queue, cl_mem object, void *pointer)
{
    struct mapping *mapping = clvet_own_memory(clvet_allocate(1, sizeof *mapping));
    *mapping = (struct mapping){queue, object, pointer};
    return clvet_own(mapping, release_mapping);
}
