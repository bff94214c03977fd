/* The transform of each window of W samples, P samples apart, with no taper. */
#include "fourier.h"

enum { N, W, P, F };

static const char *broken_rule(const size_t *dim)
{
    return dim[W] <= dim[N] ? NULL : "W must be at most N";
}

static size_t frames(const size_t *dim)
{
    return (dim[N] - dim[W]) / dim[P] + 1;
}

static struct fourier_layout layout(const size_t *dim)
{
    return (struct fourier_layout){.rows = dim[F], .length = dim[W], .hop = dim[P]};
}

static const struct clvet_workload fft_window = {
    .name = "fft_window",
    .dimensions = {"N", "W", "P"},
    .derived = {{"F", frames}},
    .buffers = {{"x", CLVET_INPUT, {"N"}}, {"y", CLVET_OUTPUT, {"F", "W"}}},
    .shapes = {.smoke = {"83x64x3", "1x1x1", "11x1x2"},
               .standard = {"1201x1024x1", "10007x64x101", "64x64x7", "300007x262144x18919",
                            "1601x400x160", "1201x1153x7"},
               .full = {"4099x256x1", "20011x8192x1153", "101x2x1", "65537x16x5",
                        "20011x10007x5002"},
               .bench = {"16639x256x1"},
               .bench_large = {"262399x256x1"}},
    .broken_rule = broken_rule,
    .context = &(const struct fourier_kind){layout},
    FOURIER_MEMBERS,
};

CLVET_REGISTER_WORKLOAD(fft_window);
