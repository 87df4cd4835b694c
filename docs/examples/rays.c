/* Fog on single rays: a surface, a culling distance, and a path tracer's next event. */
#include <fogmath/fogmath.h>
#include <stdio.h>

static const fog_layer layers[2] = {
    {0.002f, 0.001f, 0.0f, FOG_PROFILE_EXPONENTIAL}, /* haze that thins over kilometres */
    {0.05f, 0.5f, 1.0f, FOG_PROFILE_CAPPED},         /* mist, constant below a height of 1 */
};

static fog_rgb shade_glass(const fog_rgb premultiplied, const float alpha, const fog_ray ray) {
    const fog_rgb fog_color = {0.6f, 0.6f, 0.7f};
    const float t =
        fog_layers_transmittance(layers, 2, ray.origin.y, ray.direction.y, 0.0f, ray.ray_length);
    return fog_blend(FOG_SURFACE_PREMULTIPLIED, premultiplied, alpha,
                     fog_segment_from_color(t, fog_color));
}

int main(void) {
    const float height = 2.0f, slope = -0.01f, uniform = 0.5f;
    const fog_ray ray = {{0.0f, height, 0.0f}, {0.0f, slope, -0.99995f}, 50.0f, 50.0f};
    const fog_rgb glass = shade_glass((fog_rgb){0.0f, 0.0f, 0.0f}, 0.25f, ray);

    /* Nothing farther than this adds as much as 1/255 of its own light. */
    const float horizon =
        fog_layers_distance_at_optical_depth(layers, 2, height, slope, 0.0f, logf(255.0f));

    const fog_distance_sample event =
        fog_layers_sample_distance(layers, 2, height, slope, 0.0f, ray.ray_length, uniform);

    const float uniforms[] = {uniform, 0.75f};
    size_t layer;
    const fog_distance_sample nearest =
        fog_layers_sample_nearest(&layer, layers, 2, height, slope, 0.0f, ray.ray_length, uniforms);
    printf("layer %zu stops a photon at %.1f\n", layer, (double)nearest.distance);

    printf("glass %.3f, horizon %.1f, event at %.1f\n", (double)glass.r, (double)horizon,
           (double)event.distance);
    const float left = fog_layers_transmittance(layers, 2, height, slope, 0.0f, horizon);
    return glass.r < 0.25f * 0.6f && fabsf(255.0f * left - 1.0f) < 1e-4f && !event.escaped ? 0 : 1;
}
