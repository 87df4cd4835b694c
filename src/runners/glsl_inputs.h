/* The uniforms and inputs that the call reads, as the driver lists them, and the user's names for
 * them. */
#ifndef FOGMATH_RUNNERS_GLSL_INPUTS_H
#define FOGMATH_RUNNERS_GLSL_INPUTS_H

#include "runners/gl.h"

enum { CHECK_GLSL_MAX_INPUTS = 512, CHECK_GLSL_MAX_NAME = 128 };

typedef struct {
    char name[CHECK_GLSL_MAX_NAME]; /* as GLSL spells it, without an array's last index */
    const char *type;
    int length; /* of an array, or 0 */
    bool has_default;
} check_glsl_input;

typedef struct {
    check_glsl_input items[CHECK_GLSL_MAX_INPUTS];
    size_t count;
    char variables[CHECK_GLSL_MAX_INPUTS * CHECK_GLSL_MAX_NAME]; /* each name's first word */
} check_glsl_inputs;

/* `text` is the user's source, from which `program` was made with every input as a uniform. */
bool check_glsl_inputs_list(check_glsl_inputs *inputs, GLuint program, const char *text,
                            io_error *error);

typedef struct {
    char place[2 * CHECK_GLSL_MAX_NAME]; /* what to assign; empty if the call does not read it */
    const char *type;                    /* empty for a part of a vector, or a whole struct */
} check_glsl_target;

/* Finds what the NAME of `binding`, which is NAME=VALUE, stands for. A block's member goes by
 * instance.member, Block.member or member. Fails if the source has no such name. */
bool check_glsl_inputs_find(const check_glsl_inputs *inputs, const char *text, const char *binding,
                            check_glsl_target *target, io_error *error);

#endif
