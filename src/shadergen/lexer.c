#include "lexer.h"

#include "tree.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *at;
    token pending;    /* the place, and what has been seen since the last token */
    token *last;      /* may be NULL */
    int32_t newlines; /* since the last token or comment */
} lexer;

static void advance(lexer *const state, const char *const to) {
    for (; state->at < to; state->at++) {
        state->pending.line += *state->at == '\n';
    }
}

/* The lines of a comment, without the marks around them or the stars down their left. */
static const char *comment_text(const char *from, const char *to) {
    while (to > from && isspace((unsigned char)to[-1])) {
        to--;
    }
    const char *text = "";
    while (from < to) {
        from += *from == ' ';
        const char *const newline = memchr(from, '\n', (size_t)(to - from));
        const char *const end = newline ? newline + 1 : to;
        text = tree_format("%s%.*s", text, (int)(end - from), from);
        from = end + strspn(end, " ");
        from += *from == '*';
    }
    return text;
}

static void read_comment(lexer *const state) {
    const char *const end = strstr(state->at, "*/");
    if (!end) {
        tree_fail("%s:%d: a comment is not closed", state->pending.path, state->pending.line);
    }
    const char *const text = comment_text(state->at + 2, end);
    if (state->last && state->newlines == 0) {
        state->last->remark = text;
    } else {
        state->pending.comment = text;
    }
    state->newlines = 0;
    advance(state, end + 2);
}

static void skip_directive(lexer *const state) {
    do {
        advance(state, strchrnul(state->at + 1, '\n'));
    } while (*state->at && state->at[-1] == '\\');
    state->pending.comment = NULL;
}

static void skip_to_token(lexer *const state) {
    for (;;) {
        if (*state->at == '\n' && ++state->newlines > 1) {
            state->pending.follows_blank_line = true;
            state->pending.comment = NULL;
        }
        if (isspace((unsigned char)*state->at)) {
            advance(state, state->at + 1);
        } else if (strncmp(state->at, "/*", 2) == 0) {
            read_comment(state);
        } else if (*state->at == '#') {
            skip_directive(state);
        } else {
            return;
        }
    }
}

static const char *word_end(const char *at) {
    while (isalnum((unsigned char)*at) || *at == '_') {
        at++;
    }
    return at;
}

static const char *token_end(const char *const at, token_kind *const kind) {
    if (isdigit((unsigned char)*at)) {
        char *suffix = NULL;
        (void)strtod(at, &suffix);
        *kind = TOKEN_NUMBER;
        return word_end(suffix);
    }
    if (word_end(at) > at) {
        *kind = TOKEN_NAME;
        return word_end(at);
    }
    *kind = *at ? TOKEN_SYMBOL : TOKEN_END;
    if (*at == '"' || *at == '\0') {
        return *at ? strchrnul(at + 1, '"') + 1 : at;
    }
    const char pair[] = {at[0], at[1], '\0'};
    return at + (text_among(pair, "<= >= == != && || += -= *= /= ++ -> << >>") ? 2 : 1);
}

const token *lexer_read(const char *const path, const char *const text) {
    lexer state = {.at = text, .pending = {.path = path, .line = 1}};
    token *first = NULL;
    do {
        skip_to_token(&state);
        token *const read = tree_allocate(sizeof *read);
        *read = state.pending;
        const char *const end = token_end(state.at, &read->kind);
        const size_t size = (size_t)(end - state.at);
        read->text = memcpy(tree_allocate(size + 1), state.at, size);
        advance(&state, end);

        *(state.last ? &state.last->next : &first) = read;
        state.last = read;
        state.pending = (token){.path = path, .line = state.pending.line};
        state.newlines = 0;
    } while (state.last->kind != TOKEN_END);
    return first;
}
