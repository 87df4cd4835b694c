/* The looks, each beside plain mist, the scalar tracer and a ray marcher; and how their cost grows.
 * Errors are of the fogged colour, and are judged on one block of pixels in each row. */
#include <stdlib.h>

#include "look.h"
#include "race.h"

enum { WIDTH = 1920, ROWS = 24, SPARSE_WIDTH = 64, MOST_STEPS = 8192, MOST_CASES = 4 };

typedef struct {
    float pixels[9 * WIDTH * ROWS], sparse_pixels[9 * SPARSE_WIDTH * ROWS];
    look fog, mist,
        sparse; /* the last is the same fog in a narrower frame, for the scalar tracer */
    look cases[MOST_CASES];
    march_block blocks[ROWS];
    fog_segment right[ROWS][MARCH_RAYS];
    bool is_plain; /* it takes fog_batch_pass */
} look_work;

static size_t judged_pixel(const look_work *work, const size_t row, const size_t i) {
    const size_t width = work->fog.pass.width;
    return row * width + row * 7 % ROWS * (width - MARCH_RAYS) / (ROWS - 1) + i;
}

static const float *plane(const look_work *work, const size_t floats_before) {
    return work->pixels + floats_before * work->fog.pass.width * work->fog.pass.height;
}

/* Finds the judged pixels' rays and their right fog. The marcher ends the sky's rays at 500. */
static void prepare(look_work *work) {
    const fog_pass *pass = &work->fog.pass;
    fog_scene fine = work->fog.scene;
    fine.tolerance = 1e-6f;
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t i = 0; i < MARCH_RAYS; i++) {
            const size_t pixel = judged_pixel(work, row, i), column = pixel % pass->width;
            const float stored = plane(work, 8)[pixel];
            const fog_ray ray = fog_pass_ray(pass, column, row, stored);
            work->blocks[row].direction[0][i] = ray.direction.x;
            work->blocks[row].direction[1][i] = ray.direction.y;
            work->blocks[row].direction[2][i] = ray.direction.z;
            work->blocks[row].ray_length[i] = fminf(ray.ray_length, 500);
            work->right[row][i] =
                work->is_plain ? fog_segment_from_color(
                                     fog_pass_transmittance(pass, column, row, stored), pass->color)
                               : fog_scene_segment(&fine, ray);
        }
    }
}

static race_error judge_look(const race_contender *contender, const void *untyped) {
    (void)contender;
    const look_work *work = untyped;
    race_error error = {0};
    for (size_t j = 0; j < (size_t)ROWS * MARCH_RAYS; j++) {
        const size_t at = 4 * judged_pixel(work, j / MARCH_RAYS, j % MARCH_RAYS);
        const float *in = plane(work, 4) + at;
        const fog_segment fog = work->right[j / MARCH_RAYS][j % MARCH_RAYS];
        const float wanted[3] = {fog.transmittance.r * in[0] + fog.in_scatter.r,
                                 fog.transmittance.g * in[1] + fog.in_scatter.g,
                                 fog.transmittance.b * in[2] + fog.in_scatter.b};
        for (size_t c = 0; c < 3; c++) {
            race_note_error(&error, (work->pixels[at + c] - wanted[c]) / fmax(wanted[c], 1),
                            (size_t)3 * ROWS * MARCH_RAYS);
        }
    }
    return error;
}

static void run_pass(const race_contender *self, void *untyped) {
    (void)untyped;
    const look *fog = self->input;
    ((void (*)(const fog_pass *, size_t, size_t))self->function)(&fog->pass, 0, ROWS);
}

static void run_scene(const race_contender *self, void *untyped) {
    (void)untyped;
    const look *fog = self->input;
    ((void (*)(const fog_pass *, const fog_scene *, size_t, size_t))self->function)(
        &fog->pass, &fog->scene, 0, ROWS);
}

typedef struct {
    int32_t steps;
    char name[24];
} march_plan;

static void run_march(const race_contender *self, void *untyped) {
    look_work *work = untyped;
    for (size_t row = 0; row < ROWS; row++) {
        march_block *block = &work->blocks[row];
        ((march_function *)self->function)(block, &work->fog.scene, (fog_vec3){0, 3, 0},
                                           ((const march_plan *)self->input)->steps);
        const size_t first = 4 * judged_pixel(work, row, 0);
        for (size_t i = 0; i < (size_t)4 * MARCH_RAYS; i++) {
            const float surface = plane(work, 4)[first + i];
            work->pixels[first + i] =
                i % 4 == 3 ? surface
                           : block->through[i % 4][i / 4] * surface + block->light[i % 4][i / 4];
        }
    }
}

