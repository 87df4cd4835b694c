/* The plain data of volumes, lights and scenes. No arithmetic lives here. */
#ifndef FOGMATH_VOLUME_TYPES_H
#define FOGMATH_VOLUME_TYPES_H

#include "types.h"

/* A shape is centred on its local origin and fills its `size`, so a cylinder or cone whose x and z
 * sizes differ is elliptical. An unknown value is an empty shape. */
typedef int32_t fog_shape;
enum {
    FOG_SHAPE_BOX,
    FOG_SHAPE_ELLIPSOID,
    FOG_SHAPE_CYLINDER, /* along local y */
    FOG_SHAPE_CONE,     /* along local y, with its apex at +y */
    FOG_SHAPE_WORLD     /* all of space */
};

/* The stretch of a ray that lies in a shape, as distances from the ray's origin. `chord_length` is
 * computed apart, as a short chord far away is lost in `leave - enter`. A miss is all zero. */
typedef struct {
    float enter, leave, chord_length;
} fog_chord;

/* What a volume is made of. With d = density * extinction in each channel, it adds d to the
 * extinction and, where d is positive, scatters with `albedo` and emits d * emission per unit
 * length. `emission` is thus the colour that a thick volume glows with. */
typedef struct {
    float density;      /* in 1/length; negative carves other fog out */
    fog_rgb extinction; /* a factor for each channel, usually 1; its sign is ignored */
    fog_rgb albedo;     /* 0 to 1 */
    fog_rgb emission;
} fog_material;

/* A 3D texture of factors on density. The texel (x, y, z) is values[(z * height + y) * width + x].
 * Filtering is trilinear between texel centres, and clamped at the edges. */
typedef struct {
    const float *values; /* NULL for no texture */
    uint32_t width, height, depth;
} fog_texture;

/* What a volume's callback is told about a point inside the volume. */
typedef struct {
    fog_vec3 position;     /* in the world */
    fog_vec3 uvw;          /* local coordinates, 0 to 1 across the size */
    fog_vec3 size, center; /* the volume's; `center` is in the world */
    float signed_distance; /* in local units, negative inside */
    float time;            /* the scene's */
} fog_volume_point;

/* `material` arrives as the volume's other settings make it at the point, and may be changed.
 * The function must give the same answer whenever it is asked about the same point. */
typedef void (*fog_volume_callback)(fog_material *material, const fog_volume_point *point,
                                    void *user);

/* A local volume of fog. Start from fog_volume_defaults. With s the signed distance, the material's
 * density is multiplied inside the shape by each of
 *
 *     the height profile, as in a layer     smoothstep(0, soft_edge, -s)
 *     the texture                           min(1, -2 s / smallest size)^edge_fade
 *
 * A world volume has no edge, so `soft_edge` and `edge_fade` do nothing to it. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding): the order is fixed. */
    fog_shape shape;
    float transform[16]; /* local to world, affine, column-major */
    fog_vec3 size;       /* the full extent, in local units */
    fog_material material;
    fog_profile profile; /* along the world's up axis, whatever the transform */
    float falloff;       /* in 1/length */
    float base;          /* a height above the volume's centre */
    float soft_edge;     /* a width in local units; 0 is a hard edge */
    float edge_fade;     /* an exponent; 0 is a hard edge */
    fog_texture texture;
    fog_volume_callback callback; /* or NULL */
    void *user;
    bool texture_repeats;                   /* in place of being clamped at its edges */
    fog_vec3 texture_scale, texture_offset; /* the texture is read at uvw * scale + offset */
} fog_volume;

/* The fog at a point, all told. Each is per unit length, and scattering never passes extinction. */
typedef struct {
    fog_rgb extinction, scattering, emission;
} fog_medium;

typedef struct {
    fog_vec3 direction; /* toward the sun */
    fog_rgb irradiance; /* outside the fog, on a surface that faces it */
} fog_sun;

/* A light whose irradiance at distance d is intensity / (d^2 + radius^2). */
typedef struct {
    fog_vec3 position;
    fog_rgb intensity;
    float radius;
} fog_point_light;

/* A point light that shines into a cone. The angles are half-angles in radians. With c the cosine
 * of the angle from `direction`, its intensity is multiplied by
 *
 *     smoothstep(cos(angle), cos(inner_angle), c) */
typedef struct {
    fog_point_light light;
    fog_vec3 direction; /* the way that it shines */
    float angle, inner_angle;
} fog_spot_light;

/* How scattered light is spread over directions. */
typedef int32_t fog_phase;
enum {
    FOG_PHASE_HENYEY_GREENSTEIN, /* droplets and dust, by their anisotropy */
    FOG_PHASE_RAYLEIGH           /* air: 3 (1 + cosine^2) / (16 pi) */
};

/* What one layer is made of. The colours mean what they do in a fog_material. */
typedef struct {
    fog_rgb extinction, albedo, emission;
    fog_phase phase;
    float anisotropy;
} fog_layer_material;

/* Volumes, layers and the light that they scatter, once. Start from fog_scene_defaults. */
typedef struct { /* NOLINT(*.Padding): released fields keep their order */
    const fog_volume *volumes;
    size_t volume_count;
    const fog_layer *layers;
    size_t layer_count;
    fog_rgb layer_extinction; /* a factor on the layers' extinction for each channel */
    fog_rgb layer_albedo;
    fog_vec3 up;     /* the height axis */
    fog_rgb ambient; /* light from all sides, never shadowed: the colour of thick white fog */
    fog_sun sun;
    const fog_point_light *lights;
    size_t light_count;
    float anisotropy; /* Henyey-Greenstein's g, for the sun and the point lights */
    bool shadows;     /* whether the layers dim those on their way in */
    float start;      /* the first part of each ray, which holds no fog */
    float time;       /* for callbacks */
    float tolerance;  /* for quadrature: see fog_scene_segment */
    /* One for each layer, in place of layer_extinction, layer_albedo and anisotropy; or NULL. */
    const fog_layer_material *layer_materials;
    const fog_spot_light *spots;
    size_t spot_count;
    bool volume_shadows; /* whether the volumes dim the sun and the lights on their way in */
    float planet_radius; /* infinite for flat ground; the centre is this far below the origin */
} fog_scene;

/* The view depth at a coordinate w from 0 to 1, between planes n and f. An unknown value reads as
 * power. */
typedef int32_t fog_slicing;
enum {
    FOG_SLICING_POWER,      /* n + (f - n) w^spread: 1 is even, and Godot's default is 2 */
    FOG_SLICING_EXPONENTIAL /* n (f / n)^w, which needs n > 0 and ignores `spread` */
};

typedef struct {
    float near_plane, far_plane, spread;
    fog_slicing slicing;
} fog_slices;

/* Start from fog_froxel_defaults, and point the two arrays at fog_froxel_float_count floats each.
 * Channel c of a cell is at [((slice * height + row) * width + column) * 3 + c].
 *
 * Once filled, a cell holds its own extinction and source, each times the length of the ray within
 * it. Once integrated, it holds the optical depth and light from the eye to its far face. */
typedef struct {
    size_t width, height, depth;
    fog_slices slices;
    float *optical_depth, *in_scatter;
} fog_froxel_grid;

#endif
