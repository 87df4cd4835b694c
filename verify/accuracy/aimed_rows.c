/* Rows for the scalar tracer on aimed scenes. */
#include "accuracy/aimed.h"
#include "support/compiled.h"

AIMED_MEASURE(by_parts, fog_scene_segments, 1e-5f)
AIMED_MEASURE(loose, fog_scene_segments, 1e-3f)

/* The reference is too slow at shadows that have no closed form, so those volumes are made plain.
 */
static double by_reference(real_pool *p, const double *in) {
    (void)p;
    scenes_store store;
    const fog_ray ray = aimed_make(&store, in, 1e-6f);
    if (store.scene.volume_shadows) {
        store.scene.volume_count = 1;
        store.volumes[0].soft_edge = store.volumes[0].edge_fade = 0;
        store.volumes[0].texture.values = NULL;
    }
    return scenes_worst_error(scenes_result_of(fog_scene_segment(&store.scene, ray)),
                              scenes_exact(&store.scene, ray), 1) /
           store.scene.tolerance;
}

SCENES_MEASURE(by_reference, aimed_scenes)

static const accuracy_row rows[] = {
    SCENES_ROW("aimed-parts", "`fog_scene_segments`, tolerance 1e-5 to 1e-3, by parts", by_parts,
               aimed_scenes, AIMED_UNSHADOWED, 1, 6),
    SCENES_ROW("aimed-parts-loose", "the same from 1e-3 to 0.1", loose, aimed_scenes,
               AIMED_UNSHADOWED, 1, 4),
    SCENES_ROW("aimed-parts-shadows", "the same with volumes' shadows", loose, aimed_scenes,
               AIMED_SHADOWED, 1, 150),
    SCENES_ROW("aimed-reference", "tolerance 1e-6 to 1e-4, against MPFR", by_reference,
               aimed_scenes, AIMED_UNSHADOWED, 1, 2000),
    SCENES_ROW("aimed-reference-shadows", "the same with hard volumes' shadows", by_reference,
               aimed_scenes, AIMED_SHADOWED, 1, 2000),
};

const accuracy_group aimed_rows = {
    .title = "Aimed scenes",
    .note =
        "Error is a share of the scene's tolerance, so the promise is 1. By parts, the judge is "
        "the scalar tracer at 1e-6 over 29 short parts of the ray, which is fast enough for a "
        "long search.",
    .subject = "Scalar float",
    ACCURACY_ROWS(rows)};
