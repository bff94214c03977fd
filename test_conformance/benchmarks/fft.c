/* The transform of each row. */
#include "fourier.h"

enum { B, N };

static struct fourier_layout layout(const size_t *dim)
{
    return (struct fourier_layout){.rows = dim[B], .length = dim[N], .hop = dim[N]};
}

static const struct clvet_workload fft = {
    .name = "fft",
    .dimensions = {"B", "N"},
    .buffers = {{"x", CLVET_INPUT, {"B", "N"}}, {"y", CLVET_OUTPUT, {"B", "N"}}},
    .shapes = {.smoke = {"3x64", "1x1", "1x512", "5x37"},
               .standard = {"257x2", "37x1024", "3x4096", "1x262144", "67x15", "7x1000", "3x1153",
                            "2x10007", "3x30784"},
               .full = {"5x4", "67x8", "131x16", "7x32", "11x128", "1153x256", "5x2048", "3x8192",
                        "3x16384", "1x4194304", "5x215441", "1x1000003"},
               .bench = {"1024x1024", "1x1048576", "1024x1000", "256x4099"},
               .bench_large = {"16384x1024", "1x16777216", "2048x8192", "16384x1000"}},
    .context = &(const struct fourier_kind){layout},
    FOURIER_MEMBERS,
};

CLVET_REGISTER_WORKLOAD(fft);
