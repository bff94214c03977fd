/* Compiles kernel files with NVRTC or hipRTC. Neither needs a device or a driver. */
#ifndef HARNESS_BACKENDS_CUDA_HIP_COMPILER_H
#define HARNESS_BACKENDS_CUDA_HIP_COMPILER_H

#include <clvet/cuda_hip.h>

typedef void *rtc_program;
typedef const char *const *rtc_texts;

/* In the form of CLVET_CUDA_HIP_CALLS, and held against the real headers with it. */
#define RTC_CALLS(X)                                                                               \
    X(create, nvrtcCreateProgram, hiprtcCreateProgram,                                             \
      (rtc_program *, const char *, const char *, int, rtc_texts, rtc_texts))                      \
    X(compile, nvrtcCompileProgram, hiprtcCompileProgram, (rtc_program, int, rtc_texts))           \
    X(log_size, nvrtcGetProgramLogSize, hiprtcGetProgramLogSize, (rtc_program, size_t *))          \
    X(log, nvrtcGetProgramLog, hiprtcGetProgramLog, (rtc_program, char *))                         \
    X(code_size, nvrtcGetCUBINSize, hiprtcGetCodeSize, (rtc_program, size_t *))                    \
    X(code, nvrtcGetCUBIN, hiprtcGetCode, (rtc_program, char *))                                   \
    X(destroy, nvrtcDestroyProgram, hiprtcDestroyProgram, (rtc_program *))

struct machine_code {
    char *bytes; /* for free() */
    size_t size;
};

/* `macros` is a list of -D options. Skips the test if the compiler is not installed, and fails it
 * with the log if the file does not compile. */
struct machine_code compile_for_cuda_hip(enum clvet_toolkit toolkit, const char *architecture,
                                         const char *source, const char *macros);

/* Whether the NVRTC that would be used is new enough for the kernels that use wgmma. */
bool nvrtc_builds_wgmma(void);

#endif
