/* Rows for the geometry and the material of one volume. */
#include "accuracy/domains.h"
#include "accuracy/scenes.h"

enum { SHAPE, SIZE, CENTER = 4, ANGLES = 7, SHEAR = 10, POINT, DIRECTION = 14, LENGTH = 17 };
enum { PLACED, AT_ORIGIN };

static fog_volume volume_of(const double *in) {
    fog_volume volume;
    fog_volume_defaults(&volume);
    fog_volume_place(&volume, scenes_input_vec3(in + CENTER), scenes_input_vec3(in + ANGLES));
    volume.shape = (fog_shape)in[SHAPE];
    volume.size = scenes_input_vec3(in + SIZE);
    for (size_t i = 0; i < 3; i++) {
        volume.transform[i] += (float)in[SHEAR] * (volume.transform[i] + volume.transform[4 + i]);
    }
    return volume;
}

static fog_ray ray_of(const double *in) {
    return (fog_ray){scenes_input_vec3(in + POINT), scenes_input_vec3(in + DIRECTION),
                     (float)in[LENGTH], 0};
}

static double extent(const double *in) {
    return fmax(in[SIZE], fmax(in[SIZE + 1], in[SIZE + 2]));
}

static bool contains(const double *in) {
    bool holds = domain_within(in[SHEAR], 0, 2) && in[LENGTH] > 0 &&
                 hypot(in[DIRECTION], hypot(in[DIRECTION + 1], in[DIRECTION + 2])) > 0;
    for (size_t i = 0; i < 3; i++) {
        holds = holds && domain_within(in[SIZE + i], fmax(1e-3, extent(in) / 100), 1e4) &&
                fabs(in[CENTER + i]) <= 1e6 && fabs(in[ANGLES + i]) <= 7 &&
                fabs(in[POINT + i] - in[CENTER + i]) <= 1e5 * extent(in);
    }
    return holds;
}

/* Turns the ray away, by bisection, until it only just meets the volume. */
static void graze(accuracy_draw *d, double *in) {
    const fog_volume volume = volume_of(in);
    fog_vec3 hit = scenes_input_vec3(in + DIRECTION), miss = scenes_vec3(&d->random, -1, 1);
    fog_ray ray = ray_of(in);
    for (int32_t steps = 10 + draw_choice(d, 30); steps > 0; steps--) {
        ray.direction =
            (fog_vec3){(hit.x + miss.x) / 2, (hit.y + miss.y) / 2, (hit.z + miss.z) / 2};
        *(fog_volume_chord(&volume, ray).chord_length > 0 ? &hit : &miss) = ray.direction;
    }
    scenes_put_vec3(in + DIRECTION, hit);
}

static void draw(accuracy_draw *d, double *in) {
    const bool is_placed = d->variant == PLACED;
    const double scale = draw_bits(d, 0.1, 1e4);
    const double away = scale * (draw_chance(d, 0.6) ? 0.4 : draw_bits(d, 0.01, 1e4));
    in[SHAPE] = draw_choice(d, 4);
    in[SHEAR] = is_placed && draw_chance(d, 0.3) ? draw_uniform(d, 0, 2) : 0;
    in[LENGTH] = draw_chance(d, 0.7) ? INFINITY : away * draw_uniform(d, 0, 2);
    for (size_t i = 0; i < 3; i++) {
        const double offset = draw_chance(d, 0.15) ? 0 : away * draw_uniform(d, -1, 1);
        in[SIZE + i] = draw_chance(d, 0.5) ? scale : scale * draw_bits(d, 0.01, 1);
        in[CENTER + i] = is_placed ? draw_round(d, draw_signed(d, 0.1, 1e3) * scale) : 0;
        in[ANGLES + i] = is_placed ? draw_uniform(d, -7, 7) : 0;
        in[POINT + i] = in[CENTER + i] + offset;
        in[DIRECTION + i] =
            draw_chance(d, 0.1) ? 0 : (in[SIZE + i] * draw_uniform(d, -0.4, 0.4) - offset) / away;
    }
    if (draw_chance(d, 0.4)) {
        graze(d, in);
    }
}

static const accuracy_domain placements = {
    "the four bounded shapes, with sizes from 1e-3 to 1e4 in ratios to 100, turned and sheared; "
    "points and origins to 1e5 sizes away; rays that graze",
    "#shape size_x size_y size_z center_x center_y center_z angle_x angle_y angle_z #shear x y z "
    "direction_x direction_y direction_z length",
    draw, contains};

