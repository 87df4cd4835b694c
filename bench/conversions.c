/* sRGB and depth, on arrays that fit in the first-level cache. */
#include <stdlib.h>

#include "base/random.h"
#include "race.h"

#define VALUE_COUNT 2048

typedef struct {
    float in[VALUE_COUNT], tan_x[VALUE_COUNT], tan_y[VALUE_COUNT];
    float out[VALUE_COUNT];
    double right[VALUE_COUNT];
} conversion_work;

static const fog_depth_range planes = {0.1f, 1000.0f, FOG_DEPTH_ENCODING_STANDARD};

static void run_map(const race_contender *self, void *untyped) {
    conversion_work *work = untyped;
    ((map_function *)self->function)(work->out, work->in, VALUE_COUNT);
}

static void run_srgb8(const race_contender *self, void *untyped) {
    conversion_work *work = untyped;
    ((srgb8_function *)self->function)((uint8_t *)work->out, work->in, VALUE_COUNT);
}

static void run_depth(const race_contender *self, void *untyped) {
    conversion_work *work = untyped;
    ((depth_function *)self->function)(work->out, planes, work->in, VALUE_COUNT);
}

static void run_radial(const race_contender *self, void *untyped) {
    conversion_work *work = untyped;
    ((radial_function *)self->function)(work->out, work->in, work->tan_x, work->tan_y, VALUE_COUNT);
}

static race_error judge_floats(const race_contender *contender, const void *untyped) {
    (void)contender;
    const conversion_work *work = untyped;
    race_error error = {0};
    for (size_t i = 0; i < VALUE_COUNT; i++) {
        const double ulp = ldexp(1.0, ilogb(work->right[i]) - (FLT_MANT_DIG - 1));
        race_note_error(&error, (work->out[i] - work->right[i]) / ulp, VALUE_COUNT);
    }
    return error;
}

static race_error judge_codes(const race_contender *contender, const void *untyped) {
    (void)contender;
    const conversion_work *work = untyped;
    race_error error = {0};
    for (size_t i = 0; i < VALUE_COUNT; i++) {
        race_note_error(&error, ((const uint8_t *)work->out)[i] - work->right[i], VALUE_COUNT);
    }
    return error;
}

typedef enum { SRGB8, ENCODE, DECODE, VIEW_DEPTH, RADIAL, CONVERSION_COUNT } conversion;

static const struct {
    const char *name, *peer;
    void (*run)(const race_contender *, void *);
    void (*run_limit)(const race_contender *, void *);
    double bound;
} conversions[CONVERSION_COUNT] = {
    [SRGB8] = {"float to sRGB8", "stb table", run_srgb8, run_srgb8, 0.5},
    [ENCODE] = {"sRGB encode", "powf", run_map, run_map, 6.0},
    [DECODE] = {"sRGB decode", "powf", run_map, run_map, 6.0},
    [VIEW_DEPTH] = {"view depth", "plain formula", run_depth, run_map, 4.0},
    [RADIAL] = {"radial distance", "plain formula", run_radial, run_radial, 3.0},
};

static void make_values(conversion_work *work, const conversion which) {
    check_random random = {1};
    const fog_depth_range_d wide_planes = {planes.near_plane, planes.far_plane, planes.encoding};
    for (size_t i = 0; i < VALUE_COUNT; i++) {
        const double even = check_random_uniform(&random, 1e-3, 1.0);
        const float view_depth = (float)(0.1 * pow(1e4, even));
        const double tan_x = work->tan_x[i] = (float)check_random_uniform(&random, -1.4, 1.4);
        const double tan_y = work->tan_y[i] = (float)check_random_uniform(&random, -0.8, 0.8);
        if (which == VIEW_DEPTH) {
            work->in[i] = fog_stored_depth(planes, view_depth);
            work->right[i] = fog_view_depth_d(wide_planes, work->in[i]);
        } else if (which == RADIAL) {
            work->in[i] = view_depth;
            work->right[i] = view_depth * sqrt(1.0 + tan_x * tan_x + tan_y * tan_y);
        } else if (which == DECODE) {
            work->in[i] = (float)even;
            work->right[i] = fog_srgb_decode_d(work->in[i]);
        } else {
            work->in[i] = (float)fog_srgb_decode_d(even);
            work->right[i] = fog_srgb_encode_d(work->in[i]) * (which == SRGB8 ? 255.0 : 1.0);
        }
    }
}

static void enter_width(race *event, const race_width *width, const conversion which,
                        const bool is_vector) {
    typedef void (*any)(void);
    const fog_backend *ours = width->ours;
    const peer_set *peers = width->peers;
    const any functions[CONVERSION_COUNT][3] = {
        [SRGB8] = {(any)ours->srgb8_encode, (any)peers->stb_encode, (any)peers->stream_bytes},
        [ENCODE] = {(any)ours->srgb_encode, (any)peers->powf_encode, (any)peers->stream_floats},
        [DECODE] = {(any)ours->srgb_decode, (any)peers->powf_decode, (any)peers->stream_floats},
        [VIEW_DEPTH] = {(any)ours->view_depth, (any)peers->plain_view_depth,
                        (any)peers->stream_floats},
        [RADIAL] = {(any)ours->radial_distance, (any)peers->plain_radial_distance,
                    (any)peers->stream_three},
    };
    const race_contender *first =
        race_enter(event, (race_contender){.name = "fogmath",
                                           .lanes = ours->name,
                                           .run = conversions[which].run,
                                           .function = functions[which][0],
                                           .bound = conversions[which].bound});
    race_enter(event, (race_contender){.name = conversions[which].peer,
                                       .lanes = ours->name,
                                       .run = conversions[which].run,
                                       .function = functions[which][1],
                                       .against = first,
                                       .is_rival = is_vector});
    race_enter(event, (race_contender){.name = "read and write",
                                       .lanes = ours->name,
                                       .run = conversions[which].run_limit,
                                       .function = functions[which][2],
                                       .against = first,
                                       .is_limit = true});
}

void race_conversions(race_meeting *meeting) {
    conversion_work *work = race_allocate(sizeof *work);
    for (conversion which = SRGB8; which < CONVERSION_COUNT; which++) {
        race event = {.name = conversions[which].name,
                      .item = "value",
                      .error_unit = which == SRGB8 ? "codes" : "ULP",
                      .item_count = VALUE_COUNT,
                      .work = work,
                      .output = work->out,
                      .output_size = sizeof work->out,
                      .judge = which == SRGB8 ? judge_codes : judge_floats};
        if (!race_is_wanted(meeting, event.name)) {
            continue;
        }
        make_values(work, which);
        for (size_t i = 0; i < meeting->width_count; i++) {
            enter_width(&event, &meeting->widths[i], which, i + 1 < meeting->width_count);
        }
        race_run(meeting, &event);
    }
    free(work);
}
