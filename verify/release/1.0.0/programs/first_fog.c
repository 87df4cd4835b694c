#include <fogmath/fogmath.h>
#include <stdio.h>

int main(void) {
    const fog_layer mist = {0.02f, 0.1f, 0.0f, FOG_PROFILE_EXPONENTIAL};
    const float t = fog_ray_transmittance(mist, 2.0f, 0.0f, 100.0f); /* height, slope, length */
    const fog_rgb wall = {0.8f, 0.2f, 0.1f}, haze = {0.6f, 0.6f, 0.7f};
    const fog_rgb seen = fog_blend(FOG_SURFACE_OPAQUE, wall, 1.0f, fog_segment_from_color(t, haze));
    printf("transmittance %.7f, red code %d\n", (double)t, fog_srgb8_encode(seen.r));
}
