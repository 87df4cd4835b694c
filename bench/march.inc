/* The marcher of march.h, as loops over a block's rays for the compiler to vectorise. Its steps
 * grow with distance, each is integrated exactly from a sample at its middle, the layer's shadows
 * are in closed form, and it skips the volumes that are not near a step. */
#include <math.h>
#include <string.h>

#define EACH_RAY _Pragma("omp simd") for (int32_t i = 0; i < MARCH_RAYS; i++)

typedef struct {
    float t[MARCH_RAYS], x[MARCH_RAYS], y[MARCH_RAYS], z[MARCH_RAYS];
    float mist[MARCH_RAYS], solid[MARCH_RAYS];
    float scattering[3][MARCH_RAYS], light[3][MARCH_RAYS];
} march_samples;

static inline float march_phase(const float g, const float cosine) {
    const float bracket = 1.0f + g * g - 2.0f * g * cosine;
    return 0.07957747f * (1.0f - g * g) / (bracket * sqrtf(bracket));
}

/* How deep a point is in a shape of half size h, as fogmath measures it; negative outside. */
static inline float march_inset(const fog_shape shape, const fog_vec3 h, const float x,
                                const float y, const float z) {
    if (shape == FOG_SHAPE_BOX) {
        return fminf(h.x - fabsf(x), fminf(h.y - fabsf(y), h.z - fabsf(z)));
    }
    const bool is_round = shape == FOG_SHAPE_ELLIPSOID;
    const float taper = shape == FOG_SHAPE_CONE ? 0.5f : 0.0f;
    const float radius = fminf(fminf(h.x, h.z), is_round ? h.y : h.x);
    const float lean = taper * fmaxf(h.x, h.z) / h.y;
    const float u = x / h.x, v = is_round ? y / h.y : 0.0f, w = z / h.z;
    const float level = 1.0f - taper * (1.0f + y / h.y);
    const float gradient2 =
        radius * radius * (u * u / (h.x * h.x) + v * v / (h.y * h.y) + w * w / (h.z * h.z));
    const float room = level * level - (u * u + v * v + w * w);
    const float curved = radius / sqrtf(1.0f + lean * lean) *
                         (sqrtf(fmaxf(gradient2 + room, 0.0f)) - sqrtf(gradient2));
    return fminf(curved, is_round ? curved : h.y - fabsf(y));
}

static inline __attribute__((always_inline)) void
march_volume(march_samples *restrict s, const fog_volume *volume, const fog_shape shape) {
    const fog_volume v = *volume;
    const float *m = v.transform;
    const fog_vec3 h = {0.5f * v.size.x, 0.5f * v.size.y, 0.5f * v.size.z};
    const float sharpness = 1.0f / fmaxf(v.soft_edge, 1e-9f);
    EACH_RAY {
        const float x = s->x[i] - m[12], y = s->y[i] - m[13], z = s->z[i] - m[14];
        const float inset =
            march_inset(shape, h, m[0] * x + m[1] * y + m[2] * z, m[4] * x + m[5] * y + m[6] * z,
                        m[8] * x + m[9] * y + m[10] * z);
        const float edge = fminf(fmaxf(inset * sharpness, 0.0f), 1.0f);
        const float density = v.material.density * edge * edge * (3.0f - 2.0f * edge);
        s->solid[i] += density;
        s->scattering[0][i] += density * v.material.albedo.r;
        s->scattering[1][i] += density * v.material.albedo.g;
        s->scattering[2][i] += density * v.material.albedo.b;
    }
}

static inline void march_lamp(march_samples *restrict s, const march_block *block,
                              const fog_scene *scene, const fog_point_light lamp) {
    const fog_layer layer = scene->layers[0];
    const float at_lamp = layer.density * expf(layer.falloff * (layer.base - lamp.position.y));
    const float g = scene->anisotropy;
    EACH_RAY {
        const float x = lamp.position.x - s->x[i], y = lamp.position.y - s->y[i],
                    z = lamp.position.z - s->z[i];
        const float distance2 = x * x + y * y + z * z + lamp.radius * lamp.radius,
                    distance = sqrtf(distance2);
        const float cosine =
            (x * block->direction[0][i] + y * block->direction[1][i] + z * block->direction[2][i]) /
            distance;
        const float rise = layer.falloff * y;
        const float mean =
            fabsf(rise) > 0.02f ? (s->mist[i] - at_lamp) / rise : 0.5f * (s->mist[i] + at_lamp);
        const float light = march_phase(g, cosine) * expf(-mean * distance) / distance2;
        s->light[0][i] += light * lamp.intensity.r;
        s->light[1][i] += light * lamp.intensity.g;
        s->light[2][i] += light * lamp.intensity.b;
    }
}

/* Between these distances a volume may hold some of a block's samples. */
typedef struct {
    float enter, leave;
} march_range;

