#include "runners/shader_outline.h"

#include <ctype.h>
#include <stdlib.h>

#define INPUTS "uniform in varying attribute buffer extern"
#define PRECISIONS "highp mediump lowp"
#define QUALIFIERS                                                                                 \
    INPUTS " " PRECISIONS                                                                          \
           " out inout const static shared groupshared global instance flat smooth "               \
           "noperspective nointerpolation linear centroid sample patch invariant precise inline "  \
           "row_major column_major readonly writeonly coherent volatile restrict"

typedef struct {
    check_outline outline;
    bool is_type_last;
    bool globals_are_inputs; /* as they are in HLSL, unless they are static */
} parser;

check_declaration *check_outline_add(check_outline *outline, check_declaration declaration) {
    if (outline->count == outline->capacity) {
        abort();
    }
    outline->items[outline->count] = declaration;
    return &outline->items[outline->count++];
}

static check_span inside(const check_token *opening, const check_token *limit) {
    const check_token *const closing = check_token_skip(opening) - 1;
    return (check_span){opening + 1, closing <= opening ? opening + 1
                                     : closing < limit  ? closing
                                                        : limit};
}

static const check_token *find_in_type(check_span span, const char *words) {
    const check_token *t = span.first;
    while (t < span.end && !check_token_is(t, words)) {
        t = check_token_skip_in_type(t);
    }
    return t < span.end ? t : span.end;
}

static check_span after(const check_token *mark, const check_token *end) {
    return (check_span){mark < end ? mark + 1 : end, end};
}

/* WGSL: name[: type][ = value]. Returns the token after it. */
static const check_token *read_typed_name(parser *self, check_span span, check_declaration item) {
    const check_token *const equals = find_in_type(span, "= , ;");
    const check_token *const end =
        check_span_find((check_span){equals, span.end}, item.owner != NULL ? ", ;" : ";");
    item.name = span.first;
    item.type = after(check_span_find((check_span){span.first, equals}, ":"), equals);
    item.value = after(equals, end);
    if (check_token_is_name(item.name)) {
        check_outline_add(&self->outline, item);
    }
    return end + 1;
}

static void read_typed_names(parser *self, check_span span, check_declaration *owner) {
    while (span.first < span.end) {
        span.first = read_typed_name(self, span, (check_declaration){.owner = owner});
    }
}

static const check_token *read_wgsl(parser *self, check_span span) {
    const check_token *const t = span.first;
    const check_token *const stop = check_span_find(span, "; {");
    const check_token *const end = stop < span.end ? check_token_skip(stop) : stop;
    check_declaration item = {.name = t + 1, .whole = {t, end}};
    if (check_token_is(t, "var const let override")) {
        const bool has_space = check_token_is(t + 1, "<");
        item.is_constant = check_token_is(t, "const let");
        item.is_input =
            !item.is_constant && !(has_space && check_token_is(t + 2, "private workgroup"));
        read_typed_name(
            self, (check_span){has_space ? check_token_skip_in_type(t + 1) : t + 1, stop}, item);
    } else if (check_token_is(t, "fn struct") && check_token_is(t + 2, "( {")) {
        item.kind = check_token_is(t, "fn") ? CHECK_KIND_FUNCTION : CHECK_KIND_STRUCT;
        item.type = after(check_span_find((check_span){t, stop}, ">"), stop);
        read_typed_names(self, inside(t + 2, end), check_outline_add(&self->outline, item));
    } else if (check_token_is(t, "alias")) {
        item.kind = CHECK_KIND_ALIAS;
        item.type = after(check_span_find(span, "="), stop);
        check_outline_add(&self->outline, item);
    }
    return end;
}

