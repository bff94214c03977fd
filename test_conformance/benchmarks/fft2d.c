/* The two-dimensional transform. */
#include "fourier.h"

enum { H, W };

static struct fourier_layout layout(const size_t *dim)
{
    return (struct fourier_layout){
        .rows = dim[H], .length = dim[W], .hop = dim[W], .columns_too = true};
}

static const struct clvet_workload fft2d = {
    .name = "fft2d",
    .dimensions = {"H", "W"},
    .buffers = {{"x", CLVET_INPUT, {"H", "W"}}, {"y", CLVET_OUTPUT, {"H", "W"}}},
    .shapes = {.smoke = {"16x64", "1x1", "64x1", "7x3"},
               .standard = {"1x64", "2x1024", "4096x2", "512x512", "135x240", "53x101", "4099x3"},
               .full = {"8x4", "32x8192", "16384x16", "2048x2048", "1080x1920", "10007x37"},
               .bench = {"1024x1024", "1080x1920"},
               .bench_large = {"4096x4096"}},
    .context = &(const struct fourier_kind){layout},
    FOURIER_MEMBERS,
};

CLVET_REGISTER_WORKLOAD(fft2d);
