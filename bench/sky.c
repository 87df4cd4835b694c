/* Earth's air and haze in the sun, as multiples of the plain pass. The limit is 400. */
#include <stdlib.h>

#include "look.h"
#include "race.h"

enum { WIDTH = 1920, ROWS = 24, PIXELS = WIDTH * ROWS, JUDGED_EVERY = 61 };

typedef struct {
    look plain;
    fog_pass pass;
    fog_scene earth;
    float pixels[9 * PIXELS], depth[PIXELS];
} sky_work;

typedef struct {
    const char *name;
    float height, pitch, sun_slope; /* a height of 0 is the frame of the looks */
} sky_view;

static void make_earth(fog_scene *earth, const float sun_slope) {
    static const fog_layer layers[] = {{1.35e-5f, 1.25e-4f, 0.0f, FOG_PROFILE_EXPONENTIAL},
                                       {2.2e-5f, 8.3e-4f, 0.0f, FOG_PROFILE_EXPONENTIAL}};
    static const fog_layer_material materials[] = {
        {{0.43f, 1.0f, 2.45f}, {1.0f, 1.0f, 1.0f}, {0, 0, 0}, FOG_PHASE_RAYLEIGH, 0.0f},
        {{1.0f, 1.0f, 1.0f}, {0.9f, 0.9f, 0.9f}, {0, 0, 0}, FOG_PHASE_HENYEY_GREENSTEIN, 0.76f}};
    fog_scene_defaults(earth);
    earth->planet_radius = 6371000.0f;
    earth->layers = layers;
    earth->layer_materials = materials;
    earth->layer_count = 2;
    earth->ambient = (fog_rgb){0.0f, 0.0f, 0.0f};
    earth->sun = (fog_sun){{0.35f, sun_slope, -1.0f}, {15.0f, 15.0f, 15.0f}};
    earth->tolerance = 1e-3f;
}

/* Nothing but the planet and its sky, so that every ray is long. */
static void make_bare_view(sky_work *work, const sky_view *view) {
    const fog_depth_range radial = {0.0f, INFINITY, FOG_DEPTH_ENCODING_RADIAL};
    fog_camera_look_at(&work->pass.camera, (fog_vec3){0.0f, view->height, 0.0f},
                       (fog_vec3){0.0f, view->height + 1e3f * view->pitch, -1e3f}, work->pass.up,
                       1.0f, 16.0f / 9.0f, radial, FOG_ORIGIN_TOP_LEFT);
    work->pass.depth = fog_image_interleaved(work->depth, FOG_FORMAT_FLOAT, 1, WIDTH);
    for (size_t i = 0; i < PIXELS; i++) {
        const fog_ray ray = fog_pass_ray(&work->pass, i % WIDTH, i / WIDTH, 1.0f);
        work->depth[i] =
            fog_planet_ground_distance(work->earth.planet_radius, view->height, ray.direction.y);
    }
}

static void run_plain(const race_contender *self, void *untyped) {
    const sky_work *work = untyped;
    ((const fog_backend *)self->input)->pass(&work->plain.pass, 0, ROWS);
}

static void run_sky(const race_contender *self, void *untyped) {
    const sky_work *work = untyped;
    race_scene_backend(self->input).pass(&work->pass, &work->earth, 0, ROWS);
}

/* Green, against the scalar tracer at its tightest. */
static race_error judge_sky(const race_contender *contender, const void *untyped) {
    (void)contender;
    const sky_work *work = untyped;
    const float *const before = work->pass.input.channels[1], *const after =
                                                                  work->pass.output.channels[1];
    const float *const depth = work->pass.depth.channels[0];
    fog_scene tight = work->earth;
    tight.tolerance = 1e-6f;
    race_error error = {0};
    for (size_t i = 0; i < PIXELS; i += JUDGED_EVERY) {
        const fog_segment fog =
            fog_scene_segment(&tight, fog_pass_ray(&work->pass, i % WIDTH, i / WIDTH, depth[i]));
        const double right = fog.transmittance.g * before[4 * i] + fog.in_scatter.g;
        race_note_error(&error, (after[4 * i] - right) / fmax(right, 1.0), PIXELS / JUDGED_EVERY);
    }
    return error;
}

static void race_view(race_meeting *meeting, sky_work *work, const sky_view *view) {
    look_frame(&work->plain, work->pixels, WIDTH, ROWS);
    look_fill(&work->plain, &(look_recipe){.air = LOOK_MIST});
    work->pass = work->plain.pass;
    make_earth(&work->earth, view->sun_slope);
    if (view->height > 0.0f) {
        make_bare_view(work, view);
    }
    race event = {.name = view->name,
                  .item = "pixel",
                  .error_unit = "light",
                  .item_count = PIXELS,
                  .work = work,
                  .output = work->pixels,
                  .output_size = 4 * (size_t)PIXELS * sizeof(float),
                  .judge = judge_sky};
    /* The portable back end, which comes last, is the scalar tracer. */
    for (size_t i = 0; i + 1 < meeting->width_count; i++) {
        const fog_backend *backend = meeting->widths[i].ours;
        const race_contender plain = {.name = "plain pass",
                                      .lanes = backend->name,
                                      .run = run_plain,
                                      .input = backend,
                                      .is_limit = true};
        race_enter(&event, (race_contender){.name = "fogmath",
                                            .lanes = backend->name,
                                            .run = run_sky,
                                            .input = backend,
                                            .against = race_enter(&event, plain),
                                            .bound = 1e-3});
    }
    race_run(meeting, &event);
}

void race_sky(race_meeting *meeting) {
    static const sky_view views[] = {{"sky by day", 0.0f, 0.0f, 0.6f},
                                     {"sky at sunset", 0.0f, 0.0f, 0.02f},
                                     {"sky over open sea", 3.0f, 0.0f, 0.02f},
                                     {"sky from orbit", 4e5f, -0.35f, 0.1f}};
    sky_work *work = race_allocate(sizeof *work);
    for (size_t i = 0; i < sizeof views / sizeof views[0]; i++) {
        if (race_is_wanted(meeting, views[i].name)) {
            race_view(meeting, work, &views[i]);
        }
    }
    free(work);
}
