#include "runners/shader_types.h"

#include "runners/words.h"

#include <ctype.h>
#include <string.h>

static bool is_count(char c) {
    return c >= '2' && c <= '4';
}

/* The size of the name without a letter for its numbers' type, as vec3f has. */
static int32_t stem_size(const check_token *name) {
    const int32_t size = name->size;
    return size - (size > 1 && isalpha((unsigned char)name->text[size - 1]) &&
                   is_count(name->text[size - 2]));
}

bool check_type_is_matrix(const check_token *name) {
    const int32_t size = stem_size(name);
    return size > 3 && is_count(name->text[size - 1]) &&
           (name->text[size - 2] == 'x' || strncmp(name->text + size - 4, "mat", 3) == 0);
}

int32_t check_type_width(const check_token *name) {
    const int32_t size = stem_size(name);
    const char *const end = name->text + size;
    if (size < 4 || !is_count(end[-1]) || isdigit((unsigned char)end[-2])) {
        return 1;
    }
    const int32_t rows = end[-1] - '0';
    return !check_type_is_matrix(name) ? rows : rows * (is_count(end[-3]) ? end[-3] - '0' : rows);
}

bool check_type_is_whole(check_span type) {
    const check_token *const name = type.first + (check_token_is(type.first + 1, "<") ? 2 : 0);
    const bool has_letter = stem_size(name) < name->size;
    return strchr("iub", name->text[has_letter ? name->size - 1 : 0]) != NULL;
}

check_declaration *check_type_members(const check_outline *outline, check_span type) {
    type = check_outline_resolve(outline, type);
    for (size_t i = 0; type.first < type.end && i < outline->count; i++) {
        check_declaration *const item = &outline->items[i];
        if ((item->kind == CHECK_KIND_STRUCT || item->kind == CHECK_KIND_BLOCK) &&
            !item->is_hidden && check_token_equal(item->name, type.first)) {
            return item;
        }
    }
    return NULL;
}

bool check_type_is_built_in(const check_token *name) {
    return check_token_is(name, "float half double int uint bool f16 f32 i32 u32") ||
           (check_type_width(name) > 1 && !check_token_is(name, "exp2 log2 atan2"));
}

/* The type of the variable, or of the call, that starts here; and the token after it. */
static check_span named_type(const check_outline *outline, const check_token *name,
                             const check_token **after) {
    const check_declaration *const own = check_outline_find(outline, NULL, name);
    const bool makes_one =
        own != NULL ? own->kind > CHECK_KIND_FUNCTION : check_type_is_built_in(name);
    const check_token *const bracket =
        makes_one && check_token_is(name + 1, "<") ? check_token_skip_in_type(name + 1) : name + 1;
    *after = check_token_is(bracket, "(") ? check_token_skip(bracket) : bracket;
    return makes_one ? (check_span){name, bracket} : own != NULL ? own->type : (check_span){0};
}

check_span check_value_named_type(const check_outline *outline, check_span value) {
    const check_token *after;
    const check_span type = named_type(outline, value.first, &after);
    return after == value.end ? type : (check_span){0};
}

/* A vector outweighs a scalar, and a matrix times a vector is a vector. */
static int32_t combined(int32_t a, int32_t b) {
    return a <= 1 || b <= 1 ? (a > b ? a : b) : a < b ? a : b;
}

/* With `as_list`, commas add their sides. Between a function's arguments they do not. */
static int32_t width_of(const check_outline *outline, check_span span, bool as_list) {
    int32_t total = 0, width = 1;
    for (const check_token *t = span.first, *next; t < span.end; t = next) {
        int32_t own = check_word_width(t);
        next = check_token_skip(t);
        if (as_list && check_token_is(t, ",")) {
            total += width;
            width = 1;
        } else if (check_token_is(t, "(")) {
            own = width_of(outline, (check_span){t + 1, next - 1}, false);
        } else if (own == 0 && check_token_is_name(t)) {
            const check_span type = check_outline_resolve(outline, named_type(outline, t, &next));
            own = type.first < type.end ? check_type_width(type.first)
                  : check_token_is(t, "length dot distance")
                      ? 1
                      : width_of(outline, (check_span){t + 2, next - 1}, false);
        }
        while (next < span.end && check_token_is(next, ". [")) {
            const bool is_index = check_token_is(next, "[");
            own = is_index ? (own == 16 ? 4 : 1) : next[1].size <= 4 ? next[1].size : 1;
            next = check_token_skip(next + !is_index);
        }
        width = combined(width, own);
    }
    return total + width;
}

int32_t check_value_width(const check_outline *outline, check_span value) {
    return width_of(outline, value, true);
}
