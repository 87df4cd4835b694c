#include "shaders/agreement.h"

#include "shaders/frame.h"

#include <criterion/criterion.h>

enum { INPUTS = 1500, MOST_CLAIMS = 72 };

/* Expressions for a shader, and the values that they should have for one input. */
typedef struct {
    size_t count;
    const char *expressions[MOST_CLAIMS];
    double values[MOST_CLAIMS], tolerances[MOST_CLAIMS];
} claims;

typedef struct {
    double absolute, relative;
} tolerance;

static void claim(claims *const list, const char *const expression, const double value,
                  const tolerance allowed) {
    list->expressions[list->count] = expression;
    list->values[list->count] = value;
    list->tolerances[list->count++] = allowed.absolute + allowed.relative * fabs(value);
}

/* Most calls read the same in C and in a shader. */
#define SAME(expression, allowed) claim(list, #expression, (expression), allowed)

static const tolerance exactly = {0, 0}, to_rounding = {1e-6, 2e-6}, as_transmittance = {1e-5, 0},
                       in_proportion = {1e-12, 5e-5};

static void claim_fog(claims *const list, const probe_input *const input) {
    const fog_layer layer = input->layer;
    const fog_fade fade = input->fade;
    const float height = input->height, slope = input->slope, ray_length = input->ray_length;
    const float sun_slope = input->sun_slope, u = input->u, v = input->v;
    SAME(fog_transmittance(u * ray_length), to_rounding);
    SAME(fog_opacity(u * u * u * u), in_proportion);
    SAME(fog_fade_transmittance(fade, ray_length), to_rounding);
    SAME(fog_fade_opacity(fade, ray_length), in_proportion);
    SAME(fog_fade_transmittance(fog_fade_exp(u), v), to_rounding);
    SAME(fog_fade_transmittance(fog_fade_exp2(u), v), to_rounding);
    SAME(fog_fade_transmittance(fog_fade_linear(-u, u), v), to_rounding);
    SAME(fog_fade_transmittance(fog_fade_smoothstep(-u, u), v), to_rounding);

    SAME(fog_extinction(layer, height), in_proportion);
    SAME(fog_optical_depth(layer, height, slope, ray_length), in_proportion);
    SAME(fog_ray_transmittance(layer, height, slope, ray_length), as_transmittance);
    claim(list, "fog_layers_transmittance(layer, height, slope, fade.start, ray_length)",
          fog_layers_transmittance(&layer, 1, height, slope, fade.start, ray_length),
          as_transmittance);
    claim(list, "fog_combined_transmittance(fade, layer, height, slope, ray_length)",
          fog_combined_transmittance(fade, &layer, 1, height, slope, ray_length), as_transmittance);

    SAME(fog_sun_in_scatter(layer, height, slope, ray_length, sun_slope), as_transmittance);
    claim(list,
          "fog_layers_sun_in_scatter(layer, height, slope, fade.start, ray_length, sun_slope)",
          fog_layers_sun_in_scatter(&layer, 1, height, slope, fade.start, ray_length, sun_slope),
          as_transmittance);
    SAME(
        fog_lite_transmittance(layer.density, layer.falloff, layer.base, height, slope, ray_length),
        as_transmittance);
    SAME(fog_rayleigh(slope), to_rounding);
    SAME(fog_henyey_greenstein(slope, sun_slope), in_proportion);
}

static void claim_depth(claims *const list, const probe_input *const input) {
    const fog_depth_range range = input->range;
    const float ray_length = input->ray_length, u = input->u, v = input->v, stored = input->stored;
    SAME(fog_view_depth(range, stored), in_proportion);
    SAME(fog_stored_depth(range, ray_length), to_rounding);
    SAME(fog_radial_distance(ray_length, u, v), to_rounding);
}

/* A projection holds the reciprocal of a length, so that is what an inverse in float keeps. */
static void claim_camera(claims *const list, const probe_input *const input,
                         const fog_camera *const camera) {
    const fog_ray ray = fog_camera_ray(camera, input->u, input->v, input->stored);
    const bool is_sky = fog_camera_is_sky(camera, input->u, input->v, input->stored);
    const tolerance as_place = {1e-4, 0};
#define RAY "fog_camera_ray(camera, u, v, stored)"
    claim(list, RAY ".origin.x", ray.origin.x, as_place);
    claim(list, RAY ".origin.y", ray.origin.y, as_place);
    claim(list, RAY ".direction.x", ray.direction.x, to_rounding);
    claim(list, RAY ".direction.y", ray.direction.y, to_rounding);
    claim(list, RAY ".direction.z", ray.direction.z, to_rounding);
    claim(list, "1.0 / " RAY ".ray_length", 1 / ray.ray_length, (tolerance){1e-6, 1e-4});
    claim(list, "1.0 / fog_ray_distance(" RAY ", choice, size)",
          1 / fog_ray_distance(ray, input->choice, input->size), (tolerance){1e-5, 1e-4});
    claim(list, "as_number(fog_camera_is_sky(camera, u, v, stored))", is_sky, exactly);
}

