/* A small seeded generator (SplitMix64), so that every sweep and test repeats exactly.
 *
 *     check_random random = {seed}; */
#ifndef FOGMATH_BASE_RANDOM_H
#define FOGMATH_BASE_RANDOM_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} check_random;

static inline uint64_t check_random_bits(check_random *random) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Uniform in [0, 1). */
static inline double check_random_unit(check_random *random) {
    return ldexp((double)(check_random_bits(random) >> 11), -53);
}

static inline double check_random_uniform(check_random *random, double low, double high) {
    return low + (high - low) * check_random_unit(random);
}

/* Uniform in the logarithm, between two positive bounds. */
static inline double check_random_log(check_random *random, double low, double high) {
    return exp(check_random_uniform(random, log(low), log(high)));
}

/* One of 0 to count - 1. */
static inline uint64_t check_random_below(check_random *random, uint64_t count) {
    return check_random_bits(random) % count;
}

static inline bool check_random_chance(check_random *random, double probability) {
    return check_random_unit(random) < probability;
}

/* -1 or 1. */
static inline double check_random_sign(check_random *random) {
    return check_random_chance(random, 0.5) ? -1.0 : 1.0;
}

#endif
