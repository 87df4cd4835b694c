#include "manual/page.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A heading's anchor is its words in lower case, joined by hyphens, without punctuation. */
static bool is_anchor_of(const char *anchor, const char *heading) {
    for (const char *at = heading + strspn(heading, "# "); *at != '\0'; at++) {
        const int letter = *at == ' ' ? '-' : tolower((unsigned char)*at);
        if ((isalnum(letter) || letter == '-' || letter == '_') && *anchor++ != letter) {
            return false;
        }
    }
    return *anchor == '\0';
}

static bool has_anchor(const char *path, const char *anchor) {
    const page_text page = page_read(path);
    bool found = false;
    for (size_t i = 0; i < page.count && !found; i++) {
        found = page.lines[i][0] == '#' && is_anchor_of(anchor, page.lines[i]);
    }
    page_free(page);
    return found;
}

static bool resolves(const char *from, const char *link) {
    if (memmem(link, strcspn(link, ")"), "://", 3) != NULL) {
        return true;
    }
    const char *slash = strrchr(from, '/');
    const size_t folder_length = slash != NULL ? (size_t)(slash - from) + 1 : 0;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%.*s", (int)(*link == '#' ? strlen(from) : folder_length),
             from, (int)strcspn(link, ") "), link);
    char *anchor = path;
    strsep(&anchor, "#");
    return access(path, R_OK) == 0 && (anchor == NULL || has_anchor(path, anchor));
}

bool page_links_resolve(const char *path, io_error *error) {
    const page_text page = page_read(path);
    bool resolved = true, in_block = false;
    for (size_t i = 0; i < page.count && resolved; i++) {
        in_block ^= strncmp(page.lines[i], "```", 3) == 0;
        const char *link = in_block ? NULL : strstr(page.lines[i], "](");
        for (; link != NULL && resolved; link = strstr(link + 2, "](")) {
            resolved = resolves(path, link + 2) || io_fail(error, "the link to %.*s leads nowhere",
                                                           (int)strcspn(link + 2, ")"), link + 2);
        }
    }
    page_free(page);
    return resolved;
}