/* A volume at the origin is measured through shape.h. */
static bool is_bare(const fog_volume *volume) {
    fog_volume bare;
    fog_volume_defaults(&bare);
    bool same = true;
    for (size_t i = 0; i < 16; i++) {
        same = same && volume->transform[i] == bare.transform[i];
    }
    return same;
}

typedef struct {
    exact_volume volume;
    exact_ray local;
} placed;

static placed place(real_pool *p, const fog_volume *volume, const double *in) {
    const exact_volume exact = exact_volume_of(p, volume);
    return (placed){exact, exact_volume_local_ray(p, &exact, exact_ray_of(p, ray_of(in), 0))};
}

static double distance(real_pool *p, const double *in) {
    const fog_volume v = volume_of(in);
    const fog_vec3 point = ray_of(in).origin;
    const placed exact = place(p, &v, in);
    return scenes_error(is_bare(&v) ? fog_shape_signed_distance(v.shape, v.size, point)
                                    : fog_volume_signed_distance(&v, point),
                        scenes_double(exact_shape_distance(p, &exact.volume, exact.local.origin)),
                        1e-6 * extent(in));
}

static double coordinates(real_pool *p, const double *in) {
    const fog_volume v = volume_of(in);
    const fog_vec3 point = ray_of(in).origin;
    const placed exact = place(p, &v, in);
    return fmax(
        scenes_triple_error(fog_volume_local(&v, point), exact.local.origin, 1e-3 * extent(in)),
        scenes_triple_error(is_bare(&v) ? fog_shape_uvw(v.size, point) : fog_volume_uvw(&v, point),
                            exact_shape_uvw(p, &exact.volume, exact.local.origin), 1e-3));
}

static double chord(real_pool *p, const double *in) {
    const fog_volume v = volume_of(in);
    const fog_chord got = is_bare(&v) ? fog_shape_chord(v.shape, v.size, ray_of(in))
                                      : fog_volume_chord(&v, ray_of(in));
    const placed exact = place(p, &v, in);
    const exact_ray part = exact_shape_chord(p, &exact.volume, exact.local);
    const double length = scenes_double(real_sub(p, part.to, part.from)), floor = 0.01 * extent(in);
    const double ends = fmax(scenes_error(got.enter, scenes_double(part.from), floor),
                             scenes_error(got.leave, scenes_double(part.to), floor));
    return fmax(scenes_error(got.chord_length, length, floor),
                length > 0 && got.chord_length > 0 ? ends : 0);
}

static double rotation(real_pool *p, const double *in) {
    fog_volume v;
    fog_volume_defaults(&v);
    fog_volume_place(&v, scenes_input_vec3(in + CENTER), scenes_input_vec3(in + ANGLES));
    const exact_triple degrees =
        exact_along(p, exact_triple_of(p, 0, 0, 0), exact_vec3(p, scenes_input_vec3(in + ANGLES)),
                    real_of(p, 180 / acos(-1)));
    double worst = 0;
    for (size_t i = 0; i < 3; i++) {
        const float *const axis = v.transform + 4 * i;
        const exact_triple exact =
            exact_rotate(p, exact_triple_of(p, i == 0, i == 1, i == 2), degrees);
        worst =
            fmax(worst, scenes_triple_error((fog_vec3){axis[0], axis[1], axis[2]}, exact, 1e-6));
    }
    return worst;
}

enum { SEED, X, WIDTH = 4 };

static bool contains_point(const double *in) {
    return fmax(fabs(in[X]), fmax(fabs(in[X + 1]), fabs(in[X + 2]))) <= 4 && in[WIDTH] > 0;
}

static void draw_point(accuracy_draw *d, double *in) {
    in[SEED] = draw_choice(d, 1 << 24);
    scenes_put_vec3(in + X, scenes_vec3(&d->random, -1.5, 1.5));
    in[WIDTH] = draw_bits(d, 1e-3, 1e3);
}

static const accuracy_domain points = {
    "points in seeded scenes of up to four volumes and two layers, with every kind of setting",
    "#seed x y z width", draw_point, contains_point};

static double soft_edge(real_pool *p, const double *in) {
    const float width = (float)in[WIDTH], inset = (float)(in[X] * in[WIDTH]);
    const real t = real_clamp(p, real_div(p, real_of(p, inset), real_of(p, width)), 0, 1);
    const real exact =
        real_mul(p, real_mul(p, t, t), real_sub(p, real_of(p, 3), real_add(p, t, t)));
    return scenes_error(fog_soft_edge(-inset, width), scenes_double(exact), FLT_MIN);
}

