/* Answers that were computed elsewhere, as a CSV file with one ray in each row. */
#ifndef FOGMATH_RUNNERS_SAMPLES_H
#define FOGMATH_RUNNERS_SAMPLES_H

#include "runners/subject.h"

#include <stdio.h>

/* Streams each row to `sink`. `flags` holds the values that flags gave, and NaN for the others; a
 * column that contradicts a flag is an error. Density and length are required, from one or the
 * other. So are falloff, height and slope, unless falloff is 0 or all three are left out. Base,
 * start and end are 0 by default. A `path` of "-" is standard input. Without `needs_settings`, the
 * rays and their answers are enough. */
bool check_samples_read(const char *path, const check_probe *flags, bool needs_settings,
                        check_sample_sink *sink, void *context, io_error *error);

/* Write a file for the user to fill in: the header, and then a row for each probe. `with_end` adds
 * the column that the linear and smoothstep laws need. */
void check_samples_write_header(FILE *file, bool with_end);
void check_samples_write_row(FILE *file, bool with_end, const check_probe *probe, double exact);

#endif
