/* Height-fog transmittance: arrays that fit in the first-level cache, and single calls. */
#include <stdlib.h>

#include "base/random.h"
#include "race.h"
#include "textbook.h"

#define RAY_COUNT 1024

typedef struct {
    float height[RAY_COUNT], slope[RAY_COUNT], ray_length[RAY_COUNT];
} ray_set;

typedef struct {
    ray_set ordinary, mixed;
    float out[RAY_COUNT];
    fog_layer layer;
} ray_work;

/* Ordinary rays stop at the ground, so no exponent sends libmvec down its slow path. The mix turns
 * half of them, at random, into level rays, infinite rays and rays from far above. */
static void make_rays(ray_work *work) {
    check_random random = {1};
    work->layer = (fog_layer){0.02f, 0.05f, 3.5f, FOG_PROFILE_EXPONENTIAL};
    for (size_t i = 0; i < RAY_COUNT; i++) {
        const double height = check_random_uniform(&random, 0.5, 100.0);
        const double slope = check_random_uniform(&random, -1.0, 1.0);
        const double reach = check_random_log(&random, 1.0, 1000.0);
        work->ordinary.height[i] = (float)height;
        work->ordinary.slope[i] = (float)slope;
        work->ordinary.ray_length[i] = (float)(slope < 0.0 ? fmin(reach, -height / slope) : reach);
    }
    ray_set *mixed = &work->mixed;
    *mixed = work->ordinary;
    for (size_t i = 0; i < RAY_COUNT; i++) {
        const double kind = check_random_uniform(&random, 0.0, 12.0);
        if (kind < 2.0) {
            mixed->slope[i] = kind < 1.0 ? 0.0f : mixed->slope[i] * 1e-8f;
        } else if (kind < 4.0) {
            mixed->ray_length[i] = INFINITY;
        } else if (kind < 6.0) {
            mixed->height[i] = (float)check_random_log(&random, 1e3, 1e6);
            mixed->ray_length[i] = mixed->height[i] / fabsf(mixed->slope[i]);
        }
    }
}

static void run_rays(const race_contender *self, void *untyped) {
    ray_work *work = untyped;
    const ray_set *rays = self->input;
    ((ray_function *)self->function)(work->out, work->layer, rays->height, rays->slope,
                                     rays->ray_length, RAY_COUNT);
}

static race_error judge_rays(const race_contender *contender, const void *untyped) {
    const ray_work *work = untyped;
    const ray_set *rays = contender->input;
    const fog_layer_d layer = {work->layer.density, work->layer.falloff, work->layer.base,
                               work->layer.profile};
    race_error error = {0};
    for (size_t i = 0; i < RAY_COUNT; i++) {
        const double right =
            fog_ray_transmittance_d(layer, rays->height[i], rays->slope[i], rays->ray_length[i]);
        race_note_error(&error, work->out[i] - right, RAY_COUNT);
    }
    return error;
}

static race ray_race(const char *name, ray_work *work) {
    return (race){.name = name,
                  .item = "ray",
                  .error_unit = "transmittance",
                  .item_count = RAY_COUNT,
                  .work = work,
                  .output = work->out,
                  .output_size = sizeof work->out,
                  .judge = judge_rays};
}

static race_contender ray_contender(const char *name, const char *lanes, ray_function *function,
                                    const ray_set *rays, const race_contender *against,
                                    const bool is_rival) {
    return (race_contender){.name = name,
                            .lanes = lanes,
                            .run = run_rays,
                            .function = (void (*)(void))function,
                            .input = rays,
                            .against = against,
                            .is_rival = is_rival};
}

static const race_contender *enter_ours(race *event, const char *name, const char *lanes,
                                        ray_function *function, const ray_set *rays,
                                        const race_contender *against, const bool is_rival) {
    race_contender ours = ray_contender(name, lanes, function, rays, against, is_rival);
    ours.bound = 2e-7;
    return race_enter(event, ours);
}

static void race_arrays(race_meeting *meeting, ray_work *work, const bool is_mixed) {
    race event = ray_race(is_mixed ? "mixed rays" : "ordinary rays", work);
    const ray_set *rays = is_mixed ? &work->mixed : &work->ordinary;
    for (size_t i = 0; i < meeting->width_count; i++) {
        const peer_set *peers = meeting->widths[i].peers;
        ray_function *function = meeting->widths[i].ours->ray_transmittance;
        const char *lanes = peers->backend;
        const race_contender *ours =
            enter_ours(&event, "fogmath", lanes, function, rays, NULL, false);
        if (is_mixed) {
            enter_ours(&event, "fogmath on ordinary", lanes, function, &work->ordinary, ours, true);
        }
        race_enter(&event, ray_contender(peers->has_libmvec ? "textbook libmvec" : "textbook expf",
                                         lanes, peers->textbook_rays, rays, ours,
                                         !is_mixed && peers->has_libmvec));
        if (peers->sleef_rays != NULL) {
            race_enter(&event, ray_contender("stable SLEEF", lanes, peers->sleef_rays, rays, ours,
                                             !is_mixed));
        }
        if (!is_mixed) {
            race_contender limit =
                ray_contender("read and write", lanes, peers->stream_rays, rays, ours, false);
            limit.is_limit = true;
            race_enter(&event, limit);
        }
    }
    if (race_is_wanted(meeting, event.name)) {
        race_run(meeting, &event);
    }
}

/* Both are called through a pointer that the compiler cannot see, so nothing leaves the call. */
typedef float one_ray_function(fog_layer layer, float height, float slope, float ray_length);

static void run_calls(const race_contender *self, void *untyped) {
    ray_work *work = untyped;
    const ray_set *rays = self->input;
    one_ray_function *function = (one_ray_function *)self->function;
    for (size_t i = 0; i < RAY_COUNT; i++) {
        work->out[i] = function(work->layer, rays->height[i], rays->slope[i], rays->ray_length[i]);
    }
}

static void race_calls(race_meeting *meeting, ray_work *work) {
    race event = ray_race("one call", work);
    race_contender contender = {.name = "fogmath on mixed",
                                .lanes = "scalar",
                                .run = run_calls,
                                .function = (void (*)(void))fog_ray_transmittance,
                                .input = &work->mixed,
                                .bound = 1e-7};
    contender.against = race_enter(&event, contender);
    contender.name = "fogmath";
    contender.input = &work->ordinary;
    contender.is_rival = true;
    const race_contender *ours = race_enter(&event, contender);
    race_enter(&event, (race_contender){.name = "textbook expf",
                                        .lanes = "scalar",
                                        .run = run_calls,
                                        .function = (void (*)(void))textbook_transmittance,
                                        .input = &work->ordinary,
                                        .against = ours,
                                        .is_rival = true});
    if (race_is_wanted(meeting, event.name)) {
        race_run(meeting, &event);
    }
}

void race_rays(race_meeting *meeting) {
    ray_work *work = race_allocate(sizeof *work);
    make_rays(work);
    race_arrays(meeting, work, false);
    race_arrays(meeting, work, true);
    race_calls(meeting, work);
    free(work);
}
