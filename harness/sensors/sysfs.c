#include "sensors/sysfs.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct term {
    char *folder, *name;
    double range, previous, carried;
};

struct words list_sysfs(const char *folder, const char *glob)
{
    const char *root = getenv("CLVET_SYSFS");
    char *path = clvet_format("%s/%s", root && *root ? root : "/sys", folder);
    struct words found = {0};
    struct dirent **entries = NULL;
    for (int i = 0, count = scandir(path, &entries, NULL, alphasort); i < count; i++) {
        char *entry = clvet_format("%s/%s", path, entries[i]->d_name);
        if (fnmatch(glob, entries[i]->d_name, FNM_PERIOD) == 0)
            add_word(&found, entry);
        free(entry);
        free(entries[i]);
    }
    free(entries);
    free(path);
    return found;
}

bool matches_any(const char *text, const char *globs)
{
    struct words each = {0};
    split_words(&each, globs);
    bool matches = false;
    for (size_t i = 0; i < each.count; i++)
        matches |= fnmatch(each.items[i], text, FNM_CASEFOLD) == 0;
    free_words(&each);
    return matches;
}

struct attribute read_attribute(const char *folder, const char *name)
{
    struct attribute line = {""};
    char *path = clvet_format("%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    free(path);
    if (file && fgets(line.text, sizeof line.text, file))
        line.text[strcspn(line.text, "\r\n")] = '\0';
    if (file)
        fclose(file);
    return line;
}

double read_number(const char *folder, const char *name)
{
    struct attribute line = read_attribute(folder, name);
    char *end;
    double value = strtod(line.text, &end);
    return end > line.text && !end[strspn(end, " \t")] && isfinite(value) ? value : NAN;
}

/* A counter that falls and has no range was reset. */
static double unwrap(struct term *term, double value)
{
    if (value < term->previous)
        term->carried += isnan(term->range) ? term->previous : term->range;
    term->previous = isnan(value) ? term->previous : value;
    return term->carried + value;
}

static double read_files(struct sensor *sensor)
{
    const struct sensor_files *files = sensor->state;
    double result = files->combination == PRODUCT ? 1 : files->combination == COUNTER ? 0 : NAN;
    for (struct term *term = files->terms; term < files->terms + files->count; term++) {
        double value = read_number(term->folder, term->name);
        result = files->combination == PRODUCT   ? result * value
                 : files->combination == COUNTER ? result + unwrap(term, value)
                                                 : fmax(result, value);
    }
    if (files->combination == COOLING && result > 0)
        return BY_HEAT;
    return result * files->scale;
}

void add_sensor_file(struct sensor_files *files, const char *folder, const char *name, double range)
{
    char *path = clvet_format("%s/%s", folder, name);
    if (access(path, F_OK) == 0) {
        files->terms = clvet_grow(files->terms, files->count, sizeof *files->terms);
        files->terms[files->count++] =
            (struct term){clvet_format("%s", folder), clvet_format("%s", name), range};
    }
    free(path);
}

static void free_files(struct sensor_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->terms[i].folder);
        free(files->terms[i].name);
    }
    free(files->terms);
    free(files);
}

void offer_files(struct sensors *sensors, enum measure measure, struct sensor_files files)
{
    if (files.count == 0)
        return;
    struct sensor_files *kept = memcpy(clvet_allocate(1, sizeof files), &files, sizeof files);
    char *first = clvet_format("%s/%s", files.terms->folder, files.terms->name);
    struct sensor sensor = {read_files, kept, clvet_format("%s", first), files.covers,
                            files.period_seconds};
    if (files.count > 1)
        clvet_append(&sensor.source, " and %zu more", files.count - 1);
    if (isnan(read_files(&sensor)))
        explain_absence(sensors, measure, "%s: %s", sensor.source,
                        access(first, R_OK) != 0 ? strerror(errno) : "no number can be read");
    offer_sensor(sensors, measure, sensor);
    if (sensors->of[measure].state != kept)
        free_files(kept);
    free(first);
}
