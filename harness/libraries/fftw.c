/* FFTW on OpenMP's threads. Each precision is a library of its own, so this file is compiled twice.
 * FFTW is under the GPL, and is never linked. */
#include "libraries/adapter.h"

#include <fftw3.h>
#include <string.h>

#ifdef SINGLE_PRECISION
#define FFTW(name) fftwf_##name
#define LIBRARY_FILE "libfftw3f_omp.so.3"
#define PACKAGE "libfftw3-single3"
#else
#define FFTW(name) fftw_##name
#define LIBRARY_FILE "libfftw3_omp.so.3"
#define PACKAGE "libfftw3-double3"
#endif

#define FUNCTIONS(FUNCTION)                                                                        \
    FUNCTION(FFTW(init_threads))                                                                   \
    FUNCTION(FFTW(plan_with_nthreads))                                                             \
    FUNCTION(FFTW(set_timelimit))                                                                  \
    FUNCTION(FFTW(plan_many_dft))                                                                  \
    FUNCTION(FFTW(execute))                                                                        \
    FUNCTION(FFTW(destroy_plan))                                                                   \
    FUNCTION(FFTW(version))
DEFINE_API(FUNCTIONS);

static char *version(void)
{
    const char *text = *api.FFTW(version);
    return clvet_format("%s", text + strcspn(text, "0123456789"));
}

static void start_threads(void)
{
    CLVET_EXPECT(api.FFTW(init_threads)(), "FFTW cannot start its threads");
}

static FFTW(plan) plan_of(const struct call *call)
{
    return *(FFTW(plan) *)call->state;
}

static void create_plan(struct call *call, int axes, const int *lengths, int count, int hop)
{
    api.FFTW(plan_with_nthreads)((int)call->threads);
    api.FFTW(set_timelimit)(call->planning_seconds);
    FFTW(plan) *plan = call->state = clvet_allocate(1, sizeof(FFTW(plan)));
    *plan = api.FFTW(plan_many_dft)(axes, lengths, count, operand(call, 0), NULL, 1, hop,
                                    operand(call, 1), NULL, 1, lengths[0], FFTW_FORWARD,
                                    call->planning_seconds > 0 ? FFTW_MEASURE : FFTW_ESTIMATE);
    CLVET_EXPECT(*plan, "FFTW found no plan");
}

static void prepare_rows(struct call *call)
{
    create_plan(call, 1, &call->size[1], call->size[0], call->size[2]);
}

static void prepare_image(struct call *call)
{
    create_plan(call, 2, call->size, 1, 0);
}

static void transform(const struct call *call)
{
    api.FFTW(execute)(plan_of(call));
}

static void destroy_plan(const struct call *call)
{
    api.FFTW(destroy_plan)(plan_of(call));
}

const struct adapter FFTW(adapter) = {
    .file = LIBRARY_FILE,
    .package = PACKAGE,
    .bind = bind_api,
    .version = version,
    .open = start_threads,
    .routines = {[CLVET_FFT] = {transform, prepare_rows, destroy_plan},
                 [CLVET_FFT_2D] = {transform, prepare_image, destroy_plan}},
};
