#include <fogmath/exact.h>

#include <stdio.h>

int main(void) {
    const fog_layer_d haze = {0.02, 0.1, 0.0, FOG_PROFILE_EXPONENTIAL};
    printf("%.12f\n", fog_exact_ray_transmittance(haze, 2.0, 0.0, 100.0));
    return 0;
}
