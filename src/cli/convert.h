/* What `fogmath convert` prints. */
#ifndef FOGMATH_CLI_CONVERT_H
#define FOGMATH_CLI_CONVERT_H

#include "convert/convert.h"

typedef struct {
    engine_conversion conversion;
    const char *from, *to; /* an engine's name, "physical" or "visibility" */
    const char
        *dropped[SCENE_MOST_SETTINGS]; /* settings that were given and are not carried over */
    size_t dropped_count;
} convert_report;

void convert_print_text(const convert_report *report);
void convert_print_json(const convert_report *report);

#endif
