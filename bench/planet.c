/* Transmittance on a planet, beside a march and two approximations of the Chapman function. */
#include <stdlib.h>

#include "base/random.h"
#include "planet_peers.h"
#include "race.h"

#define RAY_COUNT 1024
#define RADIUS 6371000.0f

typedef struct {
    float height[RAY_COUNT], slope[RAY_COUNT], ray_length[RAY_COUNT], out[RAY_COUNT];
    fog_layer layer;
} planet_work;

/* From up to 400 km, to the ground, to the sky or to something on the way. Over the limb, every ray
 * dips and climbs again, which doubles fogmath's work. */
static void make_rays(planet_work *work, const bool over_limb) {
    check_random random = {1};
    for (size_t i = 0; i < RAY_COUNT; i++) {
        const float height = (float)check_random_log(&random, 2.0, 4e5);
        const double horizon = -sqrt(height * (2.0 * RADIUS + height)) / (RADIUS + height);
        const float slope = (float)(over_limb ? horizon * check_random_uniform(&random, 0.1, 0.999)
                                              : check_random_uniform(&random, -1.0, 1.0));
        const bool is_cut = !over_limb && check_random_chance(&random, 0.5);
        work->height[i] = height;
        work->slope[i] = slope;
        work->ray_length[i] =
            fminf(fog_planet_ground_distance(RADIUS, height, slope),
                  is_cut ? (float)check_random_log(&random, 10.0, 1e6) : INFINITY);
    }
}

static void run_rays(const race_contender *self, void *untyped) {
    planet_work *work = untyped;
    ((planet_function *)self->function)(work->out, work->layer, RADIUS, work->height, work->slope,
                                        work->ray_length, RAY_COUNT);
}

static race_error judge_rays(const race_contender *contender, const void *untyped) {
    (void)contender;
    const planet_work *work = untyped;
    race_error error = {0};
    for (size_t i = 0; i < RAY_COUNT; i++) {
        const float right = fog_planet_transmittance(work->layer, RADIUS, work->height[i],
                                                     work->slope[i], work->ray_length[i]);
        race_note_error(&error, work->out[i] - right, RAY_COUNT);
    }
    return error;
}

typedef struct {
    const char *name;
    planet_function *ours;
    const planet_peer_set *peers;
} planet_width;

#define WIDTH(lanes, name)                                                                         \
    { name, fog_impl_##lanes##_batch_planet_transmittance, &planet_peers_##lanes }

static const planet_width *width_named(const char *name) {
    static const planet_width widths[] = {FOG_IMPL_VECTOR_BACKENDS(WIDTH) WIDTH(wide, "portable")};
    const planet_width *found = widths;
    while (strcmp(found->name, name) != 0) {
        found++;
    }
    return found;
}

static void race_layer(race_meeting *meeting, const char *name, const fog_layer layer,
                       const bool over_limb) {
    if (!race_is_wanted(meeting, name)) {
        return;
    }
    planet_work *work = race_allocate(sizeof *work);
    work->layer = layer;
    make_rays(work, over_limb);
    race event = {.name = name,
                  .item = "ray",
                  .error_unit = "transmittance",
                  .item_count = RAY_COUNT,
                  .work = work,
                  .output = work->out,
                  .output_size = sizeof work->out,
                  .judge = judge_rays};
    for (size_t i = 0; i < meeting->width_count; i++) {
        const planet_width *width = width_named(meeting->widths[i].ours->name);
        const char *const names[] = {"fogmath", "march of 16", "Schueler", "Huestis"};
        planet_function *const functions[] = {width->ours, width->peers->march,
                                              width->peers->schueler, width->peers->huestis};
        const race_contender *ours = NULL;
        for (size_t j = 0; j < 4; j++) {
            const race_contender *entered =
                race_enter(&event, (race_contender){.name = names[j],
                                                    .lanes = width->name,
                                                    .run = run_rays,
                                                    .function = (void (*)(void))functions[j],
                                                    .against = ours,
                                                    .bound = j == 0 ? 1e-5 : 0.0});
            ours = j == 0 ? entered : ours;
        }
    }
    race_run(meeting, &event);
    free(work);
}

void race_planet(race_meeting *meeting) {
    const fog_layer air = {1.35e-5f, 1.0f / 8000.0f, 0.0f, FOG_PROFILE_EXPONENTIAL};
    const fog_layer mist = {1e-3f, 1.0f / 50.0f, 0.0f, FOG_PROFILE_EXPONENTIAL};
    race_layer(meeting, "planet air", air, false);
    race_layer(meeting, "planet mist", mist, false);
    race_layer(meeting, "planet limb", air, true);
}
