/* Checking fog that cannot be run here: rays go out as a CSV file, and come back answered. */
#ifndef FOGMATH_CHECK_RECORDING_H
#define FOGMATH_CHECK_RECORDING_H

#include "check/target.h"
#include "fit/tally.h"

/* Writes the first `count` rays of the sweep with this seed, and their exact transmittance. */
bool check_recording_emit(const check_target *target, uint64_t count, uint64_t seed,
                          const char *path, io_error *error);

/* Streams the rows that lie within the target's ranges, and counts the others in `left_out`. */
bool check_recording_stream(const check_target *target, const char *path, check_sample_sink *sink,
                            void *context, uint64_t *left_out, io_error *error);

/* The same, into a tally. */
bool check_recording_read(const check_target *target, const char *path, check_tally *tally,
                          uint64_t *left_out, io_error *error);

#endif
