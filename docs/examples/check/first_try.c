/* Height fog with two mistakes, for `fogmath check --c`. */
#include <math.h>

float transmittance(fog_probe p) {
    const float rise = p.falloff * p.direction.y * p.view_depth;
    const float densest = fminf(p.falloff * (p.base - p.eye.y) - fminf(rise, 0.0f), 80.0f);
    const float mean = rise == 0.0f ? 1.0f : -expm1f(-fabsf(rise)) / fabsf(rise);
    return exp2f(-p.density * expf(densest) * mean * p.view_depth);
}