/* Reads the qualifiers into `item`, and returns the token after them. */
static const check_token *read_qualifiers(const parser *self, check_span span,
                                          check_declaration *item) {
    const check_token *t = span.first;
    bool is_local = false;
    while (t < span.end) {
        if (check_token_is(t, "[") || (check_token_is(t, "layout") && check_token_is(t + 1, "("))) {
            t = check_token_skip(t + !check_token_is(t, "["));
            continue;
        }
        if (!check_token_is(t, QUALIFIERS) ||
            !(check_token_is_name(t + 1) || check_token_is(t + 1, ";"))) {
            break;
        }
        item->is_input |= check_token_is(t, INPUTS);
        item->is_constant |= check_token_is(t, "const");
        item->precision = check_token_is(t, PRECISIONS) ? (check_span){t, t + 1} : item->precision;
        is_local |= check_token_is(t, "static groupshared");
        t++;
    }
    item->is_input |= self->globals_are_inputs && !is_local;
    return t;
}

/* name[dimensions][: hints][= value], ... Hints may have commas of their own. */
static void read_names(parser *self, check_span span, check_declaration item) {
    const check_span shared = item.dimensions;
    const bool is_constant = item.is_constant;
    while (span.first < span.end && check_token_is_name(span.first)) {
        const check_token *const colon = check_span_find(span, ": = ,");
        const bool has_hints = colon < span.end && check_token_is(colon, ":");
        const check_token *const equals =
            check_span_find((check_span){colon, span.end}, has_hints ? "=" : "= ,");
        const check_token *const end = check_span_find((check_span){equals, span.end}, ",");
        item.name = span.first;
        item.dimensions = check_token_is(item.name + 1, "[") ? after(item.name, colon) : shared;
        item.hints = after(colon, equals);
        item.value = after(equals, end);
        item.is_constant = is_constant && item.value.first < item.value.end;
        check_outline_add(&self->outline, item);
        span.first = end + 1;
    }
}

/* Reads the type into `item`, and returns the token after it. */
static const check_token *read_type(const check_token *t, check_declaration *item) {
    item->type =
        (check_span){t, check_token_is(t + 1, "<") ? check_token_skip_in_type(t + 1) : t + 1};
    item->dimensions = (check_span){item->type.end, item->type.end};
    while (check_token_is(item->dimensions.end, "[")) {
        item->dimensions.end = check_token_skip(item->dimensions.end);
    }
    return item->dimensions.end;
}

static void read_parameters(parser *self, check_span span, check_declaration *function) {
    while (span.first < span.end) {
        const check_span one = {span.first, find_in_type(span, ",")};
        check_declaration item = {.owner = function};
        const check_token *const type = read_qualifiers(self, one, &item);
        if (type < one.end) {
            read_names(self, (check_span){read_type(type, &item), one.end}, item);
        }
        span.first = one.end + 1;
    }
}

/* A macro from an include that is missing: NAME(...), or a NAME in capitals on a line of its own.
 * Returns the token after it, or `t` if this is none. */
static const check_token *skip_unknown_macro(const parser *self, const check_token *t) {
    if (check_token_is_name(t) && check_token_is(t + 1, "(") && !check_token_is(t, "layout")) {
        return check_token_skip(t + 1);
    }
    bool is_macro = check_token_is_name(t) && (t[1].line != t->line || t[1].file != t->file);
    for (int32_t i = 0; i < t->size; i++) {
        is_macro &= !islower((unsigned char)t->text[i]);
    }
    return t + (is_macro && check_outline_find(&self->outline, NULL, t) == NULL);
}

static void read_all(parser *self, check_span span, check_declaration *owner, bool are_inputs,
                     int32_t depth);

/* A struct or a block, and the variables of it that follow. */
static const check_token *read_aggregate(parser *self, check_span span, const check_token *brace,
                                         check_declaration item, int32_t depth) {
    const bool is_struct = check_token_is(span.first, "struct");
    const bool is_buffer = check_token_is(span.first, "cbuffer tbuffer");
    const check_token *const name = span.first + (is_struct || is_buffer);
    const check_span rest = {check_token_skip(brace), span.end};
    const check_span names = {rest.first, is_buffer ? rest.first : check_span_find(rest, ";")};
    check_declaration *const type = check_outline_add(
        &self->outline,
        (check_declaration){is_struct ? CHECK_KIND_STRUCT : CHECK_KIND_BLOCK, .name = name});
    const bool has_members = is_struct || names.first < names.end;
    read_all(self, inside(brace, span.end), has_members ? type : NULL,
             !has_members && item.is_input, depth + 1);
    item.type = (check_span){name, name + 1};
    read_names(self, names, item);
    return names.end > rest.first ? names.end : rest.first;
}

