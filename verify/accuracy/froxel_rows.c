/* Rows for the froxel grid. */
#include "accuracy/domains.h"
#include "accuracy/froxel_column.h"
#include "accuracy/scenes.h"
#include "support/compiled.h"

enum { NEAR, FAR, SPREAD, SLICING, SHARE, SEED };

static fog_slices slices_of(const double *in) {
    return (fog_slices){(float)in[NEAR], (float)in[FAR], (float)in[SPREAD],
                        (fog_slicing)in[SLICING]};
}

static bool contains_slices(const double *in) {
    return fog_slices_validate(slices_of(in)) == NULL &&
           domain_zero_or_within(in[NEAR], 1e-3, 10) &&
           domain_within(in[FAR], 2 * in[NEAR] + 1, 1e5) && domain_within(in[SPREAD], 0.5, 6) &&
           domain_within(in[SHARE], 1e-5, 1);
}

static void draw_slices(accuracy_draw *d, double *in) {
    in[NEAR] = draw_chance(d, 0.3) ? 0 : draw_bits(d, 1e-3, 10);
    in[FAR] = draw_bits(d, 1, draw_chance(d, 0.5) ? 20 : 1e5);
    in[SPREAD] = draw_uniform(d, 0.5, 6);
    in[SLICING] = draw_choice(d, 2);
    in[SHARE] = draw_chance(d, 0.5) ? draw_bits(d, 1e-5, 1) : draw_uniform(d, 0, 1);
    in[SEED] = draw_choice(d, 1 << 24);
}

static const accuracy_domain grids = {
    "both slicings; near 0 to 10, far to 1e5, spread 0.5 to 6; seeded scenes",
    "near far spread #slicing share #seed", draw_slices, contains_slices};

static real exact_depth(real_pool *p, const double *in, real coordinate) {
    const real first = real_of(p, in[NEAR]), last = real_of(p, in[FAR]);
    if (in[SLICING] == FOG_SLICING_EXPONENTIAL) {
        return real_mul(p, first, real_pow(p, real_div(p, last, first), coordinate));
    }
    const real share = real_pow(p, coordinate, real_of(p, in[SPREAD]));
    return real_add(p, first, real_mul(p, real_sub(p, last, first), share));
}

static double depth(real_pool *p, const double *in) {
    return scenes_error(fog_slice_depth(slices_of(in), (float)in[SHARE]),
                        scenes_double(exact_depth(p, in, real_of(p, in[SHARE]))), FLT_MIN);
}

static double coordinate(real_pool *p, const double *in) {
    const float view_depth = fog_slice_depth(slices_of(in), (float)in[SHARE]);
    const real z = real_of(p, view_depth), first = real_of(p, in[NEAR]), last = real_of(p, in[FAR]);
    const real exact =
        in[SLICING] == FOG_SLICING_EXPONENTIAL
            ? real_div(p, real_log(p, real_div(p, z, first)), real_log(p, real_div(p, last, first)))
            : real_pow(p, real_div(p, real_sub(p, z, first), real_sub(p, last, first)),
                       real_div(p, real_of(p, 1), real_of(p, in[SPREAD])));
    return scenes_error(fog_slice_coordinate(slices_of(in), view_depth), scenes_double(exact),
                        FLT_MIN);
}

enum { SLICES = 8 };

/* One column, which looks along -z from (0, 0, 3). */
typedef struct {
    fog_froxel_grid grid;
    float optical_depth[3 * SLICES], in_scatter[3 * SLICES];
} column;

static void fill(column *c, const fog_scene *scene, const double *in) {
    const fog_depth_range range = {0, INFINITY, FOG_DEPTH_ENCODING_LINEAR};
    fog_camera camera = {0};
    fog_camera_look_at(&camera, (fog_vec3){0, 0, 3}, (fog_vec3){0, 0, 0}, (fog_vec3){0, 1, 0}, 1, 1,
                       range, FOG_ORIGIN_TOP_LEFT);
    c->grid = (fog_froxel_grid){1, 1, SLICES, slices_of(in), c->optical_depth, c->in_scatter};
    fog_froxel_fill(&c->grid, scene, &camera, 0, 1);
}

