/* Fogs a frame in one call. */
#include <fogmath/batch.h>
#include <stdio.h>

enum { WIDTH = 64, HEIGHT = 36 };
static float color[HEIGHT][WIDTH][4], depth[HEIGHT][WIDTH];
static uint8_t screen[HEIGHT][WIDTH][4];

/* A camera 2 above the ground, with OpenGL's matrices for a 90 degree view from 0.1 to 1000. */
static const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1};
static const float projection[16] = {0.5625f, 0, 0,        0,  0, 1, 0,         0,
                                     0,       0, -1.0002f, -1, 0, 0, -0.20002f, 0};

static const char *fog_frame(void) {
    const fog_layer mist = {0.02f, 0.1f, 0.0f, FOG_PROFILE_EXPONENTIAL};
    fog_pass pass;
    fog_pass_defaults(&pass);
    pass.width = WIDTH;
    pass.height = HEIGHT;
    pass.input = fog_image_interleaved(color, FOG_FORMAT_FLOAT, 4, WIDTH);
    pass.depth = fog_image_interleaved(depth, FOG_FORMAT_FLOAT, 1, WIDTH);
    pass.output = fog_image_interleaved(screen, FOG_FORMAT_SRGB8, 4, WIDTH);
    pass.layers = &mist;
    pass.layer_count = 1;
    pass.color = (fog_rgb){0.6f, 0.6f, 0.7f};
    pass.dither = true;

    const char *problem = fog_camera_from_matrices(&pass.camera, view, projection, FOG_CLIP_OPENGL,
                                                   FOG_ORIGIN_BOTTOM_LEFT);
    if (problem == NULL && (problem = fog_pass_validate(&pass)) == NULL) {
        fog_batch_pass(&pass, 0, HEIGHT);
    }
    return problem;
}

int main(void) {
    for (size_t row = 0; row < HEIGHT; row++) {
        for (size_t column = 0; column < WIDTH; column++) {
            depth[row][column] = 1.0f;
        }
    }
    const char *problem = fog_frame();
    if (problem != NULL) {
        fprintf(stderr, "%s\n", problem);
        return 1;
    }
    /* A black sky takes the fog's whole colour below the horizon, and little of it overhead. */
    const int below = screen[0][WIDTH / 2][0];
    const int above = screen[HEIGHT - 1][WIDTH / 2][0];
    printf("red code %d below the horizon and %d above\n", below, above);
    return below >= 203 && below <= 204 && above < 110 ? 0 : 1;
}
