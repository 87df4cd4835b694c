/* The same fog without its mistakes. */
#include <math.h>

float transmittance(fog_probe p) {
    const float rise = p.falloff * p.direction.y * p.ray_length;
    const float densest = fminf(p.falloff * (p.base - p.eye.y) - fminf(rise, 0.0f), 80.0f);
    const float mean = rise == 0.0f ? 1.0f : -expm1f(-fabsf(rise)) / fabsf(rise);
    return expf(-p.density * expf(densest) * mean * p.ray_length);
}
