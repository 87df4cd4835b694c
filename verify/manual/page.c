#include "manual/page.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void squeeze(char *line) {
    char *end = line;
    for (const char *at = line; *at != '\0'; at++) {
        if (!isspace((unsigned char)*at)) {
            *end++ = *at;
        } else if (end > line && at[1] != '\0' && !isspace((unsigned char)at[1])) {
            *end++ = ' ';
        }
    }
    *end = '\0';
}

page_text page_split(const char *text) {
    page_text result = {strdup(text), calloc(strlen(text) / 2 + 1, sizeof(char *)), 0};
    cr_assert(result.storage != NULL && result.lines != NULL);
    char *rest = result.storage;
    for (char *line = strsep(&rest, "\n"); line != NULL; line = strsep(&rest, "\n")) {
        squeeze(line);
        if (*line != '\0') {
            result.lines[result.count++] = line;
        }
    }
    return result;
}

page_text page_read(const char *path) {
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot read %s", path);
    char *text = NULL;
    size_t capacity = 0;
    const page_text result = page_split(getdelim(&text, &capacity, '\0', file) < 0 ? "" : text);
    free(text);
    fclose(file);
    return result;
}

void page_free(page_text text) {
    free(text.storage);
    free(text.lines);
}

static size_t next_fence(page_text page, size_t line) {
    while (line < page.count && strncmp(page.lines[line], "```", 3) != 0) {
        line++;
    }
    return line;
}

bool page_next_block(page_text page, size_t *next, page_block *block) {
    const size_t opening = next_fence(page, *next);
    if (opening >= page.count) {
        return false;
    }
    const size_t closing = next_fence(page, opening + 1);
    cr_assert_lt(closing, page.count, "a %s block is never closed", page.lines[opening]);
    *block = (page_block){page.lines[opening] + 3, page.lines + opening + 1, closing - opening - 1};
    *next = closing + 1;
    return true;
}
