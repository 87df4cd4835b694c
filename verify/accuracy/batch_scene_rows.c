/* Rows for the scene kernels, on the scalar tracer's aimed scenes. */
#include "accuracy/aimed.h"
#include "accuracy/scene_backends.h"

static void widest(fog_segment *out, const fog_scene *scene, const fog_ray *rays, size_t count) {
    kernel_batch_scenes.segments(out, scene, rays, count);
}

static void portable(fog_segment *out, const fog_scene *scene, const fog_ray *rays, size_t count) {
    fog_scene_backend last;
    for (size_t i = 0; scene_backend_at(&last, i) != NULL; i++) {
    }
    last.segments(out, scene, rays, count);
}

AIMED_MEASURE(tight, widest, 1e-4f)
AIMED_MEASURE(loose, widest, 1e-3f)
AIMED_MEASURE(one_lane, portable, 1e-4f)

static const accuracy_row rows[] = {
    SCENES_ROW("batch-aimed", "`fog_batch_scene_segments`, tolerance 1e-4 to 1e-2", tight,
               aimed_scenes, AIMED_UNSHADOWED, 1, 5),
    SCENES_ROW("batch-aimed-loose", "tolerance 1e-3 to 0.1", loose, aimed_scenes, AIMED_UNSHADOWED,
               1, 5),
    SCENES_ROW("batch-aimed-shadows", "tolerance 1e-4 to 1e-2, with volumes' shadows", tight,
               aimed_scenes, AIMED_SHADOWED, 1, 150),
    SCENES_ROW("batch-aimed-portable", "the first on portable code", one_lane, aimed_scenes,
               AIMED_UNSHADOWED, 1, 10),
};

const accuracy_group batch_scene_rows = {
    .title = "Aimed scenes on vectors",
    .note = "Error is a share of the scene's tolerance, judged by the scalar tracer over 29 short "
            "parts of the ray. That judge fails where light passes the range of float. Longer "
            "searches, with efforts of 21 to 45, do break the bound. Five of 18 without shadows "
            "did: four on slivers of fog in a sun of 1,900 or more, at worst by 6.8 times a "
            "tolerance of 1e-4, and one within a spot's radius, by 3%. Three of 4 with shadows "
            "did, in the scalar tracer, where a carver leaves a sliver of fog with a falloff of "
            "27; at worst nine tenths of the light was missed.",
    .subject = "The widest back end",
    ACCURACY_ROWS(rows)};
