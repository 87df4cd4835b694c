/* A call that checks how a back end walks its arrays. */
#include "accuracy/calls.h"

#include <err.h>
#include <string.h>
#include <sys/mman.h>

/* A span is a whole number of pages on any system. */
enum { SPAN = 1 << 16, MOST = 1100, INPUTS = 3, MARGIN = 64, UNUSED = 0xa5 };

typedef struct {
    const fog_backend *backend;
    array_function function;
    int32_t setting; /* picks the profile, law or encoding */
    size_t in_size, out_size;
} subject;

static void run(const subject *s, void *out, void *const in[INPUTS], size_t count) {
    const fog_backend *const b = s->backend;
    const fog_layer layer = {0.02F, 0.1F, 1, s->setting % 3};
    const fog_fade fade = {0.02F, 3, 90, 0.9F, s->setting % 4};
    const fog_depth_range range = {0.1F, 1000, s->setting};
    switch (s->function) {
    case ARRAY_TRANSMITTANCE:
        b->transmittance(out, in[0], count);
        return;
    case ARRAY_OPACITY:
        b->opacity(out, in[0], count);
        return;
    case ARRAY_OPTICAL_DEPTH:
        b->optical_depth(out, layer, in[0], in[1], in[2], count);
        return;
    case ARRAY_RAY_TRANSMITTANCE:
        b->ray_transmittance(out, layer, in[0], in[1], in[2], count);
        return;
    case ARRAY_FADE_TRANSMITTANCE:
        b->fade_transmittance(out, fade, in[0], count);
        return;
    case ARRAY_FADE_OPACITY:
        b->fade_opacity(out, fade, in[0], count);
        return;
    case ARRAY_VIEW_DEPTH:
        b->view_depth(out, range, in[0], count);
        return;
    case ARRAY_STORED_DEPTH:
        b->stored_depth(out, range, in[0], count);
        return;
    case ARRAY_RADIAL_DISTANCE:
        b->radial_distance(out, in[0], in[1], in[2], count);
        return;
    case ARRAY_SRGB_ENCODE:
        b->srgb_encode(out, in[0], count);
        return;
    case ARRAY_SRGB_DECODE:
        b->srgb_decode(out, in[0], count);
        return;
    case ARRAY_SRGB8_DECODE:
        b->srgb8_decode(out, in[0], count);
        return;
    case ARRAY_SRGB8_ENCODE:
        b->srgb8_encode(out, in[0], count);
        return;
    default:
        b->srgb8_encode_dithered(out, in[0], in[1], count);
        return;
    }
}

/* The end of a buffer that is followed by a page that faults, so that reading too far is caught. */
static unsigned char *fenced_end(size_t index) {
    static unsigned char *ends[INPUTS + 1];
    if (ends[index] == NULL) {
        unsigned char *const memory = mmap(NULL, 2 * (size_t)SPAN, PROT_READ | PROT_WRITE,
                                           MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED || mprotect(memory + SPAN, SPAN, PROT_NONE) != 0) {
            err(2, "mmap");
        }
        ends[index] = memory + SPAN;
    }
    return ends[index];
}

/* Ordinary values with hard ones among them, which must not disturb their neighbours. */
static void fill(float values[INPUTS][MOST], check_random *random) {
    const float hard[] = {0, -0.0F, 1, -1, 1e-42F, 1e-9F, 1e9F, -3e38F, INFINITY, NAN};
    for (size_t i = 0; i < (size_t)INPUTS * MOST; i++) {
        const size_t array = i / MOST;
        const double ordinary =
            array == 1 ? check_random_uniform(random, -1, 1) : check_random_log(random, 1e-3, 200);
        values[array][i % MOST] =
            check_random_chance(random, 0.05)
                ? hard[check_random_below(random, sizeof hard / sizeof hard[0])]
                : (float)ordinary;
    }
}

static bool is_unused(const unsigned char *from, const unsigned char *to) {
    return from == to || (*from == UNUSED && memcmp(from, from + 1, (size_t)(to - from) - 1) == 0);
}

/* Any NaN matches any other. */
static bool matches(const subject *s, const unsigned char *got, const unsigned char *alone) {
    float a = 0, b = 0;
    memcpy(&a, got, s->out_size);
    memcpy(&b, alone, s->out_size);
    return memcmp(got, alone, s->out_size) == 0 || (isnan(a) && isnan(b));
}

/* The arrays end `slack` elements before their fences. `target` is the input to overwrite, or
 * INPUTS for an output of its own. */
static bool agrees(const subject *s, float values[INPUTS][MOST], const unsigned char *alone,
                   size_t count, size_t slack, size_t target) {
    void *arrays[INPUTS + 1];
    for (size_t i = 0; i <= INPUTS; i++) {
        const size_t size = i < INPUTS ? s->in_size : s->out_size;
        unsigned char *const first = fenced_end(i) - (count + slack * (i + 1)) * size;
        memset(first - MARGIN, UNUSED, (size_t)(fenced_end(i) - first) + MARGIN);
        arrays[i] = i < INPUTS ? memcpy(first, values[i], count * size) : first;
    }
    unsigned char *const out = arrays[target];
    run(s, out, arrays, count);
    bool same =
        is_unused(out - MARGIN, out) && is_unused(out + count * s->out_size, fenced_end(target));
    for (size_t i = 0; i < count; i++) {
        same = same && matches(s, out + i * s->out_size, alone + i * s->out_size);
    }
    return same;
}

/* Takes an array_function and a setting. Returns the first count at which the array form differs
 * from itself run on each element alone, or writes outside its output; and -1 if there is none. */
static double first_bad_count(call_form form, const double *in) {
    const array_function function = (array_function)in[0];
    const subject s = {form.backend, function, (int32_t)in[1],
                       function == ARRAY_SRGB8_DECODE ? 1 : sizeof(float),
                       function >= ARRAY_SRGB8_ENCODE ? 1 : sizeof(float)};
    float values[INPUTS][MOST], results[MOST];
    unsigned char *const alone = (unsigned char *)results;
    check_random random = {(uint64_t)in[1]};
    fill(values, &random);
    for (size_t i = 0; i < MOST; i++) {
        void *const one[INPUTS] = {(unsigned char *)values[0] + i * s.in_size, &values[1][i],
                                   &values[2][i]};
        run(&s, alone + i * s.out_size, one, 1);
    }
    /* Every count up to a few vectors, and then those around each multiple of 64. */
    for (size_t count = 0; count<MOST; count += count> 130 && count % 64 == 1 ? 62 : 1) {
        const size_t in_place = s.in_size == s.out_size ? count % INPUTS : INPUTS;
        if (!agrees(&s, values, alone, count, 0, INPUTS) ||
            !agrees(&s, values, alone, count, 1 + count / 3 % 15, in_place)) {
            return (double)count;
        }
    }
    return -1;
}

const call_entry calls_for_arrays[] = {CALL(first_bad_count), {NULL, NULL}};
