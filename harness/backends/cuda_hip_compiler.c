#include "backends/cuda_hip_compiler.h"

#include "base/text.h"

#include <clvet/source.h>

#include <stdlib.h>
#include <string.h>

static const struct toolkit {
    const char *title;
    const char *libraries[8];
    const char *package;
    const char *options;
} toolkits[] = {
    /* Division and square roots are as accurate as OpenCL demands, which the bounds assume. */
    [CLVET_CUDA] = {"NVRTC",
                    {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2", "libnvrtc.so.11.1",
                     "libnvrtc.so.11.0", "libnvrtc.so.10.2", "/usr/local/cuda/lib64/libnvrtc.so"},
                    "the CUDA toolkit",
                    "--prec-div=false --prec-sqrt=false"},
    /* Before ROCm 5.3, the compiler is part of the runtime's library. */
    [CLVET_HIP] = {"hipRTC",
                   {"libhiprtc.so.7", "libhiprtc.so.6", "libhiprtc.so.5",
                    "/opt/rocm/lib/libhiprtc.so", "libamdhip64.so.5"},
                   "ROCm (Debian, Ubuntu: apt install hipcc)",
                   "-O3 -Wno-c++11-narrowing"},
};

struct compiler {
    RTC_CALLS(CLVET_CU_MEMBER)
    bool gives_ptx;
};

static struct compiler load_compiler(enum clvet_toolkit toolkit)
{
    const struct toolkit *own = &toolkits[toolkit];
    void *library = clvet_open_first_library(own->libraries);
    if (!library)
        clvet_skip("kernels need %s, which comes with %s", own->title, own->package);

    /* Before 11.1, as on the Jetson Nano and TX2, NVRTC stops at PTX, which the driver compiles. */
    struct compiler compiler = {0};
    compiler.gives_ptx = toolkit == CLVET_CUDA &&
                         !clvet_find_function(library, "nvrtcGetCUBIN", &compiler.code.call) &&
                         clvet_find_function(library, "nvrtcGetPTX", &compiler.code.call) &&
                         clvet_find_function(library, "nvrtcGetPTXSize", &compiler.code_size.call);
#define FIND(member, cuda, hip, parameters)                                                        \
    compiler.member.symbol = toolkit == CLVET_CUDA ? #cuda : #hip;                                 \
    if (!compiler.member.call &&                                                                   \
        !clvet_find_function(library, compiler.member.symbol, &compiler.member.call))              \
        clvet_skip("%s is too old: it lacks %s", own->title, compiler.member.symbol);
    RTC_CALLS(FIND)
    return compiler;
}

static void check(int error, const char *symbol)
{
    if (error != 0)
        clvet_fail("%s gave error %d", symbol, error);
}

#define CALL(compiler, member, ...)                                                                \
    check((compiler)->member.call(__VA_ARGS__), (compiler)->member.symbol)

static char *read_log(const struct compiler *compiler, rtc_program program)
{
    size_t size = 0;
    CALL(compiler, log_size, program, &size);
    char *log = clvet_allocate(size + 1, 1);
    CALL(compiler, log, program, log);
    return log;
}

static struct machine_code compile(struct compiler compiler, const char *source, const char *text,
                                   const char *options)
{
    struct words words = {0};
    split_words(&words, options);
    rtc_program program;
    CALL(&compiler, create, &program, text, "kernels.cu", 0, NULL, NULL);
    int error = compiler.compile.call(program, (int)words.count, (rtc_texts)words.items);
    if (error != 0)
        clvet_fail("%s gave error %d for %s with the options \"%s\":\n%s", compiler.compile.symbol,
                   error, source, options, read_log(&compiler, program));

    struct machine_code code = {0};
    CALL(&compiler, code_size, program, &code.size);
    code.bytes = clvet_allocate(code.size + 1, 1);
    CALL(&compiler, code, program, code.bytes);
    CALL(&compiler, destroy, &program);
    free_words(&words);
    return code;
}

/* They write tensor maps on the device, whose strides some releases of 12 get wrong. */
bool nvrtc_builds_wgmma(void)
{
    return clvet_open_first_library((const char *[]){toolkits[CLVET_CUDA].libraries[0], NULL});
}

/* With an "a", an architecture has the instructions that its successors lack. */
static const char *architecture_suffix(const char *body)
{
    return strstr(body, "wgmma.mma_async") ? "a" : "";
}

struct machine_code compile_for_cuda_hip(enum clvet_toolkit toolkit, const char *architecture,
                                         const char *source, const char *macros)
{
    struct compiler compiler = load_compiler(toolkit);
    char *prelude = clvet_load_source("cuda_hip_prelude.cl"), *body = clvet_load_source(source);
    char *text = clvet_format("namespace opencl_c {\n%s%s}\n", prelude, body);
    char *options = compiler.gives_ptx ? clvet_format("--std=c++14 --gpu-architecture=compute_%s",
                                                      architecture + strlen("sm_"))
                                       : clvet_format("--gpu-architecture=%s%s", architecture,
                                                      architecture_suffix(body));
    clvet_append(&options, " %s %s", toolkits[toolkit].options, macros);
    struct machine_code code = compile(compiler, source, text, options);
    free(options);
    free(text);
    free(body);
    free(prelude);
    return code;
}
