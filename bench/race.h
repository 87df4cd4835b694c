/* Times contenders against each other on a noisy machine. Every round runs each contender once, and
 * a figure is the median over rounds of the ratio of two times from the same round. */
#ifndef FOGMATH_BENCH_RACE_H
#define FOGMATH_BENCH_RACE_H

#include <stdio.h>

#include <fogmath/batch.h>

#include "peers.h"

#define RACE_MOST_CONTENDERS 16

/* A back end of ours, and the peers of the same width. */
typedef struct {
    const fog_backend *ours;
    const peer_set *peers;
} race_width;

typedef struct {
    race_width widths[3]; /* those that this processor has, scalar last */
    size_t width_count;
    int32_t rounds;
    bool is_emulated; /* then only the results count, and no time is shown */
    const char *filter, *machine;
    FILE *csv;
    int32_t wrong_count;
} race_meeting;

typedef struct {
    double largest; /* over the results that are not NaN */
    double nan_share;
} race_error;

typedef struct race_contender race_contender;
struct race_contender {
    const char *name, *lanes;
    void (*run)(const race_contender *self, void *work);
    void (*function)(void);        /* what `run` calls, cast to its true type */
    const void *input;             /* for `run` and the judge, where contenders' inputs differ */
    const race_contender *against; /* the ratio is this contender's time over that one's */
    bool is_rival;                 /* that ratio is one for the manual's table */
    size_t item_count;             /* if it takes fewer than the race has, or 0 */
    double bound;                  /* the error that it must keep, or 0 */
    bool is_limit;                 /* it only moves bytes, so it has no error */
};

typedef struct {
    const char *name, *item, *error_unit;
    size_t item_count;
    void *work;
    void *output; /* filled with NaNs before a contender is judged */
    size_t output_size;
    race_error (*judge)(const race_contender *contender, const void *work);
    bool uses_threads;
    int32_t most_rounds; /* or 0 */
    race_contender contenders[RACE_MOST_CONTENDERS];
    size_t contender_count;
} race;

bool race_is_wanted(const race_meeting *meeting, const char *name);
const race_contender *race_enter(race *event, race_contender contender);
void race_write_heading(const race_meeting *meeting);
void race_run(race_meeting *meeting, const race *event);

/* Adds one result to an error, as one of `count`. */
void race_note_error(race_error *error, double distance, size_t count);

/* Memory that begins on a cache line. Exits if there is none. */
void *race_allocate(size_t size);

fog_scene_backend race_scene_backend(const fog_backend *backend);

void race_rays(race_meeting *meeting);
void race_frames(race_meeting *meeting);
void race_planet(race_meeting *meeting);
void race_sky(race_meeting *meeting);
void race_looks(race_meeting *meeting);
void race_froxels(race_meeting *meeting);
void race_conversions(race_meeting *meeting);

#endif
