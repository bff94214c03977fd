/* A plan is the list of launches that solves a problem. A kernel family writes it; checking, timing
 * and tuning all replay it. A family never allocates, transfers, times or releases anything. */
#ifndef CLVET_PLAN_H
#define CLVET_PLAN_H

#include <clvet/arguments.h>
#include <clvet/problem.h>

enum {
    CLVET_MAX_PARAMETERS = 16,
    CLVET_MAX_VALUES = 32,
    CLVET_MAX_ARGUMENTS = 32, /* in `arguments`; `argument_list` has no limit */
    CLVET_MAX_DEFINES = 8,
    CLVET_MAX_EXTRA_BUFFERS = 12,
};

/* What a plan may know about its device. */
struct clvet_limits {
    bool is_cpu;
    size_t compute_units;
    size_t vector_bytes; /* the width of a native vector; 4 where lanes are work-items */
    size_t group_size;
    size_t group_extents[3];
    uint64_t local_bytes;
    uint64_t buffer_bytes;
    size_t nvidia_capability; /* 90 for compute capability 9.0; 0 on other vendors' devices */
    bool builds_wgmma;        /* NVIDIA's warp-group products, which only 9.0 has */

    /* OpenCL C, with 12 for 1.2: the newest that has all that older ones have, and the newest. */
    size_t c_version, newest_c_version;
};

/* Of at least the width of SSE and NEON. */
static inline bool clvet_has_vectors(const struct clvet_limits *device)
{
    return device->vector_bytes >= 16;
}

/* The scalars in one of the device's own vectors, but 4, 8 or 16. */
static inline size_t clvet_native_lanes(const struct clvet_limits *device, size_t scalar_bytes)
{
    size_t lanes = device->vector_bytes / scalar_bytes;
    return lanes >= 16 ? 16 : lanes >= 8 ? 8 : 4;
}

struct clvet_define {
    const char *name;
    size_t value;
};

/* What a step can ask of a library instead of launching a kernel. Each comment lists the step's
 * arguments, buffers first. Arrays are row-major unless it says otherwise. */
enum clvet_operation {
    CLVET_NO_OPERATION,
    CLVET_COPY,      /* x, y: y = x, by the back end's own copy */
    CLVET_GEMM,      /* a, b, c, M, N, K: c[M,N] = a[M,K]·b[K,N] */
    CLVET_DENSE,     /* a, w, c, M, N, K: c[M,N] = a[M,K]·w[N,K]ᵀ */
    CLVET_GEMV,      /* a, x, y, N, M: y[N] += a[N,M]·x[M] */
    CLVET_TRANSPOSE, /* x, y, H, W: y[W,H] = x[H,W]ᵀ */
    CLVET_SOLVE,     /* a, b, pivots (i32), N, R: b[N,R] = a⁻¹·b, column-major; destroys a */
    CLVET_FFT,       /* x, y, F, W, P: y[F,W] = the transforms of F windows, P elements apart */
    CLVET_FFT_2D,    /* x, y, H, W */
    CLVET_CONVOLVE,  /* x, h, y, H, W, K, images: zeros outside; h[K,K] is not flipped */
    CLVET_MAX_POOL,  /* x, y, H, W, L, images: the maximum of each L × L block */
    CLVET_RELU,      /* x, y, H, W */
    CLVET_LRN,       /* x, y, H, W: y = x / (2 + 0.001·x²)^0.75 */
    CLVET_SOFTMAX,   /* x, y, H, W: along each row */
    CLVET_OPERATION_COUNT,
};

struct clvet_step {
    const char *kernel;
    const char *source; /* NULL means the family's */

    /* Work-items, which the runner rounds up to whole work-groups. An axis left at 0 counts as 1.
     * If the whole group is left out, the runner picks one that the kernel can run with. */
    size_t items[3];
    size_t group[3];
    size_t local_bytes; /* what the kernel declares, so that a misfit is never compiled */

    /* Macros besides the family's parameters. Each new set of values costs a build. */
    struct clvet_define defines[CLVET_MAX_DEFINES];

    /* If left out: the workload's buffers, then the dimensions of its shape. */
    struct clvet_argument arguments[CLVET_MAX_ARGUMENTS];

    enum clvet_operation operation; /* in place of a kernel, in a CLVET_LIBRARY family */

    /* In place of `arguments`, for any number of them. */
    const struct clvet_argument *argument_list;
    size_t argument_count;

    /* For OpenCL only. With `axes`, the launch has that many dimensions and exactly `items`, and a
     * group that is left out is the driver's to choose. */
    size_t axes, offset[3];
    const char *options; /* for the compiler; NULL means the family's */
};

