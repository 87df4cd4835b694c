/* Splits a C or GLSL file into tokens. Comments are kept with the token that they describe, and
 * preprocessor lines are dropped. */
#ifndef FOGMATH_SHADERGEN_LEXER_H
#define FOGMATH_SHADERGEN_LEXER_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { TOKEN_NAME, TOKEN_NUMBER, TOKEN_SYMBOL, TOKEN_END } token_kind;

typedef struct token token;
struct token {
    token_kind kind;
    const char *text;
    const char *comment, *remark; /* right above it, and after it on its line; may be NULL */
    bool follows_blank_line;
    const char *path;
    int32_t line;
    token *next;
};

/* The tokens of a file's text, ending in TOKEN_END. */
const token *lexer_read(const char *path, const char *text);

#endif
