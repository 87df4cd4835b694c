#include "pillars.h"

static const demo_hit miss = {INFINITY, {0.0, 0.0, 0.0}};

demo_hit hit_drum(drum part, demo_vector from, demo_vector direction) {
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
    const demo_vector point = advance(from, enter, direction);
    return (demo_hit){enter, enter == to_wall
                                 ? (demo_vector){point.x / part.radius, 0.0, point.z / part.radius}
                                 : (demo_vector){0.0, direction.y > 0.0 ? -1.0 : 1.0, 0.0}};
}

/* A plinth, a shaft and a capital. */
demo_hit hit_pillar(demo_vector from, demo_vector direction) {
    static const drum drums[] = {
        {1.35, 0.0, 0.5}, {1.1, 0.5, 0.9}, {0.85, 0.9, 8.0}, {1.05, 8.0, 8.35}, {1.3, 8.35, 8.8}};
    const bool passes_wide = fabs(from.x * direction.z - from.z * direction.x) > drums[0].radius;
    demo_hit nearest = miss;
    for (size_t part = 0; !passes_wide && part < sizeof drums / sizeof drums[0]; part++) {
        nearest = nearer_hit(nearest, hit_drum(drums[part], from, direction));
    }
    return nearest;
}

fog_rgb floor_albedo(demo_vector point) {
    const bool dark = fmod(floor(point.x / 2.0) + floor(point.z / 2.0), 2.0) == 0.0;
    return dark ? (fog_rgb){0.012f, 0.012f, 0.016f} : (fog_rgb){0.09f, 0.065f, 0.05f};
}
