/* glslang's preprocessor, for C. */
#ifndef FOGMATH_RUNNERS_PREPROCESS_H
#define FOGMATH_RUNNERS_PREPROCESS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Files go by numbers, in #line and in messages too. Returns the text that file `from` includes by
 * `name`, and sets `*file`; or NULL, which is an error. */
typedef const char *check_includer(void *context, const char *name, int32_t from, int32_t *file);

/* `text` is file -1. `*output` is the result or, on failure, the messages. The caller frees it. */
bool check_preprocess(const char *text, bool is_hlsl, check_includer *include, void *context,
                      char **output);

#ifdef __cplusplus
}
#endif

#endif
