#include <fogmath/fogmath.h>

#include <stdio.h>

int main(void) {
    const fog_layer haze = {0.02f, 0.1f, 0.0f, FOG_PROFILE_EXPONENTIAL};
    const float transmittance = fog_ray_transmittance(haze, 2.0f, 0.0f, 100.0f);
    printf("fogmath %s: %.4f\n", FOG_VERSION_STRING, (double)transmittance);
    return 0;
}
