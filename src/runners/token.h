/* Splits code that has no comments into names, numbers, strings and single marks. */
#ifndef FOGMATH_RUNNERS_TOKEN_H
#define FOGMATH_RUNNERS_TOKEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *text;
    int32_t size;       /* 0 outside the list */
    int32_t file, line; /* where the user wrote it */
    bool is_spaced;     /* white space comes before it */
    bool is_texture;    /* it is read as one */
    bool is_position;   /* WGSL declares it @builtin(position) */
} check_token;

typedef struct {
    const check_token *first, *end;
} check_span;

/* The tokens of `text`, which must outlive them, with lines counted from 1. Tokens of size 0 lie on
 * both sides, so that a reader may look one back and three ahead. */
check_token *check_tokens_of(const char *text);
void check_tokens_free(check_token *tokens);

/* All the tokens from `first` on. */
check_span check_span_from(const check_token *first);

/* `words` is a list with a space between them. */
bool check_token_is(const check_token *token, const char *words);
bool check_token_equal(const check_token *a, const check_token *b);
bool check_token_starts(const check_token *token, const char *prefix);
bool check_token_is_name(const check_token *token);

/* Whether it is a name that no dot comes before. */
bool check_token_is_free_name(const check_token *token);

/* The next token or, after an opening bracket, the one past its partner. */
const check_token *check_token_skip(const check_token *token);

/* The same, where < and > are brackets too, as they are in a type. */
const check_token *check_token_skip_in_type(const check_token *token);

/* The first of `words` that no bracket encloses, or the span's end. */
const check_token *check_span_find(check_span span, const char *words);

/* Whether any token of the text is one of `words`. */
bool check_text_mentions(const char *text, const char *words);

#endif