static const check_token *read_c_like(parser *self, check_span span, check_declaration item,
                                      int32_t depth) {
    const check_token *const t = read_qualifiers(self, span, &item);
    if (t >= span.end) {
        return span.end;
    }
    const check_token *const stop = check_span_find((check_span){t, span.end}, "; {");
    const bool has_body = stop < span.end && check_token_is(stop, "{");
    const check_token *const end = stop < span.end ? check_token_skip(stop) : stop;
    item.whole = (check_span){t - (item.precision.first != NULL && item.precision.end == t), end};
    if (check_token_is(t, "precision typedef")) {
        item.kind = check_token_is(t, "typedef") ? CHECK_KIND_ALIAS : CHECK_KIND_SETTING;
        item.name = stop - 1;
        item.type = (check_span){t + 1, stop - 1};
        check_outline_add(&self->outline, item);
        return end;
    }
    if (check_token_is(
            t, "shader_type render_mode group_uniforms technique technique10 technique11")) {
        return end;
    }
    if (has_body && (check_token_is(t, "struct cbuffer tbuffer") || stop == t + 1)) {
        return read_aggregate(self, (check_span){t, span.end}, stop, item, depth);
    }
    if (has_body && check_token_is(t, "namespace")) {
        read_all(self, inside(stop, span.end), NULL, false, depth + 1);
        return end;
    }
    const check_token *const name = read_type(t, &item);
    const check_token *const bracket = check_span_find((check_span){name, stop}, "( = :");
    if (bracket > name && bracket < stop && check_token_is(bracket, "(")) {
        item.kind = CHECK_KIND_FUNCTION;
        item.name = bracket - 1;
        item.type = (check_span){bracket - 2, bracket - 1};
        read_parameters(self, inside(bracket, stop), check_outline_add(&self->outline, item));
        return end;
    }
    const check_token *const semicolon = check_span_find((check_span){stop, span.end}, ";");
    read_names(self, (check_span){name, semicolon}, item);
    return semicolon + 1;
}

static void read_all(parser *self, check_span span, check_declaration *owner, bool are_inputs,
                     int32_t depth) {
    const check_declaration blank = {.owner = owner, .is_input = are_inputs};
    while (span.first < span.end && depth < 16) {
        const check_token *const t = span.first;
        const check_token *next = self->is_type_last ? t : skip_unknown_macro(self, t);
        if (check_token_is(t, "; }")) {
            next = t + 1;
        } else if (next == t) {
            next =
                self->is_type_last ? read_wgsl(self, span) : read_c_like(self, span, blank, depth);
        }
        span.first = next > t ? next : t + 1;
    }
}

check_outline check_outline_of(check_span tokens, check_language language, size_t spare) {
    const size_t capacity = (size_t)(tokens.end - tokens.first) + spare + 1;
    parser self = {{calloc(capacity, sizeof(check_declaration)), 0, capacity},
                   language == CHECK_LANGUAGE_WGSL,
                   language == CHECK_LANGUAGE_HLSL};
    if (self.outline.items == NULL) {
        abort();
    }
    read_all(&self, tokens, NULL, false, 0);
    return self.outline;
}

check_declaration *check_outline_find(const check_outline *outline, const check_declaration *owner,
                                      const check_token *name) {
    for (size_t i = 0; i < outline->count; i++) {
        check_declaration *const item = &outline->items[i];
        if (item->owner == owner && !item->is_hidden && check_token_equal(item->name, name)) {
            return item;
        }
    }
    return NULL;
}

check_span check_outline_resolve(const check_outline *outline, check_span type) {
    for (int hops = 0; hops < 16 && type.first < type.end; hops++) {
        const check_declaration *const alias = check_outline_find(outline, NULL, type.first);
        if (alias == NULL || alias->kind != CHECK_KIND_ALIAS) {
            break;
        }
        type = alias->type;
    }
    return type;
}