struct clvet_arguments {
    const struct clvet_argument *items;
    size_t count;
};

/* Whichever way they were given. */
struct clvet_arguments clvet_step_arguments(const struct clvet_step *step);

/* Writes `count` elements (two doubles each, if complex) of a table. */
typedef void clvet_table_filler(const struct clvet_problem *problem, double *values, size_t count);
typedef void clvet_keyed_filler(size_t key, double *values, size_t count);

struct clvet_extra_buffer {
    const char *name;
    enum clvet_type type;
    uint64_t count;
    clvet_table_filler *fill; /* a table has this or the next, and scratch neither */
    clvet_keyed_filler *fill_by_key;
    size_t key;
};

struct clvet_plan {
    struct clvet_problem problem;
    struct clvet_limits device;
    const struct clvet_family *family;
    size_t parameter[CLVET_MAX_PARAMETERS];

    struct clvet_step *steps;
    size_t step_count;
    struct clvet_extra_buffer extras[CLVET_MAX_EXTRA_BUFFERS]; /* numbered after the workload's */
    size_t extra_count;

    void **copies; /* of what its steps point to */
    size_t copy_count;
};

/* Steps run in order, each to its end. A plan runs many times over, so it must not depend on what
 * scratch and outputs hold when it starts. */
void clvet_launch(struct clvet_plan *plan, struct clvet_step step);

/* Both return a buffer number for clvet_buffer. Scratch starts poisoned. A table is filled on the
 * host outside the timed part, and must come back unchanged. */
size_t clvet_scratch(struct clvet_plan *plan, const char *name, enum clvet_type type,
                     uint64_t count);
size_t clvet_table(struct clvet_plan *plan, const char *name, size_t count,
                   clvet_table_filler *fill);

/* A table that follows from a number of the plan's choosing, rather than from the problem. */
size_t clvet_keyed_table(struct clvet_plan *plan, const char *name, size_t count,
                         clvet_keyed_filler *fill, size_t key);

/* A tunable number, which the kernel sees as a macro. */
struct clvet_parameter {
    const char *name;
    size_t values[CLVET_MAX_VALUES]; /* ascending, so only the first can be 0 */
    size_t preset;

    /* 0 means the same. A CPU-shaped family uses it only where there are vectors. */
    size_t cpu_preset;
};

size_t clvet_parameter_value_count(const struct clvet_parameter *parameter);

enum clvet_target {
    CLVET_ANY_DEVICE,
    CLVET_GPU_SHAPED, /* timed on GPUs, but checked on every device */
    CLVET_CPU_SHAPED, /* timed on CPUs, but checked on every device */
    CLVET_HOST,       /* C functions, for the openmp back end */
    CLVET_LIBRARY,    /* operations, for every back end; its variant's only family */
};

/* One way to compute a variant. If the presets do not fit a device, the runner takes the nearest
 * values that do, so the lists should reach down to a work-group of one. */
struct clvet_family {
    const char *name;
    enum clvet_target target;
    const char *source; /* NULL means "<workload>.cl" */
    struct clvet_parameter parameters[CLVET_MAX_PARAMETERS];

    /* Optional: whether `plan->parameter` makes sense together. Device limits need no mention. */
    bool (*valid)(const struct clvet_plan *plan);

    /* Either a function that appends steps, or the name of a single kernel, which gets the default
     * arguments and a work-item for each element of the first output, or a single operation. */
    void (*plan)(struct clvet_plan *plan);
    const char *kernel;
    enum clvet_operation operation;

    /* Optional: whether a valid setting would take too long to compile. `tune` and `stress` leave
     * those out, unless --set is given. */
    bool (*builds_slowly)(const struct clvet_plan *plan);

    /* Optional: whether the family is meant for this problem on this device. Elsewhere it runs only
     * under `stress` or if it is asked for, so it must still be right there. Of a variant's
     * families that suit, the first is timed; the last should suit every problem. */
    bool (*suits)(const struct clvet_problem *problem, const struct clvet_limits *device);

    /* Optional: adapts `plan->parameter`, which holds the presets, to the problem and the device.
     * The runner takes these values, or the nearest that fit, unless a tuning entry applies. */
    void (*choose)(struct clvet_plan *plan);

    /* With any of these the family is for OpenCL only. */
    const char *options; /* for the compiler, such as "-cl-mad-enable -I include" */
    bool no_prelude;     /* the source is built as it is */
    const char *text;    /* the source itself, in place of a file, and with no prelude */
};

size_t clvet_parameter_count(const struct clvet_family *family);

/* For the runner: has the family fill in a plan whose first four members are set. */
void clvet_write_plan(struct clvet_plan *plan);
void clvet_free_plan(struct clvet_plan *plan);

#endif
