/* Drives one headless Chromium, with WebGL and WebGPU on SwiftShader, over its DevTools pipe. It is
 * the program that FOGMATH_BROWSER names, started on first use and closed when this process ends.
 */
#ifndef FOGMATH_VERIFY_SHADERS_BROWSER_H
#define FOGMATH_VERIFY_SHADERS_BROWSER_H

#include "base/error.h"

#include <jansson.h>

bool browser_is_enabled(void);

/* Loads a file, given from the project's root, and waits for its scripts to have run. */
bool browser_open(const char *path, io_error *error);

/* Calls the page's function `name` with `argument`, which this takes over, and waits for its
 * promise. `name` may be any expression. The caller releases the result; NULL is a failure. */
json_t *browser_call(const char *name, json_t *argument, io_error *error);

/* One DevTools command, under the same rules. */
json_t *browser_command(const char *method, json_t *parameters, io_error *error);

#endif
