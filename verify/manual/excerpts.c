/* A block of code must be consecutive lines of one file. A comment of three dots skips ahead.
 * A `js recipe` is run instead, by verify/npm. */
#include "manual/page.h"

#include <criterion/criterion.h>
#include <fts.h>
#include <string.h>

static bool is_gap(const char *line) {
    return strcmp(line, "/* ... */") == 0 || strcmp(line, "// ...") == 0;
}

/* Finds a run of lines at or after `*next`, and moves `*next` past it. */
static bool find_run(page_text file, size_t *next, const char *const *run, size_t count) {
    for (size_t start = *next; start + count <= file.count; start++) {
        size_t same = 0;
        while (same < count && strcmp(file.lines[start + same], run[same]) == 0) {
            same++;
        }
        if (same == count) {
            *next = start + count;
            return true;
        }
    }
    return false;
}

static bool is_excerpt_of(page_block block, const char *path) {
    const page_text file = page_read(path);
    bool found = true;
    size_t next = 0, first = 0;
    for (size_t i = 0; found && i <= block.count; i++) {
        if (i == block.count || is_gap(block.lines[i])) {
            found = find_run(file, &next, block.lines + first, i - first);
            first = i + 1;
        }
    }
    page_free(file);
    return found;
}

static bool is_excerpt(page_block block) {
    char *folders[] = {"docs/examples", "include", "src", "verify", "plots", NULL};
    FTS *walk = fts_open(folders, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    cr_assert_not_null(walk);
    bool found = false;
    for (const FTSENT *entry = fts_read(walk); entry != NULL && !found; entry = fts_read(walk)) {
        found = entry->fts_info == FTS_F && is_excerpt_of(block, entry->fts_path);
    }
    fts_close(walk);
    return found;
}

bool page_quotes_files(page_text page, io_error *error) {
    page_block block;
    for (size_t next = 0; page_next_block(page, &next, &block);) {
        const char *first = block.count > 0 ? block.lines[0] : "";
        if (*block.kind == '\0') {
            return io_fail(error, "no language is named for the block that starts: %s", first);
        }
        const bool is_code = strcmp(block.kind, "sh") != 0 && strcmp(block.kind, "text") != 0 &&
                             strcmp(block.kind, "text output") != 0 &&
                             strcmp(block.kind, "js recipe") != 0;
        if (is_code && !is_excerpt(block)) {
            return io_fail(error, "no file holds the %s block that starts: %s", block.kind, first);
        }
    }
    return true;
}
