#include "catalog.h"

#include "base/embedded.h"
#include "tree.h"

#include <string.h>

/* Names the declaration that starts at `found->first`, and returns the token after it. Its name is
 * the last outside any bracket before its parameters, its value or its end. */
static const token *scan(entry *const found) {
    const token *at = found->first, *before = at;
    const bool is_type = text_among(at->text, "typedef enum");
    bool is_named = false, is_enumeration = false;
    for (int32_t depth = 0; at->kind != TOKEN_END; before = at, at = at->next) {
        is_enumeration |= text_is(at->text, "enum");
        if (is_enumeration && at->kind == TOKEN_NAME && text_among(before->text, "{ ,")) {
            found->name = tree_format("%s %s", found->name, at->text);
        } else if (depth == 0 && !is_named && text_is(at->text, "FOG_FN")) {
            found->name = tree_format("fog_impl_wide_%s", at->next->next->text);
            at = at->next->next->next;
        } else if (depth == 0 && !is_named && at->kind == TOKEN_NAME && !is_enumeration) {
            found->name = at->text;
        } else {
            is_named |= depth == 0 && text_among(at->text, "( [ =");
            depth += text_is(at->text, "{") - text_is(at->text, "}");
        }
        const bool goes_on = text_is(found->first->next->text, "int32_t") && is_type &&
                             !is_enumeration && text_is(at->next->text, "enum");
        const bool ends_body = text_is(at->text, "}") && !is_type && !text_is(at->next->text, ";");
        if (depth == 0 && !goes_on && (ends_body || text_is(at->text, ";"))) {
            return at->next;
        }
    }
    return at;
}

static entry **read_entries(const char *const path, const char *const text, entry **tail) {
    for (const token *at = lexer_read(path, text); at->kind != TOKEN_END; tail = &(*tail)->next) {
        while (text_among(at->text, "FOG_IMPL_BEGIN FOG_IMPL_END")) {
            at = at->next;
        }
        *tail = tree_allocate(sizeof **tail);
        **tail = (entry){.name = "", .first = at};
        at = scan(*tail);
    }
    return tail;
}

static bool is_back_end(const char *const path) {
    static const char *const parts[] = {"/backends/", "/kernel/",       "/lanes/",
                                        "/shaders/",  "/scalar/wide.h", "/scalar/double.h"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (strstr(path, parts[i])) {
            return !strstr(path, "/tables/");
        }
    }
    return false;
}

static entry **read_folder(const char *const folder, entry **tail) {
    for (const io_embedded_file *file = io_embedded_files; file->path; file++) {
        if (text_starts(file->path, folder) && !is_back_end(file->path)) {
            tail = read_entries(file->path, file->text, tail);
        }
    }
    return tail;
}

entry *catalog_read(const char *const source) {
    entry *catalog = NULL;
    read_folder("include/",
                read_folder("src/shadergen/", read_entries("the scene", source, &catalog)));
    return catalog;
}

bool catalog_is_listing(const entry *const candidate) {
    return text_among(candidate->first->text, "section export offer");
}

entry *catalog_find(entry *const catalog, const char *const name) {
    static const char formula[] = "fog_impl_wide_";
    for (entry *each = catalog; each; each = each->next) {
        if (text_among(name, each->name) && !catalog_is_listing(each)) {
            return each;
        }
    }
    entry *const primitive =
        text_starts(name, formula)
            ? catalog_find(catalog, tree_format("fog_%s", name + strlen(formula)))
            : NULL;
    return primitive && text_is(primitive->first->text, "inline") ? primitive : NULL;
}
