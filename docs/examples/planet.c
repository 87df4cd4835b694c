#include <fogmath/planet.h>
#include <stdio.h>

int main(void) {
    const fog_layer air = {1.35e-5f, 1.0f / 8000.0f, 0.0f, FOG_PROFILE_EXPONENTIAL};
    const float radius = 6371000.0f, height = 10000.0f, slope = -0.06f;
    const float to_ground = fog_planet_ground_distance(radius, height, slope);
    printf("ground at %.0f m, through %.3f\n", (double)to_ground,
           (double)fog_planet_transmittance(air, radius, height, slope, to_ground));
    printf("sunlight at -2 degrees %.3f\n",
           (double)fog_planet_sunlight(&air, 1, radius, height, -0.0349f));
}
