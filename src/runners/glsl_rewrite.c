#include "runners/glsl_rewrite.h"

#include <string.h>

#define INPUT "uniform in varying attribute"
#define STORAGE INPUT " out"
#define IMAGES "image2D image3D image2DArray imageCube"
#define INTERPOLATION "flat smooth noperspective centroid sample invariant"

typedef struct {
    FILE *out;
    const char *copied; /* the text before this has been written */
    const char *variables, *precision;
} rewriter;

static void replace(rewriter *self, check_token token, const char *text) {
    fwrite(self->copied, 1, (size_t)(token.text - self->copied), self->out);
    fputs(text, self->out);
    self->copied = token.text + token.size;
}

static void insert_before(rewriter *self, check_token token, const char *text) {
    replace(self, (check_token){token.text, 0}, text);
}

/* Removes the tokens from `first` to `last`, and returns the one after. */
static check_token erase(rewriter *self, check_token first, check_token last) {
    for (; first.size > 0 && first.text <= last.text; first = check_token_next(first)) {
        replace(self, first, "");
    }
    return first;
}

/* The last token of the qualifier that starts here, or one of size 0 if none does. */
static check_token qualifier_end(check_token token) {
    const check_token next = check_token_next(token);
    if (check_token_is(token, "layout") && check_token_is(next, "(")) {
        return check_token_find(next, ")");
    }
    const bool is_qualifier = check_token_is(token, STORAGE) ||
                              (check_token_is(token, INTERPOLATION) && check_token_is_name(next));
    return (check_token){token.text, is_qualifier ? token.size : 0};
}

static check_token skip_qualifiers(check_token token) {
    for (check_token end; (end = qualifier_end(token)).size > 0;) {
        token = check_token_next(end);
    }
    return token;
}

/* The storage to give the declaration that runs from here to the next semicolon. */
static const char *storage_for(const rewriter *self, check_token token) {
    for (; token.size > 0 && !check_token_is(token, ";"); token = check_token_next(token)) {
        if (check_token_is(token, self->variables)) {
            return "";
        }
    }
    return "uniform ";
}

/* Writes `storage` for each storage qualifier, as several may stand under #if and #else, and drops
 * the other qualifiers. Returns the token after them. */
static check_token rewrite_qualifiers(rewriter *self, check_token token, const char *storage) {
    for (check_token end; (end = qualifier_end(token)).size > 0;) {
        insert_before(self, token, check_token_is(token, INPUT) ? storage : "");
        token = erase(self, token, end);
    }
    return token;
}

static check_token rewrite_block(rewriter *self, check_token token, bool is_output) {
    const check_token opening = check_token_next(skip_qualifiers(token));
    const check_token closing = check_token_find(opening, "}");
    const check_token instance = check_token_next(closing);
    if (!check_token_is(instance, ";")) {
        token = rewrite_qualifiers(self, token, storage_for(self, instance));
        insert_before(self, token, "struct fog_check_block_");
        return opening;
    }
    token = erase(self, token, opening);
    while (token.text < closing.text) {
        const char *storage = is_output ? "" : storage_for(self, token);
        token = rewrite_qualifiers(self, token, "");
        insert_before(self, token, storage);
        token = check_token_next(check_token_find(token, ";"));
    }
    return erase(self, token, instance);
}

static bool needs_its_layout(check_token token) {
    while (
        check_token_is(token, "highp mediump lowp readonly writeonly coherent volatile restrict")) {
        token = check_token_next(token);
    }
    const char *type = token.text + (token.text[0] == 'u' || strncmp(token.text, "ii", 2) == 0);
    return check_token_is(token, "buffer atomic_uint") || strncmp(type, "image", 5) == 0;
}

static check_token rewrite_declaration(rewriter *self, check_token token) {
    const check_token type = skip_qualifiers(token), name = check_token_next(type);
    if (check_token_is(type, ";") || strncmp(type.text, "gl_", 3) == 0 ||
        strncmp(name.text, "gl_", 3) == 0) {
        return erase(self, token, check_token_find(type, ";"));
    }
    if (needs_its_layout(type)) {
        return type;
    }
    if (check_token_is(name, "{")) {
        return rewrite_block(self, token, check_token_is(check_token_find(token, STORAGE), "out"));
    }
    /* An image needs a format. Any will do, since the call cannot read one. */
    const check_token sized = check_token_find(type, IMAGES " ;");
    if (check_token_is(sized, IMAGES)) {
        return rewrite_qualifiers(self, token, "layout(r32f) uniform ");
    }
    const bool defines_struct = check_token_is(type, "struct");
    return rewrite_qualifiers(
        self, token, storage_for(self, defines_struct ? check_token_find(type, "}") : type));
}

static bool is_float_precision(check_token token) {
    return check_token_is(token, "precision") &&
           check_token_is(check_token_next(check_token_next(token)), "float");
}

void check_glsl_rewrite(FILE *out, const char *text, const char *variables, const char *precision) {
    rewriter self = {out, text, variables, precision};
    int parentheses = 0; /* within them, `in` and `out` belong to a parameter */
    for (check_token token = check_token_first(text); token.size > 0;) {
        if (parentheses == 0 && qualifier_end(token).size > 0) {
            token = rewrite_declaration(&self, token);
            continue;
        }
        if (check_token_is(token, CHECK_GLSL_RENAMED)) {
            insert_before(&self, token, "fog_check_");
        } else if (precision != NULL && is_float_precision(token)) {
            token = check_token_next(token);
            replace(&self, token, precision);
        }
        parentheses += check_token_is(token, "(") - (parentheses > 0 && check_token_is(token, ")"));
        token = check_token_next(token);
    }
    fputs(self.copied, out);
}

check_token check_glsl_default_precision(check_token token) {
    while (token.size > 0 && !is_float_precision(token)) {
        token = check_token_next(token);
    }
    return check_token_next(token);
}

bool check_glsl_has_default(const char *text, check_token name) {
    bool in_uniform = false;
    for (check_token t = check_token_first(text); t.size > 0; t = check_token_next(t)) {
        in_uniform = check_token_is(t, "uniform") || (in_uniform && !check_token_is(t, ";"));
        if (in_uniform && check_token_equal(t, name)) {
            return check_token_is(check_token_find(t, "= , ;"), "=");
        }
    }
    return false;
}

check_token check_glsl_read_before_main(const char *text, const char *variables) {
    int depth = 0;
    bool in_value = false;
    check_token t = check_token_first(text);
    for (; t.size > 0 && !(in_value && check_token_is(t, variables)); t = check_token_next(t)) {
        depth += check_token_is(t, "{ (") - check_token_is(t, "} )");
        if (depth == 0 && check_token_is(t, "= , ;")) {
            in_value = check_token_is(t, "=");
        }
    }
    return t;
}
