#include "settings/database.h"

#include "base/folders.h"
#include "base/warnings.h"
#include "settings/keys.h"
#include "settings/spelling.h"

#include <clvet/registry.h>

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DATABASE_FORMAT = 1, MAX_DATABASE_BYTES = 64 << 20 };

static const char *const key_members[] = {"backend",  "device_type", "vendor", "device",
                                          "workload", "variant",     "type",   "size_class"};

static void check_entry(const char *name, size_t index, const json_t *entry)
{
    for (size_t i = 0; i <= CLVET_COUNT(key_members); i++) {
        const char *member = i < CLVET_COUNT(key_members) ? key_members[i] : "family";
        if (!json_is_string(json_object_get(entry, member)))
            quit(WRONG_CALL, "%s: entry %zu needs \"%s\", as a string", name, index + 1, member);
    }
    json_t *parameters = json_object_get(entry, "parameters"), *value;
    if (!json_is_object(parameters))
        quit(WRONG_CALL, "%s: entry %zu needs \"parameters\", as an object", name, index + 1);
    const char *parameter;
    json_object_foreach(parameters, parameter, value) {
        if (!json_is_integer(value))
            quit(WRONG_CALL, "%s: in entry %zu, %s must be a whole number", name, index + 1,
                 parameter);
    }
}

static json_t *parse_database(const char *name, const char *text, size_t length)
{
    if (length == 0) /* as mktemp leaves it */
        return json_pack("{si s[]}", "format", DATABASE_FORMAT, "entries");
    size_t mark =
        strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    json_error_t error;
    json_t *root = json_loadb(text + mark, length - mark, JSON_REJECT_DUPLICATES, &error);
    if (!root)
        quit(WRONG_CALL, "%s:%d:%d: the tuning database is damaged, or not UTF-8: %s", name,
             error.line, error.column, error.text);
    json_int_t format = json_integer_value(json_object_get(root, "format"));
    if (format > DATABASE_FORMAT)
        quit(WRONG_CALL, "%s has format %lld, and this clvet reads up to %d", name,
             (long long)format, DATABASE_FORMAT);
    json_t *entries = json_object_get(root, "entries");
    if (format < 1 || !json_is_array(entries))
        quit(WRONG_CALL, "%s is not a tuning database: it needs \"format\" and \"entries\"", name);
    for (size_t i = 0; i < json_array_size(entries); i++)
        check_entry(name, i, json_array_get(entries, i));
    return root;
}

static json_t *read_database(const char *path, bool must_exist)
{
    FILE *file = fopen(path, "re");
    if (!file && (errno == ENOENT || errno == ENOTDIR) && !must_exist)
        return parse_database(path, "", 0);
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0)
        quit(WRONG_CALL, "cannot read %s: %s", path, strerror(errno));
    if (S_ISDIR(status.st_mode) || status.st_size > MAX_DATABASE_BYTES)
        quit(WRONG_CALL, "%s is not a file of at most %s", path,
             format_bytes(MAX_DATABASE_BYTES).text);
    char *text = clvet_allocate((size_t)status.st_size + 1, 1);
    if (fread(text, 1, (size_t)status.st_size, file) != (size_t)status.st_size)
        quit(WRONG_CALL, "cannot read %s: %s", path, strerror(errno));
    fclose(file);
    json_t *root = parse_database(path, text, (size_t)status.st_size);
    free(text);
    return root;
}

/* The XDG Base Directory Specification has relative paths ignored. */
static char *own_path(const char *named)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (named)
        return clvet_format("%s", named);
    if (data && *data == '/')
        return clvet_format("%s/clvet/tuning.json", data);
    return home && *home ? clvet_format("%s/.local/share/clvet/tuning.json", home) : NULL;
}

static void adopt(struct database *database, const char *name, json_t *root)
{
    json_decref(database->entries);
    *database = (struct database){name, json_incref(json_object_get(root, "entries"))};
    json_decref(root);
}

