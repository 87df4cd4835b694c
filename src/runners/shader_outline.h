/* The declarations of a shader. Bodies and values stay tokens, and what cannot be read is passed
 * over, since only what the call reaches has to be right. */
#ifndef FOGMATH_RUNNERS_SHADER_OUTLINE_H
#define FOGMATH_RUNNERS_SHADER_OUTLINE_H

#include "runners/code.h"
#include "runners/token.h"

typedef enum {
    CHECK_KIND_VARIABLE, /* a member or a parameter too */
    CHECK_KIND_FUNCTION,
    CHECK_KIND_STRUCT,
    CHECK_KIND_BLOCK,  /* of uniforms or inputs. If it has no instance, its members are globals. */
    CHECK_KIND_ALIAS,  /* another name for `type` */
    CHECK_KIND_SETTING /* GLSL's default precision */
} check_kind;

typedef struct check_declaration check_declaration;
struct check_declaration {
    check_kind kind;
    const check_token *name;
    check_declaration *owner; /* the struct, block or function that it belongs to, or NULL */
    check_span whole;         /* of a function, an alias or a setting */
    check_span precision, type, dimensions, hints, value; /* any may be empty */
    bool is_constant;
    bool is_input; /* the pipeline would give it its value */

    /* Set later. */
    bool is_hidden;   /* a built-in that the user declares too, or the reverse */
    bool is_reached;  /* of a member: some code names it */
    bool is_late;     /* its value is computed from what differs between rays */
    bool is_supplied; /* by --uniform, since the shader lacks it */
};

typedef struct {
    check_declaration *items; /* in the order of the source. They never move. */
    size_t count, capacity;
} check_outline;

/* Leaves room for `spare` more declarations. Release `items` with free(). */
check_outline check_outline_of(check_span tokens, check_language language, size_t spare);

check_declaration *check_outline_add(check_outline *outline, check_declaration declaration);

/* The first declaration of that name and owner that is not hidden, or NULL. */
check_declaration *check_outline_find(const check_outline *outline, const check_declaration *owner,
                                      const check_token *name);

/* The type that an alias stands for, or any other type itself. */
check_span check_outline_resolve(const check_outline *outline, check_span type);

#endif
