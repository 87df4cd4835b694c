/* The scalar functions of planet.h refine their sums to the last bit of a float. A shader takes the
 * one fixed rule that the vectors use. */

float fog_planet_optical_depth(fog_layer layer, float radius, float height, float slope,
                               float ray_length) {
    if (radius > FOG_LARGEST) {
        return fog_optical_depth(layer, height, slope, ray_length);
    }
    return FOG_FN(planet_layer_depth)(layer, radius, height, slope, 0.0, ray_length);
}

float fog_planet_ground_distance(float radius, float height, float slope) {
    if (radius > FOG_LARGEST) {
        return slope < 0.0 ? min(max(height, 0.0) / -slope, FOG_INFINITY) : FOG_INFINITY;
    }
    return FOG_FN(planet_ground_distance)(radius, height, slope);
}

float fog_planet_transmittance(fog_layer layer, float radius, float height, float slope,
                               float ray_length) {
    return fog_transmittance(fog_planet_optical_depth(layer, radius, height, slope, ray_length));
}
