#include <math.h>

float transmittance(fog_probe p) {
    const float at_eye = p.density * expf(p.falloff * (p.base - p.eye.y));
    const float rate = p.falloff * p.direction.y;
    return expf(-at_eye * (1.0f - expf(-rate * p.ray_length)) / rate);
}
