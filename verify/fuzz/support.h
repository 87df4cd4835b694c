/* What the libFuzzer targets share. Each feeds one reader, which must not crash, hang or leak, and
 * must either give a sound result or name the cause. They run in a scratch folder. */
#ifndef FOGMATH_VERIFY_FUZZ_SUPPORT_H
#define FOGMATH_VERIFY_FUZZ_SUPPORT_H

#include "scene/scene.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Writes the input to a file, and returns the file's name. */
const char *fuzz_file(const uint8_t *data, size_t size);

/* For passing over inputs that could name a file outside the scratch folder. */
bool fuzz_contains(const uint8_t *data, size_t size, const char *text);

/* Returns `succeeded`, having made sure that a failure came with its cause. */
bool fuzz_outcome(bool succeeded, const io_error *error);

/* Takes settings that were accepted as far as the fog and the camera that they describe. */
void fuzz_use_scene(const io_scene *scene);

#endif
