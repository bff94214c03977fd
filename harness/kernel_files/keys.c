#include "kernel_files/keys.h"

#include "kernel_files/arguments.h"
#include "kernel_files/inputs.h"
#include "kernel_files/requirements.h"
#include "kernel_files/space.h"
#include "settings/job.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static void read_text_key(struct reader *reader, void *member)
{
    *(const char **)member = read_rest(reader);
}

static void read_truth_key(struct reader *reader, void *member)
{
    *(bool *)member = read_truth(reader);
}

static void read_expression_key(struct reader *reader, void *member)
{
    *(struct phrase *)member = read_expression(reader);
}

/* 12 or 1.2. */
static void read_version(struct reader *reader, void *member)
{
    const char *text = read_word(reader, "a version"), *minor = text + (text[1] == '.' ? 2 : 1);
    if (*text < '1' || *text > '9' || !isdigit((unsigned char)*minor) || minor[1])
        refuse(reader, "a version is written as 12 or 1.2, not '%s'", text);
    *(size_t *)member = 10 * (size_t)(*text - '0') + (size_t)(*minor - '0');
}

static void read_pattern(struct reader *reader, void *member)
{
    read_text_key(reader, member);
    char *flaw = check_device_pattern(*(const char **)member);
    if (flaw)
        refuse(reader, "%s", (const char *)keep(reader->file, flaw));
}

static void read_extensions(struct reader *reader, void *member)
{
    const char **names = member;
    for (size_t count = 0; has_more(reader); take_sign(reader, ',')) {
        const char *name = read_name(reader, "an extension");
        if (++count > 64)
            refuse(reader, "a line may name 64 extensions");
        *names = keep(reader->file, clvet_format("%s %s", count > 1 ? *names : "", name));
    }
}

static void read_source_file(struct reader *reader, void *unused)
{
    (void)unused;
    const char *name =
        has_more(reader) && *reader->at == '"' ? read_word(reader, "a file") : read_rest(reader);
    reader->source_file =
        (struct phrase){path_beside(reader->file, reader->file->path, name), reader->line};
}

static void read_include_folders(struct reader *reader, void *unused)
{
    (void)unused;
    while (has_more(reader)) {
        if (reader->include_folder_count == CLVET_COUNT(reader->include_folders))
            refuse(reader, "there may be %zu include folders", reader->include_folder_count);
        char *folder = keep(reader->file, clvet_format("%s/", read_word(reader, "a folder")));
        reader->include_folders[reader->include_folder_count++] =
            path_beside(reader->file, reader->file->path, folder);
    }
}

static void refuse_binary(struct reader *reader, void *unused)
{
    (void)unused;
    refuse(reader, "clvet builds kernel files from source, and takes no binary");
}

static void read_kernel(struct reader *reader, void *member)
{
    const char *name = take_word(reader, "NULL") ? NULL : read_name(reader, "a kernel's name");
    *(struct phrase *)member = (struct phrase){name, reader->line};
}

static void read_dimensions(struct reader *reader, void *member)
{
    *(size_t *)member = read_count(reader, "the number of dimensions", 1, 3);
}

static void read_range(struct reader *reader, void *member)
{
    struct range range = {.is_plain = !strchr(reader->at, ',')};
    range.is_null = take_word(reader, "NULL");
    for (; !range.is_null && has_more(reader); take_sign(reader, ',')) {
        if (range.count == 3)
            refuse(reader, "a range has at most 3 lengths");
        const char *text = (range.lengths[range.count++] = read_expression(reader)).text;
        range.is_plain &= !text[strspn(text, "0123456789")];
    }
    range.is_plain &= range.count == 3;
    *(struct range *)member = range;
}

static void read_tier(struct reader *reader, void *member)
{
    *(enum clvet_tier *)member = (enum clvet_tier)read_choice(reader, "the tier", tier_names);
}

static void read_input(struct reader *reader, void *test)
{
    read_argument(reader, test, false);
}

static void read_output(struct reader *reader, void *test)
{
    read_argument(reader, test, true);
}

static void read_reference_arguments(struct reader *reader, void *context)
{
    struct file_test *test = context;
    size_t *numbers = NULL, count = 0;
    for (; has_more(reader) && count < MOST_FILE_ARGUMENTS; take_sign(reader, ',')) {
        numbers = keep_growing(reader->file, numbers, count, sizeof *numbers);
        numbers[count++] = read_count(reader, "an argument's number", 0, MOST_FILE_ARGUMENTS - 1);
    }
    test->reference_arguments = numbers;
    test->reference_argument_count = count;
}