static void claim_color(claims *const list, const probe_input *const input) {
    const fog_segment front = input->front, back = input->back;
    const fog_rgb color = input->color;
    const float u = input->u, v = input->v, stored = input->stored;
    const int32_t choice = input->choice;
    SAME(fog_blend(choice, color, u, front).r, to_rounding);
    SAME(fog_blend(choice, color, u, front).g, to_rounding);
    SAME(fog_blend(choice, color, u, fog_segment_from_color(v, back.in_scatter)).b, to_rounding);
    SAME(fog_segment_compose(front, back).transmittance.g, to_rounding);
    SAME(fog_segment_compose(front, back).in_scatter.b, to_rounding);
    SAME(fog_march_step(front, color, back.in_scatter, u).transmittance.r, to_rounding);
    SAME(fog_march_step(front, color, back.in_scatter, u).in_scatter.g, to_rounding);
    SAME(fog_march_step(front, color, back.in_scatter, u).in_scatter.b, to_rounding);
    SAME(fog_srgb_encode(stored), as_transmittance);
    SAME(fog_srgb_decode(stored), as_transmittance);
    claim(list, "fog_srgb_encode_rgb(color).g", fog_srgb_encode(color.g), as_transmittance);
    const uint32_t column = (uint32_t)(u * 8000), row = (uint32_t)(v * 8000);
    claim(list, "fog_dither_noise(as_pixel(u), as_pixel(v))", fog_dither_noise(column, row),
          exactly);
    claim(list, "fog_srgb_encode_dithered_rgb(color, u).g",
          fog_srgb8_encode_dithered(color.g, u) / 255.0,
          (tolerance){fabs(remainder(255 * fog_srgb_encode(color.g) + u, 1)) < 1e-3 ? 0.004 : 1e-7,
                      0});
    claim(list, "fog_srgb_decode_rgb(color).b", fog_srgb_decode(color.b), as_transmittance);
}

static void claim_shape(claims *const list, const probe_input *const input) {
    const fog_vec3 size = input->size;
    const fog_ray ray = input->ray;
    const float u = input->u, slope = input->slope;
    const int32_t shape = input->shape;
    const tolerance as_length = {1e-4, 1e-5};
    SAME(fog_shape_signed_distance(shape, size, ray.origin), as_length);
    SAME(fog_shape_uvw(size, ray.origin).x, to_rounding);
    SAME(fog_shape_uvw(size, ray.origin).z, to_rounding);
    SAME(fog_soft_edge(slope, u), to_rounding);
    SAME(fog_shape_chord(shape, size, ray).enter, as_length);
    SAME(fog_shape_chord(shape, size, ray).leave, as_length);
    SAME(fog_shape_chord(shape, size, ray).chord_length, as_length);
}

static float uniform(check_random *const random, const double low, const double high) {
    return (float)check_random_uniform(random, low, high);
}

static int32_t one_of(check_random *const random, const uint64_t count) {
    return (int32_t)check_random_below(random, count);
}

static fog_rgb any_color(check_random *const random) {
    const float red = uniform(random, 0, 1), green = uniform(random, 0, 1);
    return (fog_rgb){red, green, uniform(random, 0, 1)};
}

static fog_segment any_segment(check_random *const random) {
    const fog_rgb transmittance = any_color(random);
    return (fog_segment){transmittance, any_color(random)};
}

static fog_vec3 any_vector(check_random *const random, const float low, const float high) {
    const fog_rgb t = any_color(random);
    return (fog_vec3){low + t.r * (high - low), low + t.g * (high - low), low + t.b * (high - low)};
}

