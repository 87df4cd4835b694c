/* Splits GLSL that has no comments into words and single marks, passing over directives. */
#ifndef FOGMATH_RUNNERS_GLSL_TOKEN_H
#define FOGMATH_RUNNERS_GLSL_TOKEN_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *text;
    size_t size; /* 0 at the end */
} check_token;

check_token check_token_first(const char *text);
check_token check_token_next(check_token token);

/* The first token, from `token` on, that is one of `words`; or the end. */
check_token check_token_find(check_token token, const char *words);

/* `words` is a list with a space between them. */
bool check_token_is(check_token token, const char *words);
bool check_token_equal(check_token a, check_token b);
bool check_token_is_name(check_token token);

#endif
