/* A workload is data and pure functions: it describes, and the runner acts. */
#ifndef CLVET_WORKLOAD_H
#define CLVET_WORKLOAD_H

#include <clvet/bounds.h>
#include <clvet/inputs.h>
#include <clvet/plan.h>
#include <clvet/problem.h>

enum { CLVET_MAX_SHAPES = 12, CLVET_MAX_VARIANTS = 8, CLVET_MAX_FAMILIES = 8 };

enum clvet_role {
    CLVET_INPUT,
    CLVET_OUTPUT,
    CLVET_SCRATCH,
    CLVET_TABLE,
    CLVET_IN_OUT, /* generated as an input, and then changed by the reference as by the kernel */
};

static inline bool clvet_is_generated(enum clvet_role role)
{
    return role == CLVET_INPUT || role == CLVET_IN_OUT;
}

static inline bool clvet_is_compared(enum clvet_role role)
{
    return role == CLVET_OUTPUT || role == CLVET_IN_OUT;
}

/* Makes a buffer an OpenCL image. Its last axis is the channels, its type is how a channel is
 * stored, and the one to three axes before that are depth, height and width. */
struct clvet_image {
    unsigned channel_order, channel_type; /* such as CL_RGBA and CL_UNORM_INT8 */
    bool is_array;                        /* the first axis counts images */
};

struct clvet_buffer {
    const char *name;
    enum clvet_role role;             /* CLVET_INPUT, CLVET_OUTPUT or CLVET_IN_OUT */
    const char *axes[CLVET_MAX_AXES]; /* row-major; each a dimension's name or a number */
    enum clvet_type type;             /* if left out, the problem's */
    struct clvet_image image;
};

/* A length that follows from the shape. Its value comes after the shape's own in `dim`. */
struct clvet_derived_dimension {
    const char *name;
    size_t (*value)(const size_t *dim);
};

/* Shapes, as in "33x17x65". Each tier also runs the ones before it. */
struct clvet_shapes {
    const char *smoke[CLVET_MAX_SHAPES];    /* edge sizes, tiny enough for a simulator */
    const char *standard[CLVET_MAX_SHAPES]; /* the default tier: awkward and middling sizes */
    const char *full[CLVET_MAX_SHAPES];
    const char *bench[CLVET_MAX_SHAPES];       /* fill a CPU or a small GPU */
    const char *bench_large[CLVET_MAX_SHAPES]; /* a large GPU runs these too */
};

/* The least that the job needs, whatever a kernel really does. */
struct clvet_cost {
    double operations;
    double bytes; /* 0 means that every input is read once and every output written once */
};

struct clvet_variant {
    const char *name;
    const struct clvet_family *families[CLVET_MAX_FAMILIES];
    enum clvet_type types[CLVET_TYPE_COUNT]; /* some of the workload's; if left out, all */

    /* Optional. Returns what a device lacks to run the variant, or NULL. */
    const char *(*lacks)(const struct clvet_limits *device, enum clvet_type type);

    const char *extensions; /* that it needs besides the workload's */
};

/* Whether the variant exists for one of its workload's types. */
bool clvet_variant_has_type(const struct clvet_variant *variant, enum clvet_type type);

struct clvet_workload {
    const char *name;
    const char *dimensions[CLVET_MAX_DIMENSIONS];
    struct clvet_derived_dimension derived[CLVET_MAX_DIMENSIONS];
    enum clvet_type types[CLVET_TYPE_COUNT];
    struct clvet_buffer buffers[CLVET_MAX_BUFFERS];
    struct clvet_shapes shapes;

    /* Optional. Returns the rule that a shape breaks, or NULL. Every dimension is at least 1. */
    const char *(*broken_rule)(const size_t *dim);

    /* Optional; without it the job counts as pure data movement. */
    struct clvet_cost (*cost)(const struct clvet_problem *problem);
    bool compute_bound;      /* shown in GFLOP/s rather than GB/s */
    bool measures_transfers; /* its upload and download rates are shown too */

    /* Fills `values` of each input. The runner then rounds them to the element type. */
    void (*generate)(const struct clvet_data *data);

    /* Fills `values` and `bounds` of each output from the inputs. May call clvet_fail if the
     * inputs, which can be a user's own, have no answer. */
    void (*reference)(const struct clvet_data *data);

    /* Optional, for solvers with one output: judges the device's `solution` by a residual of the
     * same length, each element of which must be within its bound of zero. */
    void (*residual)(const struct clvet_data *data, const double *solution, double *residuals,
                     double *bounds);

    struct clvet_variant variants[CLVET_MAX_VARIANTS];

    const void *context; /* for functions that serve several workloads */

    /* `soak` fills the device's memory with copies of its one output, and rereads those in place of
     * running it again. */
    bool is_held_in_memory;

    const char *extensions; /* that a device must have, with spaces between */

    /* Optional: kernels whose outputs are in `values` by the time that `reference` is called.
     * It then finds a bound of 0 for each value that they wrote, and NaN for the others. */
    const struct clvet_family *reference_family;

    bool may_overwrite_inputs; /* the runner puts them back before each launch */

    /* An expected value may be NaN, which any NaN matches, or infinite, and an infinite bound
     * accepts anything. */
    bool has_special_values;

    bool expects_wrong_outputs; /* it passes only if each output is wrong */

    /* Optional, for a workload that is made while the program runs. The first returns why it cannot
     * take a shape, for free(), or NULL. The second is asked about axes that are no dimension. */
    char *(*refuse_shape)(const struct clvet_problem *problem);
    size_t (*axis_length)(const struct clvet_problem *problem, const char *axis);

    /* In place of `buffers`, for more of them. */
    const struct clvet_buffer *buffer_list;
    size_t buffer_count;
};

void clvet_register_workload(const struct clvet_workload *workload);

/* Registers a workload when the program starts. */
#define CLVET_REGISTER_WORKLOAD(workload)                                                          \
    __attribute__((constructor)) static void clvet_register_##workload(void)                       \
    {                                                                                              \
        clvet_register_workload(&(workload));                                                      \
    }                                                                                              \
    _Static_assert(sizeof(workload) == sizeof(struct clvet_workload), "a workload")

void clvet_register_variant(const char *workload_name, const struct clvet_variant *variant);

/* Adds a variant to a workload of another file when the program starts:
 *
 *     static const struct clvet_variant mine = {"mine", {&my_family}, {CLVET_F32}};
 *     CLVET_REGISTER_VARIANT(matmul, mine);
 *
 * Its plans number buffers and dimensions in the workload's order. */
#define CLVET_REGISTER_VARIANT(workload_name, variant)                                             \
    __attribute__((constructor)) static void clvet_add_##variant##_to_##workload_name(void)        \
    {                                                                                              \
        clvet_register_variant(#workload_name, &(variant));                                        \
    }                                                                                              \
    _Static_assert(sizeof(variant) == sizeof(struct clvet_variant), "a variant")

#endif