/* Each enumeration goes one past its last value, where the shader must agree with C too. */
static void draw_fog(check_random *const random, probe_input *const input) {
    input->layer.density = (float)check_random_log(random, 1e-4, 0.5);
    input->layer.falloff = one_of(random, 8) ? uniform(random, -0.1, 0.5) : 0;
    input->layer.base = uniform(random, -10, 10);
    input->layer.profile = one_of(random, 4);
    input->fade.density = (float)check_random_log(random, 1e-4, 0.5);
    input->fade.start = one_of(random, 2) ? uniform(random, -5, 20) : 0;
    input->fade.end = uniform(random, 0, 200);
    input->fade.max_opacity = one_of(random, 2) ? uniform(random, 0, 1) : 1;
    input->fade.law = one_of(random, 5);
    input->height = uniform(random, -20, 20);
    input->slope = one_of(random, 8) ? uniform(random, -1, 1) : 0;
    input->sun_slope = uniform(random, -0.2, 1);
    input->ray_length = one_of(random, 8) ? (float)check_random_log(random, 0.1, 100) : INFINITY;
}

static void draw_shape(check_random *const random, probe_input *const input) {
    const fog_vec3 aim = any_vector(random, -1, 1);
    const float reach = sqrtf(aim.x * aim.x + aim.y * aim.y + aim.z * aim.z);
    input->shape = one_of(random, 6);
    input->size = any_vector(random, 2, 10);
    input->ray.origin = any_vector(random, -4, 4);
    input->ray.direction = one_of(random, 8)
                               ? (fog_vec3){aim.x / reach, aim.y / reach, aim.z / reach}
                               : (fog_vec3){0, -1, 0};
    input->ray.ray_length = input->ray_length;
}

static fog_camera draw_camera(check_random *const random, probe_input *const input) {
    frame_lens lens = {.near_plane = uniform(random, 0.5, 2)};
    lens.is_orthographic = one_of(random, 4) == 0;
    lens.far_plane =
        lens.is_orthographic || one_of(random, 2) ? uniform(random, 20, 200) : INFINITY;
    lens.is_reversed = one_of(random, 2);
    lens.is_left_handed = one_of(random, 2);
    lens.skew = one_of(random, 2) ? uniform(random, -0.3, 0.3) : 0;
    lens.clip = one_of(random, 3);
    lens.origin = one_of(random, 2);
    const frame_camera placed = frame_place_camera(lens, random);
    input->camera = placed.inverses;

    input->range.encoding = one_of(random, 11);
    input->range.near_plane = (float)lens.near_plane;
    input->range.far_plane =
        input->range.encoding <= FOG_DEPTH_ENCODING_NDC ? (float)lens.far_plane : 1000;
    input->u = uniform(random, 0, 1);
    input->v = uniform(random, 0, 1);
    input->stored = one_of(random, 4) ? uniform(random, 0, 1) : (float)one_of(random, 2);
    return placed.camera;
}

static void draw_claims(check_random *const random, probe_input *const input, claims *const list) {
    draw_fog(random, input);
    draw_shape(random, input);
    const fog_camera camera = draw_camera(random, input);
    input->color = any_color(random);
    input->front = any_segment(random);
    input->back = any_segment(random);
    input->choice = one_of(random, 5);

    list->count = 0;
    claim_fog(list, input);
    claim_depth(list, input);
    claim_camera(list, input, &camera);
    claim_color(list, input);
    claim_shape(list, input);
}

/* In a shader, any number beyond 1e18 stands for infinity. */
static bool agrees(const double result, const double value, const double allowed) {
    return fabs(value) > 1e18 ? result * copysign(1, value) > 1e17
                              : fabs(result - value) <= allowed;
}

void agreement_assert_functions(const probe_language language) {
    static probe_input inputs[INPUTS];
    static claims lists[INPUTS];
    static float results[INPUTS * MOST_CLAIMS];
    check_random random = {5};
    for (size_t i = 0; i < INPUTS; i++) {
        draw_claims(&random, &inputs[i], &lists[i]);
    }
    const size_t count = lists->count;
    io_error error;
    cr_assert(probe_run(language, lists->expressions, count, inputs, INPUTS, results, &error), "%s",
              error.text);
    for (size_t which = 0; which < count; which++) {
        size_t i = 0;
        while (i < INPUTS - 1 && agrees(results[i * count + which], lists[i].values[which],
                                        lists[i].tolerances[which])) {
            i++;
        }
        const float result = results[i * count + which];
        cr_expect(agrees(result, lists[i].values[which], lists[i].tolerances[which]),
                  "input %zu: %s is %.9g, but C gives %.9g", i, lists->expressions[which],
                  (double)result, lists[i].values[which]);
    }
}