static double error_of(const race_contender *contender, look_work *work) {
    contender->run(contender, work);
    return judge_look(contender, work).largest;
}

/* Enters the marcher with the fewest steps that reach an error, on a ladder that rises by a
 * quarter; or, if none does, with those that come nearest. */
static void enter_marcher(race *event, march_plan *plan, const peer_set *peers,
                          const race_contender *ours, const double wanted) {
    const race_contender marcher = {.name = plan->name,
                                    .lanes = peers->backend,
                                    .run = run_march,
                                    .function = (void (*)(void))peers->march,
                                    .input = plan,
                                    .against = ours,
                                    .is_rival = true,
                                    .item_count = (size_t)ROWS * MARCH_RAYS};
    double least = INFINITY;
    int32_t best = plan->steps;
    for (; plan->steps <= MOST_STEPS && least > wanted; plan->steps += plan->steps / 4) {
        const double error = error_of(&marcher, event->work);
        best = error < least ? plan->steps : best;
        least = fmin(error, least);
    }
    plan->steps = best;
    snprintf(plan->name, sizeof plan->name, "%d steps", best);
    race_enter(event, marcher);
}

static race_contender contender_for(const look *fog, const fog_backend *backend,
                                    const bool is_plain) {
    return (race_contender){.name = "fogmath",
                            .lanes = backend->name,
                            .run = is_plain ? run_pass : run_scene,
                            .function = is_plain ? (void (*)(void))backend->pass
                                                 : (void (*)(void))race_scene_backend(backend).pass,
                            .input = fog,
                            .is_rival = true};
}

static race look_race(const char *name, look_work *work, const look *fog) {
    return (race){.name = name,
                  .item = "pixel",
                  .error_unit = "linear colour",
                  .item_count = fog->pass.width * fog->pass.height,
                  .work = work,
                  .output = work->pixels,
                  .output_size = 4 * fog->pass.width * fog->pass.height * sizeof(float),
                  .judge = judge_look,
                  .most_rounds = 9};
}

static void race_look(race_meeting *meeting, look_work *work, const look_recipe *recipe,
                      const bool has_marcher) {
    look_fill(&work->fog, recipe);
    look_fill(&work->sparse, recipe);
    prepare(work);
    race event = look_race(recipe->name, work, &work->fog);
    event.most_rounds = work->is_plain ? 0 : event.most_rounds;
    march_plan plans[2][2];
    for (size_t i = 0; i == 0 || i + 1 < meeting->width_count; i++) {
        const race_width *width = &meeting->widths[i];
        race_contender mist = contender_for(&work->mist, width->ours, true);
        race_contender ours = contender_for(&work->fog, width->ours, work->is_plain);
        mist.name = "mist alone";
        mist.is_limit = true;
        mist.is_rival = false;
        ours.against = race_enter(&event, mist);
        ours.bound = work->is_plain ? 1e-6 : (double)work->fog.scene.tolerance;
        const race_contender *entered = race_enter(&event, ours);
        if (!work->is_plain && !meeting->is_emulated) {
            race_enter(&event, (race_contender){.name = "scalar tracer",
                                                .lanes = ours.lanes,
                                                .run = run_scene,
                                                .function = (void (*)(void))fog_scene_pass,
                                                .input = &work->sparse,
                                                .against = entered,
                                                .is_limit = true,
                                                .is_rival = true,
                                                .item_count = (size_t)SPARSE_WIDTH * ROWS});
        }
        if (has_marcher && !meeting->is_emulated) {
            plans[i][0].steps = 4;
            enter_marcher(&event, &plans[i][0], width->peers, entered, ours.bound);
            plans[i][1].steps = plans[i][0].steps;
            enter_marcher(&event, &plans[i][1], width->peers, entered, error_of(entered, work));
        }
    }
    race_run(meeting, &event);
}

typedef struct {
    const char *name;
    size_t width; /* of a frame that is the middle of the looks' own */
    look_recipe cases[MOST_CASES];
} series;