static double cell(real_pool *p, const double *in) {
    const size_t slice = (size_t)fmin(in[SHARE] * SLICES, SLICES - 1);
    scenes_store store;
    column got;
    const bool has_shadows =
        (int64_t)in[SEED] % 4 == 0; /* of hard edges, which have a closed form */
    scenes_make(&store, (uint64_t)in[SEED],
                has_shadows ? SCENES_EVERYTHING - SCENES_EDGES : SCENES_ALL | SCENES_LOOKS);
    store.scene.start = 0;
    fill(&got, &store.scene, in);
    const exact_scene scene = exact_scene_of(p, &store.scene);
    const exact_ray ray = exact_ray_of(p, (fog_ray){{0, 0, 3}, {0, 0, -1}, INFINITY, INFINITY}, 0);
    exact_ray chords[SCENES_MOST_VOLUMES];
    for (size_t i = 0; i < scene.volume_count; i++) {
        const exact_volume *const v = &scene.volumes[i];
        chords[i] = exact_shape_chord(p, v, exact_volume_local_ray(p, v, ray));
    }
    const real front = exact_depth(p, in, real_of(p, (double)slice / SLICES));
    const real back = exact_depth(p, in, real_of(p, (double)(slice + 1) / SLICES));
    const real middle = real_mul(p, real_add(p, front, back), real_of(p, 0.5));
    const exact_medium fog = exact_scene_medium(p, &scene, ray, chords, middle, middle);
    const double reach = scenes_double(real_sub(p, back, front));
    const double own_depth = reach * fmax(scenes_double(fog.balance.at[0]), 0);
    const double source = scenes_double(exact_scene_source(p, &scene, ray, &fog, middle).at[0]);
    if (own_depth > 1e6 || source > 1e30) {
        return got.optical_depth[3 * slice] == 1e6f || source > 1e30 ? 0 : 1;
    }
    return fmax(scenes_error(got.optical_depth[3 * slice], own_depth, 1e-6),
                scenes_error(got.in_scatter[3 * slice], reach * source, 1e-6));
}

/* Uniform fog, which a grid holds without loss, with an optical depth of 4 between the planes. */
static double lookup(real_pool *p, const double *in) {
    const fog_layer fog = {(float)(4 / (in[FAR] - in[NEAR])), 0, 0, FOG_PROFILE_EXPONENTIAL};
    const float view_depth = (float)(in[NEAR] + in[SHARE] * (in[FAR] - in[NEAR]));
    fog_scene scene;
    column c;
    fog_scene_defaults(&scene);
    scene.layers = &fog;
    scene.layer_count = 1;
    fill(&c, &scene, in);
    fog_froxel_integrate(&c.grid);
    const fog_segment got = fog_froxel_lookup(&c.grid, 0.5f, 0.5f, view_depth);
    const real exponent = real_mul(p, real_of(p, fog.density),
                                   real_sub(p, real_of(p, in[NEAR]), real_of(p, view_depth)));
    return fmax(scenes_error(got.transmittance.g, scenes_double(real_exp(p, exponent)), FLT_MIN),
                scenes_error(got.in_scatter.b, -scenes_double(real_expm1(p, exponent)), FLT_MIN));
}

static bool contains_column(const double *in) {
    return domain_within(in[COLUMN_DEPTH], 1e-8, 100) &&
           domain_within(in[COLUMN_SOURCE], 1e-8, 1e3);
}

static void draw_column(accuracy_draw *d, double *in) {
    in[COLUMN_SEED] = draw_choice(d, 1 << 24);
    in[COLUMN_DEPTH] = draw_bits(d, 1e-8, 100);
    in[COLUMN_SOURCE] = draw_bits(d, 1e-8, 1e3);
}

static const accuracy_domain columns = {
    "64 slices, each with an optical depth from 0 to 100 and a source from 0 to 1e3",
    "#seed optical_depth source", draw_column, contains_column};

static long double exact_column(const double *in) {
    float depths[COLUMN_FLOATS], sources[COLUMN_FLOATS];
    column_fill(depths, sources, in);
    real_pool p = real_open(53);
    real light = real_of(&p, 0);
    for (size_t i = COLUMN_FLOATS; i > 0; i -= 3) {
        const real own = real_of(&p, depths[i - 1]), lost = real_expm1(&p, real_neg(&p, own));
        const real lit = mpfr_zero_p(own) ? real_of(&p, 1) : real_div(&p, lost, real_neg(&p, own));
        light = real_add(&p, real_mul(&p, light, real_add(&p, lost, real_of(&p, 1))),
                         real_mul(&p, lit, real_of(&p, sources[i - 1])));
    }
    return real_close_as_double(&p, light);
}

SCENES_MEASURE(depth, grids)
SCENES_MEASURE(coordinate, grids)
SCENES_MEASURE(cell, grids)
SCENES_MEASURE(lookup, grids)

static const accuracy_row rows[] = {
    SCENES_ROW("froxel-depth", "`fog_slice_depth`", depth, grids, 0, 6e-8, 10),
    SCENES_ROW("froxel-coordinate", "`fog_slice_coordinate`", coordinate, grids, 0, 6e-8, 10),
    SCENES_ROW("froxel-fill", "`fog_froxel_fill`, against the fog at a cell's middle", cell, grids,
               0, 2e-7, 40),
    SCENES_ROW("froxel-lookup", "`fog_froxel_lookup`, in uniform fog", lookup, grids, 0, 1e-6, 10),
    {.name = "froxel-integrate",
     .quantity = "`fog_froxel_integrate`, in-scatter",
     .domain = &columns,
     .unit = ACCURACY_RELATIVE,
     .bounds = {1e-7, 5e-7},
     .exact = exact_column,
     .call = "froxel_integrate",
     .slowness = 40},
};

const accuracy_group froxel_rows = {
    .title = "Froxels",
    .note = "These are errors of arithmetic. What a grid loses by sampling depends on the scene. A "
            "filled cell's error is relative to at least 1e-6.",
    .subject = "Scalar float",
    ACCURACY_ROWS(rows)};
