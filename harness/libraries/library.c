#include "libraries/library.h"

#include <dlfcn.h>
#include <string.h>

/* The build defines each *_ADAPTER as an adapter's address, or as NULL. */
extern const struct adapter clblast_adapter, vkfft_adapter, openblas_adapter, fftwf_adapter,
    fftw_adapter, cublas_adapter, cufft_adapter, cusolver_adapter, cudnn_adapter;

static const struct library libraries[] = {
    {"CLBlast", "opencl", CLBLAST_ADAPTER, "libclblast-dev", .types = {CLVET_F32, CLVET_F64},
     .operations = {CLVET_GEMM, CLVET_GEMV}, .refuses_svm = true},
    {"VkFFT", "opencl", VKFFT_ADAPTER, "libvkfft-dev", .types = {CLVET_CF32, CLVET_CF64},
     .operations = {CLVET_FFT, CLVET_FFT_2D}, .refuses_svm = true},
    {"OpenBLAS", "openmp", OPENBLAS_ADAPTER, "libopenblas-openmp-dev",
     .types = {CLVET_F32, CLVET_F64},
     .operations = {CLVET_GEMM, CLVET_GEMV, CLVET_TRANSPOSE, CLVET_SOLVE}},
    {"FFTW", "openmp", FFTWF_ADAPTER, "libfftw3-dev", .types = {CLVET_CF32},
     .operations = {CLVET_FFT, CLVET_FFT_2D}},
    {"FFTW", "openmp", FFTW_ADAPTER, "libfftw3-dev", .types = {CLVET_CF64},
     .operations = {CLVET_FFT, CLVET_FFT_2D}},
    {"cuBLAS", "cuda", CUBLAS_ADAPTER, "the CUDA Toolkit's libcublas-dev",
     .types = {CLVET_F16, CLVET_F32, CLVET_F64},
     .operations = {CLVET_GEMM, CLVET_DENSE, CLVET_GEMV, CLVET_TRANSPOSE}},
    {"cuFFT", "cuda", CUFFT_ADAPTER, "the CUDA Toolkit's libcufft-dev",
     .types = {CLVET_CF32, CLVET_CF64}, .operations = {CLVET_FFT, CLVET_FFT_2D}},
    {"cuSOLVER", "cuda", CUSOLVER_ADAPTER, "the CUDA Toolkit's libcusolver-dev",
     .types = {CLVET_F32, CLVET_F64}, .operations = {CLVET_SOLVE}},
    {"cuDNN", "cuda", CUDNN_ADAPTER, "libcudnn9-dev for your CUDA version",
     .types = {CLVET_F32, CLVET_F64},
     .operations = {CLVET_CONVOLVE, CLVET_MAX_POOL, CLVET_RELU, CLVET_LRN, CLVET_SOFTMAX}},
};

static bool offers(const struct library *library, enum clvet_operation operation,
                   enum clvet_type type)
{
    bool has_operation = false, has_type = false;
    for (size_t i = 0; i < CLVET_COUNT(library->operations); i++)
        has_operation |= library->operations[i] == operation;
    for (size_t i = 0; i < CLVET_COUNT(library->types); i++)
        has_type |= library->types[i] == type;
    return has_operation && has_type;
}

const struct library *find_library(const struct backend *backend, enum clvet_operation operation,
                                   enum clvet_type type)
{
    for (size_t i = 0; i < CLVET_COUNT(libraries); i++)
        if (strcmp(libraries[i].backend, backend->name) == 0 &&
            offers(&libraries[i], operation, type))
            return &libraries[i];
    return NULL;
}

void load_library(const struct library *library)
{
    const struct adapter *adapter = library->adapter;
    if (!adapter)
        clvet_skip("clvet was built without %s; install %s and build again", library->name,
                   library->headers_package);
    if (!adapter->file)
        return;
    clvet_phase("loading %s", library->name);
    void *handle = dlopen(adapter->file, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        clvet_skip("%s is missing; install %s (%s)", library->name, adapter->package, dlerror());
    adapter->bind(handle);
}

void *find_symbol(void *library, const char *name)
{
    void *symbol = dlsym(library, name);
    if (!symbol)
        clvet_skip("the installed library is too old or too new (%s)", dlerror());
    return symbol;
}

void check_library_status(int status, const char *function)
{
    if (status != 0)
        clvet_fail_fatally("%s gave the status %d", function, status);
}
