#include "lexer.h"

#include "tree.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *at;
    token pending;    /* the place, and what has been seen since the last token */
    token *last;      /* may be NULL */
    int32_t newlines; /* since the last token or comment */
    const char *heading;
} lexer;

static const char *read_file(const char *const path) {
    FILE *const file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;
    if (!file || getdelim(&text, &capacity, '\0', file) < 0) {
        tree_fail("cannot read %s: %s", path, file && feof(file) ? "it is empty" : strerror(errno));
    }
    const char *const kept = tree_format("%s", text);
    free(text);
    fclose(file);
    return kept;
}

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
    if (!state->heading) {
        state->heading = text;
    } else if (state->last && state->newlines == 0) {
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

static const char *token_end(const char *at, token_kind *const kind) {
    if (isdigit((unsigned char)*at)) {
        char *end = NULL;
        (void)strtod(at, &end);
        *kind = TOKEN_NUMBER;
        return end;
    }
    if (isalpha((unsigned char)*at) || *at == '_') {
        while (isalnum((unsigned char)*at) || *at == '_') {
            at++;
        }
        *kind = TOKEN_NAME;
        return at;
    }
    *kind = *at ? TOKEN_SYMBOL : TOKEN_END;
    if (*at == '"') {
        return strchrnul(at + 1, '"') + 1;
    }
    return at + (text_among(tree_format("%.2s", at), "<= >= == != && ||") ? 2 : *at != '\0');
}

const token *lexer_read(const char *const path, const char **const heading) {
    lexer state = {.at = read_file(path), .pending = {.path = path, .line = 1}};
    token *first = NULL;
    do {
        skip_to_token(&state);
        token *const read = tree_allocate(sizeof *read);
        *read = state.pending;
        const char *const end = token_end(state.at, &read->kind);
        read->text = tree_format("%.*s", (int)(end - state.at), state.at);
        advance(&state, end);

        *(state.last ? &state.last->next : &first) = read;
        state.last = read;
        state.pending = (token){.path = path, .line = state.pending.line};
        state.newlines = 0;
    } while (state.last->kind != TOKEN_END);
    *heading = state.heading;
    return first;
}
