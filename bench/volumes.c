/* What volumes cost: a 1080p frame through fog_scene_pass, and a froxel grid, on one core.
 * Each figure is the median of a few runs, in processor time. */
#include "base/random.h"

#include <fogmath/batch.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1920, HEIGHT = 1080, RUNS = 3, FEW = 16, MANY = 160, SPARSE = 8 };

typedef struct {
    const char *name;
    bool is_colored, is_stacked, has_layer;
    float soft_edge;
    uint32_t row_step; /* slow scenes are timed on every so many rows, and scaled up */
} variant;

static const variant variants[] = {
    {"hard edges, one colour", false, false, false, 0, 1},
    {"hard edges, each its own colour", true, false, false, 0, 1},
    {"one colour, in height fog", false, false, true, 0, SPARSE},
    {"one colour, all over every pixel", false, true, false, 0, SPARSE},
    {"own colours, all over every pixel", true, true, false, 0, SPARSE},
    {"own colours, in height fog", true, false, true, 0, SPARSE},
    {"own colours, soft edges", true, false, false, 1, 2 * SPARSE},
};

static const fog_layer height_fog = {0.02f, 0.1f, 0, FOG_PROFILE_EXPONENTIAL};

static double seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times) {
    qsort(times, RUNS, sizeof *times, compare);
    return times[RUNS / 2];
}

static float *new_floats(size_t count) {
    float *floats = calloc(count, sizeof *floats);
    if (floats == NULL) {
        fputs("bench-volumes: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return floats;
}

static fog_vec3 random_vec3(check_random *random, double low, double high) {
    const float x = (float)check_random_uniform(random, low, high);
    const float y = (float)check_random_uniform(random, low, high);
    return (fog_vec3){x, y, (float)check_random_uniform(random, low, high)};
}

/* All four bounded shapes, turned at random, and all in view. */
static fog_scene make_scene(fog_volume *volumes, size_t count, variant kind) {
    check_random random = {count > FEW};
    for (size_t i = 0; i < count; i++) {
        const fog_vec3 place = random_vec3(&random, -1, 1), color = random_vec3(&random, 0.1, 1);
        const float depth = 20 + 10 * place.z;
        const fog_vec3 center = {0.85f * depth * place.x, 0.45f * depth * place.y, -depth};
        fog_volume *v = &volumes[i];
        fog_volume_defaults(v);
        fog_volume_place(v, kind.is_stacked ? place : center, random_vec3(&random, -3, 3));
        v->shape = (fog_shape)(i % 4);
        v->size = random_vec3(&random, kind.is_stacked ? 12 : 5, kind.is_stacked ? 20 : 12);
        v->material.density = 0.05f;
        v->material.albedo =
            kind.is_colored ? (fog_rgb){color.x, color.y, color.z} : v->material.albedo;
        v->soft_edge = kind.soft_edge;
    }
    fog_scene scene;
    fog_scene_defaults(&scene);
    scene.volumes = volumes;
    scene.volume_count = count;
    scene.layers = &height_fog;
    scene.layer_count = kind.has_layer;
    return scene;
}

static double mean_hits(const fog_pass *pass, const fog_scene *scene) {
    size_t hits = 0, rays = 0;
    for (size_t pixel = 0; pixel < (size_t)WIDTH * HEIGHT; pixel += 997, rays++) {
        const fog_ray ray = fog_pass_ray(pass, pixel % WIDTH, pixel / WIDTH, 50);
        for (size_t i = 0; i < scene->volume_count; i++) {
            hits += fog_volume_chord(&scene->volumes[i], ray).chord_length > 0;
        }
    }
    return (double)hits / (double)rays;
}

static void time_frame(const fog_pass *pass, size_t count, variant kind) {
    static fog_volume volumes[MANY];
    const fog_scene scene = make_scene(volumes, count, kind);
    const size_t step = (size_t)kind.row_step * (count > FEW ? 2 * SPARSE : 1);
    double times[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        const double start = seconds();
        size_t rows = 0;
        for (size_t row = step / 2; row < HEIGHT; row += step, rows++) {
            fog_scene_pass(pass, &scene, row, 1);
        }
        times[run] = (seconds() - start) * HEIGHT / (double)rows;
    }
    printf(" %9.2f s (%5.1f)", median(times), mean_hits(pass, &scene));
}

static void time_froxels(const fog_pass *pass) {
    static fog_volume volumes[FEW];
    const fog_scene scene = make_scene(volumes, FEW, variants[1]);
    fog_froxel_grid filled;
    fog_froxel_defaults(&filled);
    const size_t count = fog_froxel_float_count(&filled);
    fog_froxel_grid grid = filled;
    filled.optical_depth = new_floats(4 * count);
    filled.in_scatter = filled.optical_depth + count;
    grid.optical_depth = filled.in_scatter + count;
    grid.in_scatter = grid.optical_depth + count;
    double times[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        const double start = seconds();
        fog_froxel_fill(&filled, &scene, &pass->camera, 0, filled.height);
        times[run] = seconds() - start;
    }
    printf("\n160 x 90 x 64 froxels, 16 volumes\n%-34s %9.1f ms\n", "fill", 1e3 * median(times));
    for (size_t i = 0; i < fog_backend_count(); i++) {
        const fog_backend *backend = fog_backend_at(i);
        if (!backend->is_supported()) {
            continue;
        }
        for (size_t run = 0; run < RUNS; run++) {
            memcpy(grid.optical_depth, filled.optical_depth, 2 * count * sizeof(float));
            const double start = seconds();
            backend->froxel_integrate(&grid);
            times[run] = seconds() - start;
        }
        printf("integrate, %-23s %9.1f ms\n", backend->name, 1e3 * median(times));
    }
    free(filled.optical_depth);
}

int main(void) {
    const size_t pixels = (size_t)WIDTH * HEIGHT;
    float *depth = new_floats(7 * pixels);
    for (size_t i = 0; i < pixels; i++) {
        depth[i] = 50;
    }
    fog_pass pass;
    fog_pass_defaults(&pass);
    fog_camera_look_at(&pass.camera, (fog_vec3){0, 0, 0}, (fog_vec3){0, 0, -1}, pass.up, 1.0472f,
                       (float)WIDTH / HEIGHT, pass.camera.depth, FOG_ORIGIN_TOP_LEFT);
    pass.width = WIDTH;
    pass.height = HEIGHT;
    pass.depth = fog_image_interleaved(depth, FOG_FORMAT_FLOAT, 1, WIDTH);
    pass.input = fog_image_interleaved(depth + pixels, FOG_FORMAT_FLOAT, 3, WIDTH);
    pass.output = fog_image_interleaved(depth + 4 * pixels, FOG_FORMAT_FLOAT, 3, WIDTH);
    printf("One 1080p frame on one core, and (the volumes that a ray meets, on average)\n"
           "%-34s %19s %19s\n",
           "", "16 volumes", "160 volumes");
    for (size_t i = 0; i < sizeof variants / sizeof variants[0]; i++) {
        printf("%-34s", variants[i].name);
        time_frame(&pass, FEW, variants[i]);
        time_frame(&pass, MANY, variants[i]);
        putchar('\n');
        fflush(stdout);
    }
    time_froxels(&pass);
    free(depth);
    return EXIT_SUCCESS;
}