static void read_run_shape(struct reader *reader, void *test)
{
    read_shape(reader, test, &((struct file_test *)test)->shapes);
}

static void read_bench_shape(struct reader *reader, void *test)
{
    read_shape(reader, test, &((struct file_test *)test)->bench_shapes);
}

#define OF_FILE(member) CONFIG_ONLY, offsetof(struct kernel_file, member)
#define OF_TEST(member) EITHER, offsetof(struct file_test, member)

/* A reader is given its member, of the file for CONFIG_ONLY and else of the test. */
static const struct key {
    const char *name;
    void (*read)(struct reader *reader, void *member);
    enum { EITHER, CONFIG_ONLY, TEST_ONLY } section;
    size_t offset;
    bool may_repeat;
} keys[] = {
    {"clc_version_min", read_version, OF_FILE(oldest_c)},
    {"clc_version_max", read_version, OF_FILE(newest_c)},
    {"platform_regex", read_pattern, OF_FILE(platform_pattern)},
    {"device_regex", read_pattern, OF_FILE(device_pattern)},
    {"require_platform_extensions", read_extensions, OF_FILE(platform_extensions)},
    {"require_device_extensions", read_extensions, OF_FILE(extensions)},
    {"need_image_support", read_truth_key, OF_FILE(needs_images)},
    {"build_options", read_text_key, OF_FILE(options)},
    {"expect_build_fail", read_truth_key, OF_FILE(expects_build_failure)},
    {"program_source_file", read_source_file, CONFIG_ONLY},
    {"program_binary_file", refuse_binary, CONFIG_ONLY},
    {"require_c_features", read_extensions, OF_FILE(features)},
    {"include_folders", read_include_folders, CONFIG_ONLY, .may_repeat = true},

    {"name", read_text_key, OF_TEST(name)},
    {"kernel_name", read_kernel, OF_TEST(launch.kernel)},
    {"dimensions", read_dimensions, OF_TEST(launch.dimensions)},
    {"global_size", read_range, OF_TEST(launch.global)},
    {"local_size", read_range, OF_TEST(launch.local)},
    {"global_offset", read_range, OF_TEST(launch.offset)},
    {"expect_test_fail", read_truth_key, OF_TEST(expects_failure)},
    {"arg_in", read_input, TEST_ONLY, .may_repeat = true},
    {"arg_out", read_output, TEST_ONLY, .may_repeat = true},

    {"tier", read_tier, OF_TEST(tier)},
    {"shape", read_run_shape, .may_repeat = true},
    {"bench_shape", read_bench_shape, .may_repeat = true},
    {"parameter", read_parameter, .may_repeat = true},
    {"constraint", read_constraint, .may_repeat = true},
    {"operations", read_expression_key, OF_TEST(operations)},
    {"bytes", read_expression_key, OF_TEST(bytes)},
    {"reference_kernel", read_kernel, OF_TEST(reference.kernel)},
    {"reference_global_size", read_range, OF_TEST(reference.global)},
    {"reference_local_size", read_range, OF_TEST(reference.local)},
    {"reference_args", read_reference_arguments},
};

static const struct key *find_key(struct reader *reader, const char *name)
{
    const struct key *nearest = keys;
    for (const struct key *key = keys; key < keys + CLVET_COUNT(keys); key++)
        if (strcasecmp(key->name, name) == 0)
            return key;
    for (const struct key *key = keys; key < keys + CLVET_COUNT(keys) && strlen(name) < 64; key++)
        nearest =
            edit_distance(name, key->name) < edit_distance(name, nearest->name) ? key : nearest;
    refuse(reader, "there is no key '%.64s'. Did you mean '%s'?", name, nearest->name);
}

void read_key(struct reader *reader, const char *name, struct file_test *test, bool is_config)
{
    const struct key *key = find_key(reader, name);
    if (key->section == (is_config ? TEST_ONLY : CONFIG_ONLY))
        refuse(reader, "%s belongs in %s", key->name, is_config ? "a [test]" : "[config]");
    uint64_t bit = UINT64_C(1) << (key - keys);
    if (reader->given_keys & bit && !key->may_repeat)
        refuse(reader, "%s is given twice in this section", key->name);
    reader->given_keys |= bit;
    if (!has_more(reader))
        refuse(reader, "%s has no value", key->name);
    key->read(reader,
              (key->section == CONFIG_ONLY ? (char *)reader->file : (char *)test) + key->offset);
    expect_end(reader);
}
