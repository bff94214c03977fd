/* What the parts that read a kernel file share: memory, words, and the way out at a mistake. */
#ifndef HARNESS_KERNEL_FILES_READER_H
#define HARNESS_KERNEL_FILES_READER_H

#include "kernel_files/description.h"

#include <setjmp.h>

struct reader {
    struct kernel_file *file;
    jmp_buf at_mistake; /* in read_kernel_file */

    const char *at; /* in the value of the present key */
    size_t line;    /* of `at` */

    uint64_t given_keys; /* in the present section, a bit for each */

    struct phrase source_file;
    const char *include_folders[16];
    size_t include_folder_count;
};

/* Sets the file's mistake, and jumps. The first is for the line that has been reached. */
#define refuse(reader, ...) refuse_line(reader, (reader)->line, __VA_ARGS__)
_Noreturn void refuse_line(struct reader *reader, size_t line, const char *format, ...)
    CLVET_PRINTF(3, 4);

/* Memory that lasts as long as the file. The first takes any that is for free(). */
void *keep(struct kernel_file *file, void *block);
void *keep_zeros(struct kernel_file *file, size_t count, size_t size);
char *keep_text(struct kernel_file *file, const char *text, size_t length);

/* An array of `count` items that this function has grown, with room for one more. */
void *keep_growing(struct kernel_file *file, void *array, size_t count, size_t size);

/* Passes over white space, and tells whether the value goes on. */
bool has_more(struct reader *reader);
void expect_end(struct reader *reader);

/* Each takes it if it comes next. A word may be in either case. */
bool take_word(struct reader *reader, const char *word);
bool take_sign(struct reader *reader, char sign);

/* The position of the next word among `names`, which end with NULL. */
size_t read_choice(struct reader *reader, const char *what, const char *const *names);

/* Up to white space, or between quotes. */
const char *read_word(struct reader *reader, const char *what);
const char *read_name(struct reader *reader, const char *what);
const char *read_rest(struct reader *reader);
size_t read_count(struct reader *reader, const char *what, size_t least, size_t most);
bool read_truth(struct reader *reader);

/* The longest expression that comes next. */
struct phrase read_expression(struct reader *reader);

/* What comes next, for a message. */
const char *next_word(struct reader *reader);

#endif
