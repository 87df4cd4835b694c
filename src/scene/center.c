/* Moving a scene's origin to its camera, in double. */
#include "scene/scene_pass.h"

#include <math.h>

static double determinant(const double a[3], const double b[3], const double c[3]) {
    const double normal[3] = {b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2],
                              b[0] * c[1] - b[1] * c[0]};
    return scene_dot(a, normal);
}

/* The point that the view matrix takes to 0, by Cramer's rule; or 0 if there is none. */
static double eye_along(const io_scene *scene, size_t axis) {
    const double *m = scene->view;
    const double eye = -determinant(m + 12, m + 4 * ((axis + 1) % 3), m + 4 * ((axis + 2) % 3)) /
                       determinant(m, m + 4, m + 8);
    return !scene_uses_matrices(scene) ? scene->eye[axis] : isfinite(eye) ? eye : 0;
}

io_scene scene_centered(const io_scene *scene) {
    io_scene moved = *scene;
    const double up_length = sqrt(scene_dot(scene->up, scene->up));
    if (scene->is_centered || !isnormal(up_length)) {
        return moved;
    }
    const double eye[3] = {eye_along(scene, 0), eye_along(scene, 1), eye_along(scene, 2)};
    const double rise = scene_dot(eye, scene->up) / up_length, bend = 1 / scene->planet_radius;
    /* From the planet's centre to the eye, in radii. On flat ground that is up itself. */
    double outward[3];
    for (size_t i = 0; i < 3; i++) {
        outward[i] = scene->up[i] / up_length + eye[i] * bend;
    }
    const double radii = sqrt(scene_dot(outward, outward));
    const double height = bend > 0 ? (2 * rise + scene_dot(eye, eye) * bend) / (radii + 1) : 0;
    for (size_t i = 0; i < 3; i++) {
        moved.vertical[i] = radii > 0 ? outward[i] / radii : scene->up[i] / up_length;
        moved.anchor[i] = eye[i] - height * moved.vertical[i];
        moved.eye[i] -= moved.anchor[i];
        moved.target[i] -= moved.anchor[i];
        for (size_t row = 0; row < 3; row++) {
            moved.view[12 + row] += scene->view[4 * i + row] * moved.anchor[i];
        }
    }
    const double lift = bend > 0 ? 0 : rise;
    moved.base -= lift;
    for (size_t i = 0; i < scene->layer_count; i++) {
        moved.layers[i].base -= lift;
    }
    moved.is_centered = true;
    return moved;
}