static double texture(real_pool *p, const double *in) {
    scenes_store store;
    scenes_make(&store, (uint64_t)in[SEED], 0);
    const fog_texture t = {store.texels, 4, 2, 3};
    const fog_vec3 uvw = scenes_input_vec3(in + X);
    return scenes_error(fog_texture_sample(t, uvw),
                        scenes_double(exact_texture_sample(p, t, exact_vec3(p, uvw))), 1e-6);
}

static fog_vec3 channels(fog_rgb color) {
    return (fog_vec3){color.r, color.g, color.b};
}

static double medium(real_pool *p, const double *in) {
    scenes_store store;
    scenes_make(&store, (uint64_t)in[SEED], SCENES_ALL | SCENES_LOOKS);
    const fog_vec3 point = scenes_input_vec3(in + X);
    const exact_scene scene = exact_scene_of(p, &store.scene);
    const exact_ray ray = exact_ray_of(p, (fog_ray){point, {1, 0, 0}, 1, 1}, 0);
    exact_ray chords[SCENES_MOST_VOLUMES];
    double worst = 0;
    for (size_t i = 0; i < scene.volume_count; i++) {
        const exact_volume *const v = &scene.volumes[i];
        chords[i] = exact_volume_local_ray(p, v, ray);
        const bool inside = mpfr_sgn(exact_shape_distance(p, v, chords[i].origin)) <= 0;
        const real density =
            exact_volume_material(p, &scene, v, ray.origin, chords[i].origin).density;
        const fog_material got = fog_volume_material(v->settings, store.scene.up, 0, point);
        chords[i].to = inside ? ray.to : ray.from;
        worst = fmax(worst, scenes_error(got.density, inside ? scenes_double(density) : 0, 1e-6));
    }
    exact_medium exact = exact_scene_medium(p, &scene, ray, chords, ray.from, ray.from);
    const fog_medium got = fog_scene_medium(&store.scene, point);
    for (size_t c = 0; c < 3; c++) {
        exact.balance.at[c] = real_positive_part(p, exact.balance.at[c]);
    }
    const double floor = 1e-6;
    return fmax(fmax(worst, scenes_triple_error(channels(got.extinction), exact.balance, floor)),
                fmax(scenes_triple_error(channels(got.scattering), exact.scattering, floor),
                     scenes_triple_error(channels(got.emission), exact.emission, floor)));
}

SCENES_MEASURE(distance, placements)
SCENES_MEASURE(coordinates, placements)
SCENES_MEASURE(chord, placements)
SCENES_MEASURE(rotation, placements)
SCENES_MEASURE(soft_edge, points)
SCENES_MEASURE(texture, points)
SCENES_MEASURE(medium, points)

static const accuracy_row rows[] = {
    SCENES_ROW("shape-distance", "`fog_shape_signed_distance`", distance, placements, AT_ORIGIN,
               1e-7, 10),
    SCENES_ROW("shape-uvw", "`fog_shape_uvw`", coordinates, placements, AT_ORIGIN, 1e-7, 20),
    SCENES_ROW("shape-chord", "`fog_shape_chord`", chord, placements, AT_ORIGIN, 2e-7, 10),
    SCENES_ROW("volume-place", "`fog_volume_place`", rotation, placements, PLACED, 1e-7, 40),
    SCENES_ROW("volume-distance", "`fog_volume_signed_distance`", distance, placements, PLACED,
               1e-7, 10),
    SCENES_ROW("volume-uvw", "`fog_volume_local`, `fog_volume_uvw`", coordinates, placements,
               PLACED, 1e-7, 20),
    SCENES_ROW("volume-chord", "`fog_volume_chord`", chord, placements, PLACED, 5e-7, 10),
    SCENES_ROW("volume-soft-edge", "`fog_soft_edge`", soft_edge, points, 0, 1e-7, 10),
    SCENES_ROW("volume-texture", "`fog_texture_sample`", texture, points, 0, 1e-7, 10),
    SCENES_ROW("volume-medium", "`fog_volume_material`, `fog_scene_medium`", medium, points, 0,
               1e-7, 20),
};

const accuracy_group volume_rows = {
    .title = "Shapes and volumes",
    .note =
        "A row is the worst of a function's outputs. Near zero, error is relative to a floor: for "
        "a chord 1% of the largest size, since a grazing ray's is ill conditioned; for coordinates "
        "1e-3 of it; for a distance 1e-6 of it; and for other values 1e-6. The distance to an "
        "elliptical shape is compared with the exact value of its estimate.",
    .subject = "Scalar float",
    ACCURACY_ROWS(rows)};