/* An entry that can match nothing is no error, since one file may serve several programs. */
static void respell_database(const struct database *database)
{
    size_t i, count = 0;
    json_t *entry;
    json_array_foreach(database->entries, i, entry) {
        char *flaw = respell_entry(entry);
        if (flaw)
            warn_of_entry(&count, "tuning entry %zu of %s can match nothing: %s", i + 1,
                          database->name, flaw);
        free(flaw);
    }
    warn_of_the_rest(count, "tuning entries can match nothing");
}

struct databases load_databases(const char *named, bool to_be_written)
{
    struct databases databases = {0};
    const char *path = own_path(named);
    if (path)
        adopt(&databases.items[OWN_DATABASE], path, read_database(path, named && !to_be_written));
    if (to_be_written) {
        if (!path)
            quit(WRONG_CALL,
                 "neither XDG_DATA_HOME nor HOME is set; name a database with --tuning");
        char *copy = clvet_format("%s", path);
        create_folder("the tuning database", dirname(copy));
        free(copy);
    }
    const struct clvet_source *built_in = clvet_find_source("tuning.json");
    if (built_in)
        adopt(&databases.items[BUILT_IN_DATABASE], "built-in",
              parse_database("built-in", built_in->text, strlen(built_in->text)));
    for (size_t i = 0; i < DATABASE_COUNT; i++)
        respell_database(&databases.items[i]);
    return databases;
}

void free_databases(struct databases *databases)
{
    free((char *)databases->items[OWN_DATABASE].name);
    for (size_t i = 0; i < DATABASE_COUNT; i++)
        json_decref(databases->items[i].entries);
}

static char *key_member(const json_t *entry, const char *member)
{
    const char *text = text_of(entry, member);
    if (strcmp(member, "vendor") == 0)
        return vendor_key(text);
    return strcmp(member, "device") == 0 ? device_key(text) : clvet_format("%s", text);
}

static int compare_keys(const void *a, const void *b)
{
    int order = 0;
    for (size_t i = 0; i < CLVET_COUNT(key_members) && order == 0; i++) {
        char *left = key_member(*(json_t *const *)a, key_members[i]);
        char *right = key_member(*(json_t *const *)b, key_members[i]);
        order = strcmp(left, right);
        free(left);
        free(right);
    }
    return order;
}

static json_t *sorted_with(const json_t *entries, json_t *added)
{
    json_t **kept = clvet_allocate(json_array_size(entries) + 1, sizeof(json_t *)), *entry;
    size_t count = 0, i;
    json_array_foreach(entries, i, entry) {
        free(respell_entry(entry));
        if (compare_keys(&entry, &added) != 0)
            kept[count++] = entry;
    }
    kept[count++] = added;
    qsort(kept, count, sizeof(json_t *), compare_keys);
    json_t *sorted = json_array();
    for (i = 0; i < count; i++)
        json_array_append(sorted, kept[i]);
    free(kept);
    return sorted;
}

/* The database itself is replaced on every write, so the lock is on a file that stays. */
static int lock_database(const char *path)
{
    char *resolved = realpath(path, NULL),
         *lock_path = clvet_format("%s.lock", resolved ? resolved : path);
    int lock = open(lock_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0 || flock(lock, LOCK_EX) != 0)
        quit(GATE_FAILED, "cannot lock %s: %s", lock_path, strerror(errno));
    free(lock_path);
    free(resolved);
    return lock;
}

void store_entry(struct databases *databases, json_t *entry)
{
    const char *path = databases->items[OWN_DATABASE].name;
    int lock = lock_database(path);
    json_t *root = read_database(path, false); /* again, since another tuner may have written */
    json_object_set_new(root, "entries", sorted_with(json_object_get(root, "entries"), entry));
    json_decref(entry);
    struct draft draft = begin_draft(path);
    json_dumpf(root, draft.file, JSON_INDENT(2));
    putc('\n', draft.file);
    commit_draft(draft);
    close(lock);
    adopt(&databases->items[OWN_DATABASE], path, root);
}
