/* A command buffer, the memory that its commands work on, and what that memory must hold. */
#ifndef COMMAND_BUFFERS_SCENE_H
#define COMMAND_BUFFERS_SCENE_H

#include "../extensions.h"
#include "interface.h"

#define COMMAND_BUFFERS "cl_khr_command_buffer"

/* Each piece of memory is a square of words, which are pixels in an image. */
enum { SIDE = 16, WORD = sizeof(cl_uint), ROW = SIDE * WORD, PIECE_BYTES = SIDE * ROW };
enum piece { BUFFER_A, BUFFER_B, IMAGE_A, IMAGE_B, SHARED_A, SHARED_B, PIECE_COUNT };

/* The arguments that all commands have. */
struct recording {
    struct command_buffer *buffer;
    cl_command_queue queue;
    const cl_properties *properties;
    cl_uint wait_count;
    const cl_uint *waits;
    cl_uint *sync_point;
    struct mutable_command **handle;
};

struct scene {
    const struct clvet_environment *env;
    cl_version version;
    cl_kernel kernel;
    cl_command_queue queue;
    struct command_buffer *buffer;
    struct recording next;     /* starts with the buffer alone */
    void *pieces[PIECE_COUNT]; /* a cl_mem, a pointer, or NULL */
    cl_uint expected[PIECE_COUNT][SIDE][SIDE];
};

struct launch {
    cl_uint value;
    enum piece target;
    size_t offset[2], items[2], group[2];
};

/* Returns the kernel, and serves as `prepare`. */
void *build_trace_kernel(const struct clvet_environment *env);

/* Everything that these return is owned by the case. The queue has the properties that the device
 * requires too, and the case is skipped if the device does not offer the others. */
cl_command_queue create_queue_for_buffers(const struct clvet_environment *env, cl_context context,
                                          cl_command_queue_properties properties);
struct scene *create_scene(const struct clvet_environment *env,
                           cl_command_queue_properties queue_properties, cl_bitfield flags);
struct command_buffer *own_command_buffer(const struct clvet_environment *env,
                                          struct command_buffer *buffer);

/* Returns the error, and owns what was created. */
cl_int try_to_create(const struct clvet_environment *env, cl_uint queue_count,
                     const cl_command_queue *queues, const cl_properties *properties,
                     struct command_buffer **buffer);

/* Calls one of the functions that take nothing but a buffer. */
cl_int call_on_buffer(const struct clvet_environment *env, const char *name,
                      struct command_buffer *buffer);
void finalize(const struct scene *scene);
enqueue_function *find_enqueue(const struct clvet_environment *env);

/* Enqueues the buffer on its own queue, and waits. */
void replay(const struct scene *scene);

/* A piece starts with random contents. The case is skipped if the device has none of the kind. */
void *piece_of(struct scene *scene, enum piece piece);
void refill_pieces(struct scene *scene);
void expect_pieces(const struct scene *scene, const char *moment);

/* Steps are below SIDE, and differ only in their range, so that a driver that mixes up arguments
 * fails only the cases for that. */
struct launch step_launch(cl_uint step);
cl_int record_launch(struct scene *scene, const struct launch *launch);
void enqueue_launch(struct scene *scene, const struct launch *launch, cl_event after);
void predict_launch(struct scene *scene, const struct launch *launch);

/* Both are for the steps from `first` to `last`. */
void record_steps(struct scene *scene, cl_uint first, cl_uint last);
void predict_steps(struct scene *scene, cl_uint first, cl_uint last);

/* Calls a function that records a command, in the form that the driver's version has. `types` are
 * those of the command's own arguments, in brackets. */
#define RECORD(scene, name, types, ...)                                                            \
    ((scene)->version >= COMMAND_PROPERTIES_ADDED                                                  \
         ? CALL_RECORDER(scene, name, (const cl_properties *, UNBRACKET types),                    \
                         (scene)->next.properties, __VA_ARGS__)                                    \
         : CALL_RECORDER(scene, name, types, __VA_ARGS__))

#define UNBRACKET(...) __VA_ARGS__

#define CALL_RECORDER(scene, name, types, ...)                                                     \
    ((cl_int(CL_API_CALL *)(struct command_buffer *, cl_command_queue, UNBRACKET types,            \
                            SYNC_PARAMETERS))extension_function((scene)->env, name))(              \
        (scene)->next.buffer, (scene)->next.queue, __VA_ARGS__, (scene)->next.wait_count,          \
        (scene)->next.waits, (scene)->next.sync_point, (scene)->next.handle)

cl_int record_barrier(struct scene *scene);

#endif
