#include "kernel_files/requirements.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <string.h>

static pcre2_code *compile(const char *pattern, int *error)
{
    PCRE2_SIZE offset;
    return pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, 0, error, &offset, NULL);
}

char *check_device_pattern(const char *pattern)
{
    int error;
    pcre2_code *code = compile(pattern, &error);
    bool is_valid = code != NULL;
    pcre2_code_free(code);
    if (is_valid)
        return NULL;
    PCRE2_UCHAR message[256];
    pcre2_get_error_message(error, message, sizeof message);
    return clvet_format("the regular expression is wrong: %s", (const char *)message);
}

static bool matches(const char *pattern, const char *name)
{
    pcre2_code *code = compile(pattern, &(int){0});
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    int found = pcre2_match(code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0, match, NULL);
    pcre2_match_data_free(match);
    pcre2_code_free(code);
    return found >= 0;
}

/* As piglit does: the newest version that has all that the older ones have, but at most 2.0. OpenCL
 * C 3.0 made much optional, so a file gets that only by asking for it. */
static size_t choose_c_version(const struct kernel_file *file, const struct clvet_limits *device)
{
    size_t version =
        file->oldest_c >= 30 ? device->newest_c_version : clvet_min(device->c_version, 20);
    return file->newest_c ? clvet_min(version, file->newest_c) : version;
}

static char *find_missing(const char *names, const char *offered, const char *whose)
{
    struct words needed = {0};
    split_words(&needed, names ? names : "");
    char *reason = NULL;
    for (size_t i = 0; i < needed.count && !reason; i++)
        if (!clvet_has_word(offered, needed.items[i]))
            reason = clvet_format("the %s lacks %s", whose, needed.items[i]);
    free_words(&needed);
    return reason;
}

char *find_unmet_file_need(const struct kernel_file *file, const struct device *device)
{
    size_t version = choose_c_version(file, &device->limits);
    if (file->mistake)
        return NULL;
    if (file->platform_pattern && !matches(file->platform_pattern, device->platform))
        return clvet_format("the file is for platforms that match %s", file->platform_pattern);
    if (file->device_pattern && !matches(file->device_pattern, device->name))
        return clvet_format("the file is for devices that match %s", file->device_pattern);
    if (version < file->oldest_c)
        return clvet_format(
            "the file needs OpenCL C %zu.%zu, and the device has all of %zu.%zu only",
            file->oldest_c / 10, file->oldest_c % 10, version / 10, version % 10);
    if (file->needs_images && !device->has_images)
        return clvet_format("the device has no images");
    char *reason = find_missing(file->platform_extensions, device->platform_extensions, "platform");
    return reason ? reason : find_missing(file->features, device->features, "device");
}

char *file_build_options(const struct kernel_file *file, const struct clvet_limits *device)
{
    char *options = clvet_format("%s", file->options ? file->options : "");
    size_t version = clvet_max(choose_c_version(file, device), 11); /* CL1.0 is no valid option */
    if (!strstr(options, "-cl-std"))
        clvet_append(&options, "%s-cl-std=CL%zu.%zu", *options ? " " : "", version / 10,
                     version % 10);
    return options;
}
