/* The header's functions behind one signature, numbers in and a number out, so that they can be
 * called through a pipe. The files calls*.c need only libc: they also build for Arm, and with other
 * flags, into tools/runner.c. Each calls_NAME.c defines `const call_entry calls_for_NAME[]`, which
 * ends with a NULL name. */
#ifndef FOGMATH_VERIFY_ACCURACY_CALLS_H
#define FOGMATH_VERIFY_ACCURACY_CALLS_H

#include "accuracy/inputs.h"

#include <fogmath/batch.h>

/* The scalar float form, unless one of these is set. */
typedef struct {
    const fog_backend *backend;
    bool is_double;
} call_form;

typedef struct {
    const char *name;
    double (*function)(call_form form, const double *input);
} call_entry;

#define CALL(name)                                                                                 \
    { #name, name }

/* For the function fog_NAME of one float, with a double and an array form. */
#define DEFINE_UNARY_CALL(name)                                                                    \
    static double name(call_form form, const double *in) {                                         \
        float value = (float)in[0];                                                                \
        if (form.backend != NULL) {                                                                \
            form.backend->name(&value, &value, 1);                                                 \
            return value;                                                                          \
        }                                                                                          \
        return form.is_double ? fog_##name##_d(in[0]) : fog_##name(value);                         \
    }

/* The same where settings come first, made by input_SETTINGS from the numbers before in[last]. */
#define DEFINE_SETTINGS_CALL(name, settings, last)                                                 \
    static double name(call_form form, const double *in) {                                         \
        float value = (float)in[last];                                                             \
        if (form.backend != NULL) {                                                                \
            form.backend->name(&value, input_##settings(in), &value, 1);                           \
            return value;                                                                          \
        }                                                                                          \
        return form.is_double ? fog_##name##_d(input_##settings##_d(in), in[last])                 \
                              : fog_##name(input_##settings(in), value);                           \
    }

/* The camera of VIEW_INPUTS. A call whose settings the header refuses returns 0. */
bool call_make_camera(fog_camera *camera, const double *in);

/* On the pipe, `width * count` doubles follow this. The reply is a byte, which is call_answer's
 * result, and if that is 1, `count` doubles. */
typedef struct {
    char call[48], backend[16];
    uint64_t width, count;
} call_request;

/* Returns false if this machine lacks the back end. */
bool call_answer(const call_request *request, double *results, const double *inputs);

#endif
