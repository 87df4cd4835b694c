/* A page of the manual, split into lines and fenced blocks, and the checks that hold it true. */
#ifndef FOGMATH_VERIFY_MANUAL_PAGE_H
#define FOGMATH_VERIFY_MANUAL_PAGE_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>

/* Text with each line trimmed, its runs of spaces made single, and blank lines dropped. */
typedef struct {
    char *storage;
    const char **lines;
    size_t count;
} page_text;

/* The lines between two fences. `kind` is what follows the first: "sh", "text output". */
typedef struct {
    const char *kind;
    const char *const *lines;
    size_t count;
} page_block;

page_text page_split(const char *text);
page_text page_read(const char *path);
void page_free(page_text text);

/* Finds the first block at or after line `*next`, and moves `*next` past it. */
bool page_next_block(page_text page, size_t *next, page_block *block);

/* Runs the sh blocks in the scratch folder, and compares `text output` blocks with what they print.
 */
bool page_commands_work(page_text page, io_error *error);

/* Every block of code is an excerpt of a file that the tests build or run. */
bool page_quotes_files(page_text page, io_error *error);

/* Every relative link leads to a file, and every anchor to a heading. */
bool page_links_resolve(const char *path, io_error *error);

#endif
