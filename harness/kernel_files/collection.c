#include "kernel_files/collection.h"

#include "base/folders.h"
#include "kernel_files/kernel_file.h"
#include "kernel_files/sections.h"

#include <clvet/registry.h>

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_FILES = 10000, MOST_TESTS = 50000 };

struct collector {
    struct kernel_files files;
    size_t test_count;
};

bool is_kernel_file_name(const char *path)
{
    return has_ending(path, ".cl") || has_ending(path, ".program_test");
}

/* `name` is the path that it is known by, with its ending. */
static struct kernel_file *add_file(struct collector *collector, const char *path,
                                    const char *group, const char *name, bool is_built_in)
{
    const char *dot = strrchr(name, '.');
    char *whole = clvet_format(
        "%s%.*s", group, (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
    struct kernel_file *file = read_kernel_file(path, whole, is_built_in);
    free(whole);
    struct kernel_files *files = &collector->files;
    files->items = clvet_grow(files->items, files->count, sizeof(struct kernel_file *));
    files->items[files->count++] = file;
    collector->test_count += file->test_count;
    if (files->count > MOST_FILES || collector->test_count > MOST_TESTS)
        quit(WRONG_CALL, "a run may have %d kernel files with %d tests, and with %s it has more",
             MOST_FILES, MOST_TESTS, path);
    return file;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Links to folders are not followed, since they could lead in a circle. */
static void add_folder(struct collector *collector, const char *folder, size_t root_length)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        quit(WRONG_CALL, "cannot read %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        char *path = clvet_format("%s%s", folder, entries[i]->d_name);
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            clvet_append(&path, "/");
            add_folder(collector, path, root_length);
        } else if (is_kernel_file_name(path)) {
            add_file(collector, path, "files/", path + root_length, false);
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
}

/* Equal for two paths of one file. For free(). */
static char *identify_file(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return clvet_format("%llu %llu", (unsigned long long)status.st_dev,
                        (unsigned long long)status.st_ino);
}

/* A source or a header that another file reads is no test by itself. */
static void drop_parts(struct kernel_files *files, size_t first)
{
    json_t *parts = json_object();
    for (size_t i = first; i < files->count; i++) {
        for (size_t k = 0; k < files->items[i]->inputs.count; k++) {
            char *identity = identify_file(files->items[i]->inputs.items[k]);
            json_object_set_new(parts, identity, json_true());
            free(identity);
        }
    }
    size_t kept = first;
    for (size_t i = first; i < files->count; i++) {
        char *identity = identify_file(files->items[i]->path);
        if (files->items[i]->test_count == 0 && json_object_get(parts, identity))
            free_kernel_file(files->items[i]);
        else
            files->items[kept++] = files->items[i];
        free(identity);
    }
    files->count = kept;
    json_decref(parts);
}

static void add_path(struct collector *collector, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        quit(WRONG_CALL, "cannot read %s: %s", path, strerror(errno));
    size_t first = collector->files.count;
    if (!S_ISDIR(status.st_mode)) {
        const char *slash = strrchr(path, '/');
        const struct kernel_file *file =
            add_file(collector, path, "files/", slash ? slash + 1 : path, false);
        if (file->mistake)
            quit(WRONG_CALL, "%s", file->mistake);
        return;
    }
    char *folder = clvet_format("%s%s", path, has_ending(path, "/") ? "" : "/");
    add_folder(collector, folder, strlen(folder));
    free(folder);
    drop_parts(&collector->files, first);
    if (collector->files.count == first)
        quit(WRONG_CALL, "%s has no .cl or .program_test file", path);
}

/* A file that is given twice runs once. */
static void settle_names(struct kernel_files *files)
{
    json_t *positions = json_object();
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        struct kernel_file *file = files->items[i];
        const json_t *position = json_object_get(positions, file->name);
        if (!position) {
            json_object_set_new(positions, file->name, json_integer((json_int_t)kept));
            files->items[kept++] = file;
            continue;
        }
        const char *other = files->items[json_integer_value(position)]->path;
        if (!is_same_file(file->path, other))
            quit(WRONG_CALL,
                 "%s and %s would both be called %s; rename one, or give a folder above both",
                 other, file->path, file->name);
        free_kernel_file(file);
    }
    files->count = kept;
    json_decref(positions);
}

struct kernel_files collect_kernel_files(const struct words *paths)
{
    struct collector collector = {0};
    for (size_t i = 0; i < paths->count; i++)
        add_path(&collector, paths->items[i]);
    settle_names(&collector.files);
    return collector.files;
}

/* A file from a folder called regressions is built in under that folder's name. */
struct kernel_files collect_built_in_files(void)
{
    struct collector collector = {0};
    for (size_t i = 0; clvet_source_at(i); i++) {
        const struct clvet_source *source = clvet_source_at(i);
        if (has_ending(source->name, ".program_test") ||
            (has_ending(source->name, ".cl") && find_annotation(source->text)))
            add_file(&collector, source->name, strchr(source->name, '/') ? "" : "files/",
                     source->name, true);
    }
    return collector.files;
}

void free_kernel_files(struct kernel_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        free_kernel_file(files->items[i]);
    free(files->items);
}

void list_kernel_file_inputs(const struct kernel_files *files, struct words *paths)
{
    for (size_t i = 0; i < files->count; i++) {
        const struct kernel_file *file = files->items[i];
        for (size_t k = 0; k <= file->inputs.count && !file->is_built_in; k++)
            add_word(paths, k < file->inputs.count ? file->inputs.items[k] : file->path);
    }
}
