/* From a depth buffer's value to a point in the world. */
#include <fogmath/fogmath.h>
#include <stdio.h>

int main(void) {
    const fog_depth_range range = {0.1f, INFINITY, FOG_DEPTH_ENCODING_REVERSED};
    const fog_vec3 eye = {0.0f, 2.0f, 0.0f}, target = {0.0f, 2.0f, -1.0f}, up = {0.0f, 1.0f, 0.0f};
    fog_camera camera;
    if (fog_camera_look_at(&camera, eye, target, up, 1.5707964f, 1.0f, range,
                           FOG_ORIGIN_TOP_LEFT)) {
        return 1;
    }
    /* The middle of the right edge, where the buffer holds 0.001: view depth 100, distance 141.4.
     */
    const fog_ray ray = fog_camera_ray(&camera, 1.0f, 0.5f, 0.001f);
    printf("view depth %.1f, distance %.1f\n", (double)ray.view_depth, (double)ray.ray_length);
    return fabsf(ray.view_depth - 100.0f) < 1e-3f && fabsf(ray.ray_length - 141.421f) < 1e-2f ? 0
                                                                                              : 1;
}
