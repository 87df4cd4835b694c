#include "fit/renderer.h"

#include "support/run.h"

#include <criterion/criterion.h>

static const double near_plane = 0.1, far_plane = 1000;

renderer renderer_plain(void) {
    return (renderer){.fog = {.density = 0.02f, .start = 0, .end = 0, .height = 3},
                      .color = {0.5, 0.6, 0.7},
                      .pitch = -0.1,
                      .samples = 1};
}

static double used_length(const double *has, fog_input in) {
    const double rise = (double)in.slope * in.length,
                 run = sqrt(fmax(1 - (double)in.slope * in.slope, 0)) * in.length;
    if (has[FAULT_VERTEX] != 0) {
        const double half = has[FAULT_VERTEX] / 2;
        return (hypot(hypot(run + half, half), rise) + hypot(hypot(run - half, half), rise)) / 2;
    }
    const double length = has[FAULT_PLANAR] != 0     ? in.view_depth
                          : has[FAULT_CYLINDER] != 0 ? fmax(run, fabs(rise))
                                                     : in.length;
    return has[FAULT_CUT] != 0 ? fmin(length, has[FAULT_CUT]) : length;
}

float renderer_transmittance(const renderer *r, fog_input in) {
    const double *has = r->amounts;
    const double scale = has[FAULT_SCALE] != 0 ? has[FAULT_SCALE] : 1;
    const double length = used_length(has, in);
    const double start = has[FAULT_START] != 0 ? has[FAULT_START] : in.start;
    const double slope = in.slope * (has[FAULT_FLIP] != 0 ? -1.0 : 1.0) *
                         (has[FAULT_NOT_UNIT] != 0 ? in.length / in.view_depth : 1);
    const double falloff = in.falloff * (has[FAULT_FALLOFF] != 0 ? has[FAULT_FALLOFF] : 1);
    const double height =
        (has[FAULT_CAMERA_HEIGHT] != 0 ? 0 : in.height) - in.base - has[FAULT_BASE];
    const double span = fmax(length - start, 0);
    const double first = fmax(falloff * (height + slope * start), -600),
                 last = fmax(falloff * (height + slope * length), -600);
    const double x = fabs(last - first);
    double mean = exp(-fmin(first, last)) * (x > 1e-9 ? -expm1(-x) / x : 1);
    mean = has[FAULT_ENDPOINT] != 0           ? exp(-last)
           : has[FAULT_CLAMPED_QUOTIENT] != 0 ? fmin(mean, exp(-first))
                                              : mean;
    double depth = scale * in.density * span * mean;
    depth = (r->law == FOG_LAW_EXP2) != (has[FAULT_OTHER_LAW] != 0) ? depth * depth : depth;
    depth *= has[FAULT_BASE_2] != 0 ? M_LN2 : 1;
    double through = has[FAULT_OPACITY] != 0 ? 1 - fmin(depth, 1) : exp(-depth);
    if (r->law == FOG_LAW_LINEAR) {
        const double t = fmax(0, fmin((scale * length - start) / (in.end - start), 1));
        through = 1 - (has[FAULT_OTHER_LAW] != 0 ? t * t * (3 - 2 * t) : t);
    }
    through = fmax(through, has[FAULT_CEILING]);
    return (float)(has[FAULT_POWER] != 0 ? pow(through, has[FAULT_POWER]) : through);
}

typedef struct {
    double right, up, view_depth, color[3];
} hit;

static hit trace(const renderer *r, double x, double row) {
    const double reach = tan(M_PI / 6) * 2 / RENDER_HEIGHT;
    hit seen = {(x - RENDER_WIDTH / 2.0) * reach,
                (RENDER_HEIGHT / 2.0 - row) * reach,
                INFINITY,
                {0.1, 0.2, 0.9}};
    const double d[3] = {seen.right, seen.up * cos(r->pitch) + sin(r->pitch),
                         cos(r->pitch) - seen.up * sin(r->pitch)};
    if (d[1] < -r->fog.height / 400) {
        seen = (hit){seen.right, seen.up, -r->fog.height / d[1], {0.12, 0.08, 0.03}};
    }
    check_random random = {r->seed};
    for (int32_t ball = 0; ball < 6; ball++) {
        const double ahead = check_random_log(&random, 9, 90),
                     radius = ahead * check_random_uniform(&random, 0.1, 0.22);
        const double c[3] = {ahead * check_random_uniform(&random, -0.9, 0.9),
                             radius * check_random_uniform(&random, 0.5, 2.5) - r->fog.height,
                             ahead};
        const double shade[3] = {check_random_unit(&random), check_random_unit(&random),
                                 0.3 * check_random_unit(&random)};
        const double a = d[0] * d[0] + d[1] * d[1] + d[2] * d[2],
                     b = d[0] * c[0] + d[1] * c[1] + d[2] * c[2];
        const double t =
            (b - sqrt(b * b - a * (c[0] * c[0] + c[1] * c[1] + c[2] * c[2] - radius * radius))) / a;
        if (t > 0 && t < seen.view_depth) {
            seen = (hit){seen.right, seen.up, t, {shade[0], shade[1], shade[2]}};
        }
    }
    return seen;
}

static double stored_depth(double view_depth) {
    return fmin(far_plane * (1 - near_plane / view_depth) / (far_plane - near_plane), 1);
}

