/* A froxel grid of the default size, with the looks' 16 hard volumes in mist. */
#include <stdlib.h>

#include "look.h"
#include "race.h"

typedef struct {
    look fog;
    fog_froxel_grid filled, grid;
} froxel_work;

static void run_fill(const race_contender *self, void *untyped) {
    (void)self;
    froxel_work *work = untyped;
    fog_froxel_fill(&work->filled, &work->fog.scene, &work->fog.pass.camera, 0,
                    work->filled.height);
}

/* The copy, which gives it fresh cells, is timed too. */
static void run_integrate(const race_contender *self, void *untyped) {
    froxel_work *work = untyped;
    memcpy(work->grid.optical_depth, work->filled.optical_depth,
           2 * fog_froxel_float_count(&work->grid) * sizeof(float));
    ((void (*)(const fog_froxel_grid *))self->function)(&work->grid);
}

void race_froxels(race_meeting *meeting) {
    if (!race_is_wanted(meeting, "growth: froxels") || meeting->is_emulated) {
        return;
    }
    float pixel[9];
    froxel_work *work = race_allocate(sizeof *work);
    look_frame(&work->fog, pixel, 1, 1);
    look_fill(&work->fog, &(look_recipe){.volumes = 16});
    fog_froxel_defaults(&work->filled);
    work->grid = work->filled;
    const size_t count = fog_froxel_float_count(&work->grid);
    work->filled.optical_depth = race_allocate(4 * count * sizeof(float));
    work->filled.in_scatter = work->filled.optical_depth + count;
    work->grid.optical_depth = work->filled.in_scatter + count;
    work->grid.in_scatter = work->grid.optical_depth + count;
    race event = {.name = "growth: froxels",
                  .item = "cell",
                  .error_unit = "nothing",
                  .item_count = count / 3,
                  .work = work,
                  .output = work->grid.optical_depth,
                  .most_rounds = 7};
    const fog_backend *best = meeting->widths[0].ours;
    const race_contender *fill = race_enter(&event, (race_contender){.name = "fill",
                                                                     .lanes = best->name,
                                                                     .run = run_fill,
                                                                     .is_limit = true,
                                                                     .is_rival = true});
    race_enter(&event, (race_contender){.name = "copy and integrate",
                                        .lanes = best->name,
                                        .run = run_integrate,
                                        .function = (void (*)(void))best->froxel_integrate,
                                        .against = fill,
                                        .is_limit = true,
                                        .is_rival = true});
    race_run(meeting, &event);
    free(work->filled.optical_depth);
    free(work);
}
