#include <clvet/cuda_hip.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *title;
    const char *libraries[5];
    const char *package;
} toolkits[] = {
    [CLVET_CUDA] = {"CUDA", {"libcuda.so.1"}, "NVIDIA's driver"},
    [CLVET_HIP] = {"HIP",
                   {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5",
                    "/opt/rocm/lib/libamdhip64.so"},
                   "ROCm (Debian, Ubuntu: apt install hipcc)"},
};

void *clvet_open_first_library(const char *const *names)
{
    void *library = NULL;
    for (; *names && !library; names++)
        library = dlopen(*names, RTLD_LAZY | RTLD_LOCAL);
    return library;
}

bool clvet_find_function(void *library, const char *symbol, void *pointer)
{
    void *function = dlsym(library, symbol);
    memcpy(pointer, &function, sizeof function);
    return function != NULL;
}

/* cuDeviceGetUuid_v2 came with 11.4, and cuDevicePrimaryCtxRelease_v2 with 11.0. Their first
 * versions take the same arguments. Every other _v2 is older than cuDeviceGetUuid itself, of 9.2.
 */
static bool find_first_version(void *library, const char *symbol, void *pointer)
{
    const char *suffix = strstr(symbol, "_v2");
    char *first = suffix ? clvet_format("%.*s", (int)(suffix - symbol), symbol) : NULL;
    bool found = first && clvet_find_function(library, first, pointer);
    free(first);
    return found;
}

/* Returns a symbol that the library lacks, or NULL. */
static const char *find_entry_points(struct clvet_cuda_hip *api)
{
#define ENTRY(member, cuda, hip, parameters)                                                       \
    {&api->member.call, &api->member.symbol, {#cuda, #hip}},
    const struct {
        void *call;
        const char **symbol, *symbols[CLVET_TOOLKIT_COUNT];
    } entries[] = {CLVET_CUDA_HIP_CALLS(ENTRY)};

    for (size_t i = 0; i < CLVET_COUNT(entries); i++) {
        *entries[i].symbol = entries[i].symbols[api->toolkit];
        if (!clvet_find_function(api->library, *entries[i].symbol, entries[i].call) &&
            !find_first_version(api->library, *entries[i].symbol, entries[i].call))
            return *entries[i].symbol;
    }
    return NULL;
}

static bool means_no_device(const struct clvet_cuda_hip *api, int error)
{
    return error == CLVET_CU_NO_DEVICE ||
           error ==
               (api->toolkit == CLVET_CUDA ? CLVET_CUDA_STUB_LIBRARY : CLVET_CU_INVALID_DEVICE);
}

char *clvet_start_cuda_hip(struct clvet_cuda_hip *api, enum clvet_toolkit toolkit)
{
    *api = (struct clvet_cuda_hip){toolkit, toolkits[toolkit].title,
                                   clvet_open_first_library(toolkits[toolkit].libraries)};
    if (!api->library)
        return clvet_format("%s's library cannot be loaded (%s). It comes with %s.", api->title,
                            dlerror(), toolkits[toolkit].package);
    const char *missing = find_entry_points(api);
    if (missing)
        return clvet_format("%s's library is too old: it lacks %s.", api->title, missing);

    int error = api->init.call(0), count = 0;
    if (means_no_device(api, error))
        return clvet_format("%s is installed, but finds no device: %s gave %s (%d).", api->title,
                            api->init.symbol, clvet_cuda_hip_error_name(api, error), error);
    clvet_check_cuda_hip(api, error, api->init.symbol);
    error = api->count_devices.call(&count);
    if (!means_no_device(api, error))
        clvet_check_cuda_hip(api, error, api->count_devices.symbol);
    return count > 0 ? NULL : clvet_format("%s is installed, but lists no device.", api->title);
}

const char *clvet_cuda_hip_error_name(const struct clvet_cuda_hip *api, int error)
{
    int (*ask_cuda)(int, const char **);
    const char *(*ask_hip)(int);
    const char *name = NULL;
    if (api->toolkit == CLVET_CUDA &&
        clvet_find_function(api->library, "cuGetErrorName", &ask_cuda))
        ask_cuda(error, &name);
    if (api->toolkit == CLVET_HIP && clvet_find_function(api->library, "hipGetErrorName", &ask_hip))
        name = ask_hip(error);
    return name ? name : "an error";
}

void clvet_check_cuda_hip(const struct clvet_cuda_hip *api, int error, const char *symbol)
{
    if (error != 0)
        clvet_fail_fatally("%s gave %s (%d)", symbol, clvet_cuda_hip_error_name(api, error), error);
}
