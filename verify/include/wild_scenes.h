/* Seeded scenes with everything in them, over wide ranges, and bundles of rays that graze their
 * volumes and lamps. This needs only libc, so it also builds for Arm. */
#ifndef FOGMATH_VERIFY_INCLUDE_WILD_SCENES_H
#define FOGMATH_VERIFY_INCLUDE_WILD_SCENES_H

#include <fogmath/volume_types.h>

enum {
    WILD_VOLUMES = 1,
    WILD_EDGES = 2,
    WILD_CARVING = 4,
    WILD_TEXTURES = 8,
    WILD_SUN = 16,
    WILD_LAMPS = 32,
    WILD_SPOTS = 64,
    WILD_MATERIALS = 128,
    WILD_SHADOWS = 256 /* of volumes */
};

/* Sets of those that between them take every route through the kernels. */
enum { WILD_KINDS = 8 };
extern const int32_t wild_kinds[WILD_KINDS];

typedef void wild_tracer(fog_segment *out, const fog_scene *scene, const fog_ray *rays,
                         size_t count);

typedef struct {
    double worst;    /* error, as a share of the tolerance */
    uint64_t seed;   /* of the scene that had it */
    double on_lanes; /* the share of the foggy rays that the scalar tracer cannot have had */
} wild_result;

/* Judges a tracer on the scenes of seeds from `first`, by the scalar tracer at its finest. */
wild_result wild_compare(wild_tracer *trace, int32_t features, float tolerance, uint64_t first,
                         size_t count);

#endif
