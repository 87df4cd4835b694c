/* Runs one kernel once, between two marks, so that arm_estimate.sh can trace it under qemu. */
#include <stdio.h>

#include <fogmath/batch.h>

#define COUNT 2048

static float unit[COUNT], distance[COUNT], color[4 * COUNT], out[4 * COUNT];

static __attribute__((noinline)) void trace_mark(void) {
    __asm__ volatile("" ::: "memory");
}

int main(int argc, char **argv) {
    const char *name = argc == 2 ? argv[1] : "";
    const fog_backend *backend = fog_backend_best();
    const fog_layer layer = {0.02f, 0.05f, 3.5f, FOG_PROFILE_EXPONENTIAL};
    const fog_depth_range planes = {0.5f, 500.0f, FOG_DEPTH_ENCODING_STANDARD};
    for (uint32_t i = 0; i < COUNT; i++) {
        unit[i] = fog_dither_noise(i, 0);
        distance[i] = 100.0f * fog_dither_noise(0, i);
    }
    fog_pass pass;
    fog_pass_defaults(&pass);
    fog_camera_set_depth(&pass.camera, planes);
    pass.width = COUNT;
    pass.height = 1;
    pass.input = fog_image_interleaved(color, FOG_FORMAT_FLOAT, 4, COUNT);
    pass.output = fog_image_interleaved(out, FOG_FORMAT_FLOAT, 4, COUNT);
    pass.depth = fog_image_interleaved(unit, FOG_FORMAT_FLOAT, 1, COUNT);
    pass.layers = &layer;
    pass.layer_count = 1;

    trace_mark();
    if (strcmp(name, "ray_transmittance") == 0) {
        backend->ray_transmittance(out, layer, distance, unit, distance, COUNT);
    } else if (strcmp(name, "optical_depth") == 0) {
        backend->optical_depth(out, layer, distance, unit, distance, COUNT);
    } else if (strcmp(name, "pass") == 0) {
        backend->pass(&pass, 0, 1);
    } else if (strcmp(name, "view_depth") == 0) {
        backend->view_depth(out, planes, unit, COUNT);
    } else if (strcmp(name, "srgb_encode") == 0) {
        backend->srgb_encode(out, unit, COUNT);
    } else if (strcmp(name, "srgb8_encode") == 0) {
        backend->srgb8_encode((uint8_t *)out, unit, COUNT);
    } else {
        fputs("usage: arm_trace KERNEL\n", stderr);
        return 2;
    }
    trace_mark();
    printf("%d\n", COUNT);
    return 0;
}