/* Each case against the one before it. The looks and the tests judge these kernels. */
static void race_series(race_meeting *meeting, look_work *work, const series *growth,
                        size_t lanes) {
    const float half = 0.5f * (float)growth->width / WIDTH;
    race_contender contender = {0};
    race event = look_race(growth->name, work, &work->fog);
    event.item_count = growth->width * ROWS;
    event.most_rounds = 5;
    for (size_t i = 0; i < MOST_CASES && growth->cases[i].name != NULL; i++) {
        look *fog = &work->cases[i];
        fog->pass = work->fog.pass;
        fog->pass.width = growth->width;
        fog->pass.depth.channels[0] =
            (float *)fog->pass.depth.channels[0] + (WIDTH - growth->width) / 2;
        fog_camera_crop(&fog->pass.camera, 0.5f - half, 0, 0.5f + half, 1);
        look_fill(fog, &growth->cases[i]);
        const race_contender *before = contender.against;
        contender = contender_for(fog, meeting->widths[lanes].ours, false);
        contender.name = growth->cases[i].name;
        contender.against = before;
        contender.is_limit = true;
        contender.against = race_enter(&event, contender);
    }
    race_run(meeting, &event);
}

#define EVERYTHING .has_sun = true, .lamps = 4, .volumes = 16, .soft_edge = 1.5f

void race_looks(race_meeting *meeting) {
    enum { PLAIN = 3, MARCHED = 9 };
    static const look_recipe looks[] = {
        {.name = "look: mist from a start distance", .air = LOOK_STARTED},
        {.name = "look: capped mist", .air = LOOK_CAPPED},
        {.name = "look: mist and a second layer", .air = LOOK_TWO_LAYERS},
        {.name = "look: tinted mist and its sun", .air = LOOK_TINTED, .has_sun = true},
        {.name = "look: 4 lamps in uniform fog", .air = LOOK_UNIFORM, .lamps = 4},
        {.name = "look: 4 lamps in mist", .lamps = 4},
        {.name = "look: 16 hard volumes", .volumes = 16},
        {.name = "look: 16 soft volumes", .volumes = 16, .soft_edge = 1.5f},
        {.name = "look: soft volumes + lamps + sun", EVERYTHING},
        {.name = "look: two coloured layers and a sun", .air = LOOK_TWO_COLORS, .has_sun = true},
        {.name = "look: 4 spots in mist", .spots = 4},
        {.name = "look: 16 textured volumes", .volumes = 16, .has_texture = true},
        {.name = "look: 16 hard volumes that shadow the sun",
         .has_sun = true,
         .has_shadows = true,
         .volumes = 16}};
    static const series growths[] = {{"growth: lamps",
                                      128,
                                      {{.name = "10", .lamps = 10},
                                       {.name = "100", .lamps = 100},
                                       {.name = "1000", .lamps = 1000}}},
                                     {"growth: volumes in a row",
                                      128,
                                      {{.name = "10", .volumes = 10, .layout = LOOK_IN_A_ROW},
                                       {.name = "100", .volumes = 100, .layout = LOOK_IN_A_ROW},
                                       {.name = "1000", .volumes = 1000, .layout = LOOK_IN_A_ROW}}},
                                     {"growth: volumes at one point",
                                      128,
                                      {{.name = "4", .volumes = 4, .layout = LOOK_STACKED},
                                       {.name = "16", .volumes = 16, .layout = LOOK_STACKED},
                                       {.name = "32", .volumes = 32, .layout = LOOK_STACKED},
                                       {.name = "64", .volumes = 64, .layout = LOOK_STACKED}}},
                                     {"growth: tolerance of soft volumes + lamps + sun",
                                      640,
                                      {{.name = "1e-4", EVERYTHING, .tolerance = 1e-4f},
                                       {.name = "1e-3", EVERYTHING},
                                       {.name = "1e-2", EVERYTHING, .tolerance = 1e-2f},
                                       {.name = "0.1", EVERYTHING, .tolerance = 0.1f}}}};
    const size_t width = meeting->is_emulated ? MARCH_RAYS + 3 : WIDTH;
    look_work *work = race_allocate(sizeof *work);
    look_frame(&work->fog, work->pixels, width, ROWS);
    look_frame(&work->sparse, work->sparse_pixels, SPARSE_WIDTH, ROWS);
    work->mist.pass = work->fog.pass;
    look_fill(&work->mist, &(look_recipe){.air = LOOK_MIST});
    for (size_t i = 0; i < sizeof looks / sizeof looks[0]; i++) {
        work->is_plain = i < PLAIN;
        if (race_is_wanted(meeting, looks[i].name)) {
            race_look(meeting, work, &looks[i], i >= PLAIN && i < MARCHED);
        }
    }
    for (size_t i = 0; !meeting->is_emulated && i < sizeof growths / sizeof growths[0]; i++) {
        for (size_t j = 0;
             race_is_wanted(meeting, growths[i].name) && (j == 0 || j + 1 < meeting->width_count);
             j++) {
            race_series(meeting, work, &growths[i], j);
        }
    }
    free(work);
}
