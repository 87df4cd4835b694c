/* What a path tracer pays to draw a distance through two layers, beside one. Every round runs each
 * contender once, and a ratio is the median over rounds. */
#include "base/random.h"

#include <fogmath/inverse.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { RAYS = 4096, ROUNDS = 101 };

typedef struct {
    float height, slope, ray_length, uniform[2];
} path;

typedef struct {
    const char *name;
    fog_layer layers[2];
} fog;

static const fog FOGS[] = {
    {"mist and haze",
     {{0.05f, 0.3f, 0, FOG_PROFILE_EXPONENTIAL}, {0.01f, 0.01f, 0, FOG_PROFILE_EXPONENTIAL}}},
    {"thick, and alike",
     {{0.3f, 0.1f, 0, FOG_PROFILE_EXPONENTIAL}, {0.2f, 0.03f, 0, FOG_PROFILE_EXPONENTIAL}}},
    {"capped and ramp", {{0.05f, 0.1f, 3, FOG_PROFILE_CAPPED}, {0.1f, 0.2f, 8, FOG_PROFILE_RAMP}}},
};

/* A caller uses every field, so none may be optimised away. */
static float used(const fog_distance_sample s) {
    return (s.escaped ? 0 : s.distance) + s.pdf + s.transmittance;
}

static float one(const fog_layer *layers, const path *p) {
    return used(fog_sample_distance(layers[0], p->height, p->slope, p->ray_length, p->uniform[0]));
}

static float apart(const fog_layer *layers, const path *p) {
    return one(layers, p) +
           used(fog_sample_distance(layers[1], p->height, p->slope, p->ray_length, p->uniform[1]));
}

static float summed(const fog_layer *layers, const path *p) {
    return used(fog_layers_sample_distance(layers, 2, p->height, p->slope, 0, p->ray_length,
                                           p->uniform[0]));
}

static float nearest(const fog_layer *layers, const path *p) {
    size_t layer;
    return used(fog_layers_sample_nearest(&layer, layers, 2, p->height, p->slope, 0, p->ray_length,
                                          p->uniform)) +
           (float)layer;
}

enum { ONE, APART, SUMMED, NEAREST, CONTENDERS };
static float (*const volatile RUN[CONTENDERS])(const fog_layer *, const path *) = {one, apart,
                                                                                   summed, nearest};

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

static int compare(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median_ratio(const double *times, const double *against) {
    double ratios[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        ratios[i] = times[i] / (against != NULL ? against[i] : RAYS);
    }
    qsort(ratios, ROUNDS, sizeof *ratios, compare);
    return ratios[ROUNDS / 2];
}

int main(void) {
    /* Bounces go any way from up to 20 above the ground. They end on it, on a wall or in the sky.
     */
    static path paths[RAYS];
    check_random random = {1};
    for (path *p = paths; p < paths + RAYS; p++) {
        p->height = (float)check_random_uniform(&random, 0, 20);
        p->slope = (float)check_random_uniform(&random, -1, 1);
        const float wall =
            check_random_chance(&random, 0.5) ? INFINITY : (float)check_random_log(&random, 5, 500);
        p->ray_length = p->slope < 0 ? fminf(wall, -p->height / p->slope) : wall;
        p->uniform[0] = (float)check_random_unit(&random);
        p->uniform[1] = (float)check_random_unit(&random);
    }
    printf("%-18s %12s %22s %22s\n", "two layers", "one, in ns", "summed / one (to 4)",
           "nearest / apart (to 1)");
    for (const fog *f = FOGS; f < FOGS + sizeof FOGS / sizeof *FOGS; f++) {
        double times[CONTENDERS][ROUNDS];
        for (size_t i = 0; i < (size_t)ROUNDS * CONTENDERS; i++) {
            const double start = nanoseconds();
            for (const path *p = paths; p < paths + RAYS; p++) {
                RUN[i % CONTENDERS](f->layers, p);
            }
            times[i % CONTENDERS][i / CONTENDERS] = nanoseconds() - start;
        }
        printf("%-18s %12.1f %22.2f %22.2f\n", f->name, median_ratio(times[ONE], NULL),
               median_ratio(times[SUMMED], times[ONE]), median_ratio(times[NEAREST], times[APART]));
    }
    return 0;
}