static march_range march_range_of(const march_block *block, const fog_volume *v,
                                  const fog_vec3 eye) {
    const float x = v->transform[12] - eye.x, y = v->transform[13] - eye.y,
                z = v->transform[14] - eye.z;
    const float radius2 =
        0.25f * (v->size.x * v->size.x + v->size.y * v->size.y + v->size.z * v->size.z);
    march_range range = {1e30f, -1e30f};
    for (int32_t i = 0; i < MARCH_RAYS; i++) {
        const float closest =
            x * block->direction[0][i] + y * block->direction[1][i] + z * block->direction[2][i];
        const float room = radius2 - (x * x + y * y + z * z - closest * closest);
        range.enter = fminf(range.enter, room > 0.0f ? closest - sqrtf(room) : 1e30f);
        range.leave = fmaxf(range.leave, room > 0.0f ? closest + sqrtf(room) : -1e30f);
    }
    return range;
}

static inline void march_medium(march_samples *restrict s, const fog_scene *scene,
                                const march_range *ranges, const march_range step) {
    for (size_t j = 0; j < scene->volume_count; j++) {
        const fog_volume *v = &scene->volumes[j];
        if (ranges[j].enter > step.leave || ranges[j].leave < step.enter) {
            continue;
        }
        if (v->shape == FOG_SHAPE_BOX) {
            march_volume(s, v, FOG_SHAPE_BOX);
        } else if (v->shape == FOG_SHAPE_ELLIPSOID) {
            march_volume(s, v, FOG_SHAPE_ELLIPSOID);
        } else {
            march_volume(s, v, v->shape == FOG_SHAPE_CONE ? FOG_SHAPE_CONE : FOG_SHAPE_CYLINDER);
        }
    }
}

static void march_rays(march_block *restrict block, const fog_scene *given, const fog_vec3 eye,
                       const int32_t steps) {
    const fog_scene scene = *given;
    const fog_layer layer = scene.layers[0];
    const fog_vec3 d = scene.sun.direction;
    const float shrink = 1.0f / sqrtf(d.x * d.x + d.y * d.y + d.z * d.z);
    const float tint[3] = {scene.layer_extinction.r, scene.layer_extinction.g,
                           scene.layer_extinction.b};
    const float ambient[3] = {scene.ambient.r, scene.ambient.g, scene.ambient.b};
    const float sun[3] = {scene.sun.irradiance.r, scene.sun.irradiance.g, scene.sun.irradiance.b};
    const int32_t channels = tint[0] == tint[1] && tint[0] == tint[2] ? 1 : 3;
    march_range ranges[MARCH_VOLUMES], lengths = {1e30f, 0.0f};
    float sun_phase[MARCH_RAYS], in_sun[MARCH_RAYS] = {0}, kept[MARCH_RAYS], reach[MARCH_RAYS];
    for (size_t j = 0; j < scene.volume_count; j++) {
        ranges[j] = march_range_of(block, &scene.volumes[j], eye);
    }
    for (int32_t i = 0; i < MARCH_RAYS; i++) {
        lengths = (march_range){fminf(lengths.enter, block->ray_length[i]),
                                fmaxf(lengths.leave, block->ray_length[i])};
        sun_phase[i] = march_phase(scene.anisotropy, shrink * (d.x * block->direction[0][i] +
                                                               d.y * block->direction[1][i] +
                                                               d.z * block->direction[2][i]));
        block->through[0][i] = block->through[1][i] = block->through[2][i] = 1.0f;
    }
    memset(block->light, 0, sizeof block->light);
    for (int32_t step = 0; step < steps; step++) {
        const float width = (float)(2 * step + 1) / ((float)steps * (float)steps);
        const float middle =
            (float)step * (float)step / ((float)steps * (float)steps) + 0.5f * width;
        march_samples s;
        EACH_RAY {
            s.t[i] = middle * block->ray_length[i];
            s.x[i] = eye.x + s.t[i] * block->direction[0][i];
            s.y[i] = eye.y + s.t[i] * block->direction[1][i];
            s.z[i] = eye.z + s.t[i] * block->direction[2][i];
            s.mist[i] = layer.density * expf(layer.falloff * (layer.base - s.y[i]));
            s.solid[i] = s.scattering[0][i] = s.scattering[1][i] = s.scattering[2][i] = 0.0f;
            s.light[0][i] = s.light[1][i] = s.light[2][i] = 0.0f;
        }
        march_medium(&s, &scene, ranges,
                     (march_range){middle * lengths.enter, middle * lengths.leave});
        for (size_t j = 0; j < scene.light_count; j++) {
            march_lamp(&s, block, &scene, scene.lights[j]);
        }
        for (int32_t c = 0; c < 3; c++) {
            if (c < channels) {
                EACH_RAY {
                    const float dt = width * block->ray_length[i],
                                depth = (tint[c] * s.mist[i] + s.solid[i]) * dt;
                    kept[i] = expf(-depth);
                    reach[i] =
                        dt * (depth > 0.01f ? (1.0f - kept[i]) / depth : 1.0f - 0.5f * depth);
                }
            }
            if (c < channels && sun[0] > 0.0f) {
                EACH_RAY {
                    in_sun[i] =
                        sun_phase[i] * expf(-tint[c] * s.mist[i] / (layer.falloff * d.y * shrink));
                }
            }
            EACH_RAY {
                const float source = (tint[c] * s.mist[i] + s.scattering[c][i]) *
                                     (ambient[c] + sun[c] * in_sun[i] + s.light[c][i]);
                block->light[c][i] += block->through[c][i] * source * reach[i];
                block->through[c][i] *= kept[i];
            }
        }
    }
}
