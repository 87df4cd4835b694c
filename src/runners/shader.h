/* A shader out of its engine: what the call reaches of it, and what each --uniform stands for. */
#ifndef FOGMATH_RUNNERS_SHADER_H
#define FOGMATH_RUNNERS_SHADER_H

#include "runners/dialect.h"
#include "runners/shader_outline.h"
#include "runners/shader_source.h"

#include <jansson.h>

enum { CHECK_MAX_BINDINGS = 512, CHECK_MAX_NESTING = 8 };

typedef struct {
    const check_token *instance; /* of a block, to go before `place`; or NULL */
    check_span place, value;
    check_declaration *path[CHECK_MAX_NESTING]; /* the variable, and the members within it */
    int32_t depth;                              /* 0 if the call has no such variable */
    check_span type; /* of the place; empty if that is not known, as for a part of a vector */
    bool is_partial; /* the place is an element of the last in `path`, or a part of it */
    bool is_read;
} check_binding;

/* It lasts as long as the worker that it is made in. */
typedef struct {
    const check_code *code;
    const check_dialect *dialect;
    check_source source;
    check_outline outline;
    check_span call;
    check_binding bindings[CHECK_MAX_BINDINGS]; /* one for each of the code's */
    json_t *mentions; /* by reached code: "name", "function(" and ".member" */
} check_shader;

/* Start from zeros. */
bool check_shader_load(check_shader *shader, const check_code *code, io_error *error);

bool check_shader_mentions(const check_shader *shader, const char *name);

/* The steps of loading, in shader_reach.c and shader_bind.c. Reaching may be repeated. */
void check_shader_reach(check_shader *shader);
void check_shader_declare_arguments(check_shader *shader);
bool check_shader_bind(check_shader *shader, size_t index, io_error *error);

#endif