static double transmittance_at(const renderer *r, hit seen) {
    const double *has = r->amounts;
    if (isinf(seen.view_depth) && has[FAULT_CLEAR_SKY] != 0) {
        return 1;
    }
    double stored = stored_depth(seen.view_depth);
    const double steps = exp2(has[FAULT_DEPTH_BITS]) - 1,
                 far = has[FAULT_PLANES] != 0 ? has[FAULT_PLANES] : far_plane;
    stored = has[FAULT_OPENGL_DEPTH] != 0 ? 2 * stored - 1
             : steps > 0                  ? round(stored * steps) / steps
                                          : stored;
    const double depth =
        isinf(seen.view_depth) ? 1e9 : far * near_plane / (far - stored * (far - near_plane));
    const double zoom = has[FAULT_LENS] != 0 ? has[FAULT_LENS] : 1;
    const double right = zoom * seen.right + has[FAULT_FRUSTUM], up = zoom * seen.up;
    const double stretch = sqrt(1 + right * right + up * up);
    fog_input in = r->fog;
    in.slope = (float)((up * cos(r->pitch) + sin(r->pitch)) / stretch);
    in.view_depth = (float)depth;
    in.length = (float)(depth * stretch);
    return renderer_transmittance(r, in);
}

static double fogged(const renderer *r, double clear, double through, int32_t c) {
    const double *has = r->amounts;
    const double color = r->color[c] * (c == 0 ? 1 + has[FAULT_COLOR] : 1 - has[FAULT_COLOR] / 2);
    return has[FAULT_ENCODED_BLEND] != 0
               ? fog_srgb_decode_d(through * fog_srgb_encode_d(clear) +
                                   (1 - through) * fog_srgb_encode_d(color))
               : through * clear + (1 - through) * color;
}

rendering renderer_draw(const renderer *r) {
    static const double places[2][4][2] = {
        {{0.5, 0.5}}, {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};
    rendering frames;
    io_error error;
    cr_assert(image_create(&frames.clear, RENDER_WIDTH, RENDER_HEIGHT, 3, &error) &&
              image_create(&frames.fogged, RENDER_WIDTH, RENDER_HEIGHT, 3, &error) &&
              image_create(&frames.depth, RENDER_WIDTH, RENDER_HEIGHT, 1, &error));
    for (int32_t i = 0; i < RENDER_WIDTH * RENDER_HEIGHT; i++) {
        const int32_t x = i % RENDER_WIDTH, row = i / RENDER_WIDTH;
        double clear[3] = {0}, seen[3] = {0}, through = 1;
        for (int32_t sample = r->samples; sample-- > 0;) {
            const double *place = places[r->samples > 1][sample];
            hit h = trace(r, x + place[0], row + place[1]);
            frames.depth.pixels[i] =
                (float)(r->stores_ray_lengths
                            ? fmin(h.view_depth * hypot(1, hypot(h.right, h.up)), 1e10)
                            : stored_depth(h.view_depth));
            if (r->fogs_after_resolve) {
                h.right = trace(r, x + 0.5, row + 0.5).right;
                h.up = trace(r, x + 0.5, row + 0.5).up;
            }
            through = transmittance_at(r, h);
            for (int32_t c = 0; c < 3; c++) {
                clear[c] += h.color[c] / r->samples;
                seen[c] += fogged(r, h.color[c], through, c) / r->samples;
            }
        }
        for (int32_t c = 0; c < 3; c++) {
            const double reinhard = r->amounts[FAULT_REINHARD] != 0;
            seen[c] = r->fogs_after_resolve ? fogged(r, clear[c], through, c) : seen[c];
            frames.clear.pixels[3 * i + c] = (float)(clear[c] / (1 + reinhard * clear[c]));
            frames.fogged.pixels[3 * i + c] = (float)(seen[c] / (1 + reinhard * seen[c]));
        }
    }
    return frames;
}

void rendering_free(rendering *frames) {
    image_free(&frames->clear);
    image_free(&frames->fogged);
    image_free(&frames->depth);
}

const char *rendering_save(const renderer *r, rendering frames, const char *suffix) {
    static char flags[256];
    io_error error;
    io_image depth;
    cr_assert(image_create(&depth, RENDER_WIDTH, RENDER_HEIGHT, 3, &error));
    for (int32_t i = 0; i < 3 * RENDER_WIDTH * RENDER_HEIGHT; i++) {
        depth.pixels[i] = frames.depth.pixels[i / 3];
    }
    cr_assert(image_write(scratch_path("depth.pfm"), &depth, &error), "%s", error.text);
    for (int32_t i = 0; i < 2; i++) {
        snprintf(flags, sizeof flags, "%s.%s", i == 0 ? "clear" : "fogged", suffix);
        cr_assert(image_write(scratch_path(flags), i == 0 ? &frames.clear : &frames.fogged, &error),
                  "%s", error.text);
    }
    image_free(&depth);
    rendering_free(&frames);
    snprintf(
        flags, sizeof flags,
        "--frame fogged.%s --clear clear.%s --depth depth.pfm %s--eye 0,%g,0 --target 0,%.9g,%.9g ",
        suffix, suffix, r->stores_ray_lengths ? "" : "--depth-encoding standard ", r->fog.height,
        r->fog.height + sin(r->pitch), -cos(r->pitch));
    return flags;
}
