#include "pillars.h"

#include <math.h>

#define RING_RADIUS 20.0

typedef struct {
    double x, y, z;
} vector;

typedef struct {
    double distance;
    vector normal;
} hit;

/* Each pillar is a stack of upright cylinders: a plinth, a shaft and a capital. */
typedef struct {
    double radius, bottom, top;
} drum;

static const drum drums[] = {
    {1.35, 0.0, 0.5}, {1.1, 0.5, 0.9}, {0.85, 0.9, 8.0}, {1.05, 8.0, 8.35}, {1.3, 8.35, 8.8}};
/* Above the centre of the ring, so that it lights every pillar alike. */
static const vector lamp = {0.0, 9.0, 0.0};

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector advance(vector from, double distance, vector direction) {
    return (vector){from.x + distance * direction.x, from.y + distance * direction.y,
                    from.z + distance * direction.z};
}

double pillars_bearing(int32_t index) {
    return (index + 0.5) * 2.0 * M_PI / PILLARS_COUNT;
}

/* `from` is relative to the drum's axis. A miss is at infinity. */
static hit hit_drum(drum part, vector from, vector direction) {
    const hit miss = {INFINITY, {0.0, 0.0, 0.0}};
    const double level = direction.x * direction.x + direction.z * direction.z;
    const double closest = -(from.x * direction.x + from.z * direction.z) / level;
    const double inside = part.radius * part.radius - from.x * from.x - from.z * from.z;
    const double half_chord_squared = closest * closest + inside / level;
    if (half_chord_squared < 0.0) {
        return miss;
    }
    const double to_wall = closest - sqrt(half_chord_squared);
    const double to_bottom = (part.bottom - from.y) / direction.y;
    const double to_top = (part.top - from.y) / direction.y;
    const double enter = fmax(to_wall, fmin(to_bottom, to_top));
    if (enter <= 0.0 || enter > fmin(2.0 * closest - to_wall, fmax(to_bottom, to_top))) {
        return miss;
    }
    const vector point = advance(from, enter, direction);
    return (hit){enter, enter == to_wall
                            ? (vector){point.x / part.radius, 0.0, point.z / part.radius}
                            : (vector){0.0, direction.y > 0.0 ? -1.0 : 1.0, 0.0}};
}

static hit hit_pillars(vector from, vector direction) {
    hit nearest = {INFINITY, {0.0, 0.0, 0.0}};
    for (int32_t index = 0; index < PILLARS_COUNT; index++) {
        const double bearing = pillars_bearing(index);
        const vector local = advance(from, RING_RADIUS, (vector){-sin(bearing), 0.0, cos(bearing)});
        if (fabs(local.x * direction.z - local.z * direction.x) > drums[0].radius) {
            continue; /* it passes wide of the widest drum */
        }
        for (size_t part = 0; part < sizeof drums / sizeof drums[0]; part++) {
            const hit next = hit_drum(drums[part], local, direction);
            nearest = next.distance < nearest.distance ? next : nearest;
        }
    }
    return nearest;
}

static fog_rgb floor_albedo(vector point) {
    const bool dark = fmod(floor(point.x / 2.0) + floor(point.z / 2.0), 2.0) == 0.0;
    return dark ? (fog_rgb){0.012f, 0.012f, 0.016f} : (fog_rgb){0.09f, 0.065f, 0.05f};
}

static fog_rgb shade(fog_rgb albedo, vector point, vector normal) {
    const vector offset = advance(lamp, -1.0, point);
    const vector to_lamp =
        advance((vector){0.0, 0.0, 0.0}, 1.0 / sqrt(dot(offset, offset)), offset);
    const bool in_shadow = isfinite(hit_pillars(advance(point, 1e-6, normal), to_lamp).distance);
    const double facing = in_shadow ? 0.0 : fmax(dot(normal, to_lamp), 0.0);
    const float light = (float)(0.06 + facing * facing);
    return (fog_rgb){albedo.r * light, albedo.g * light, albedo.b * light};
}

static fog_rgb sky_color(double slope) {
    const float low = (float)exp(-3.0 * slope);
    return (fog_rgb){0.002f + 0.02f * low, 0.004f + 0.02f * low, 0.015f + 0.06f * low};
}

pillars_sample pillars_cast(double right, double up) {
    const vector eye = {0.0, PILLARS_EYE_HEIGHT, 0.0};
    const double stretch = sqrt(1.0 + right * right + up * up);
    const vector direction = {right / stretch, up / stretch, -1.0 / stretch};
    const hit pillar = hit_pillars(eye, direction);
    const double to_floor = up < 0.0 ? -eye.y / direction.y : INFINITY;
    const double distance = fmin(pillar.distance, to_floor);
    const vector point = advance(eye, distance, direction);
    fog_rgb color = sky_color(direction.y);
    if (pillar.distance < to_floor) {
        color = shade((fog_rgb){1.6f, 0.85f, 0.28f}, point, pillar.normal);
    } else if (isfinite(to_floor)) {
        color = shade(floor_albedo(point), point, (vector){0.0, 1.0, 0.0});
    }
    return (pillars_sample){color, direction.y, distance, distance / stretch};
}
