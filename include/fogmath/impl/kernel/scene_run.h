/* A run of rays through a scene: their way into and out of the scene kernels, and to the scalar
 * tracer if those cannot take them. */
#ifndef FOGMATH_KERNEL_SCENE_RUN_H
#define FOGMATH_KERNEL_SCENE_RUN_H

#include "scene_pass.h"
#include "scene_shortlist.h"

/* Up to a span of rays, and their fog. Past span.count the arrays are filled to a whole vector. A
 * height is span.height + height_low. A ray whose doubt is above 0 is one that floats cannot hold.
 */
typedef struct {
    fog_impl_span span;
    float origin[3][FOG_IMPL_SPAN], direction[3][FOG_IMPL_SPAN], height_low[FOG_IMPL_SPAN];
    float ambient[3][FOG_IMPL_SPAN];
    float doubt[FOG_IMPL_SPAN];
    bool has_doubt;
    const fog_pass *pass; /* whose pixels these are; or else */
    const fog_ray *rays;
} fog_impl_run;

FOG_IMPL_INLINE fog_impl_vector fog_impl_vector_at(const float (*planes)[FOG_IMPL_SPAN],
                                                   const size_t i) {
    return fog_impl_make_vector((double)planes[0][i], (double)planes[1][i], (double)planes[2][i]);
}

/* Starts `count` rays at the anchor, under the scene's ambient light. */
static inline void fog_impl_open_run(fog_impl_run *run, const fog_scene *scene,
                                     const size_t count) {
    const size_t filled =
        count < FOG_IMPL_SPAN - FOG_IMPL_MOST_LANES ? count + FOG_IMPL_MOST_LANES : FOG_IMPL_SPAN;
    for (size_t i = 0; i < filled; i++) {
        run->origin[0][i] = run->origin[1][i] = run->origin[2][i] = 0.0f;
        run->span.height[i] = run->height_low[i] = 0.0f;
        run->ambient[0][i] = scene->ambient.r;
        run->ambient[1][i] = scene->ambient.g;
        run->ambient[2][i] = scene->ambient.b;
    }
    run->pass = NULL;
    run->rays = NULL;
}

/* The last ray fills the last vector, with no length. */
static inline void fog_impl_load_rays(fog_impl_run *run, const fog_impl_vector up,
                                      const size_t lanes) {
    const size_t count = run->span.count;
    run->has_doubt = false;
    for (size_t i = 0; i < (count + lanes - 1) / lanes * lanes; i++) {
        const fog_ray *ray = &run->rays[i < count ? i : count - 1];
        const fog_impl_vector origin = fog_impl_widen_vector(ray->origin);
        const fog_impl_vector direction = fog_impl_direction(ray->direction);
        const double height = fog_impl_dot(up, origin);
        const bool fits = fog_impl_is_moderate(fog_impl_dot(origin, origin), 0.0, 1e20) &&
                          fog_impl_is_moderate(fog_impl_dot(direction, direction) + 1.0, 1.5, 2.5);
        run->origin[0][i] = ray->origin.x;
        run->origin[1][i] = ray->origin.y;
        run->origin[2][i] = ray->origin.z;
        run->direction[0][i] = (float)direction.x;
        run->direction[1][i] = (float)direction.y;
        run->direction[2][i] = (float)direction.z;
        run->span.height[i] = fog_impl_finite_float(height);
        run->height_low[i] =
            fits ? (float)(height - fog_impl_keep((double)run->span.height[i])) : 0.0f;
        run->span.slope[i] = (float)fog_impl_dot(up, direction);
        run->span.ray_length[i] = fits && i < count ? ray->ray_length : 0.0f;
        run->doubt[i] = fits ? 0.0f : 1.0f;
        run->has_doubt = run->has_doubt || !fits;
    }
}

FOG_IMPL_INLINE fog_ray fog_impl_run_ray(const fog_impl_run *run, const size_t i) {
    if (run->rays != NULL) {
        return run->rays[i];
    }
    const fog_ray ray = {{run->origin[0][i], run->origin[1][i], run->origin[2][i]},
                         {run->direction[0][i], run->direction[1][i], run->direction[2][i]},
                         run->span.ray_length[i],
                         0.0f};
    return ray;
}

static inline void fog_impl_set_fog(fog_impl_span *span, const size_t i, const fog_segment *fog) {
    for (size_t c = 0; c < 3; c++) {
        span->through[c][i] = fog_impl_rgb_channel(&fog->transmittance, c);
        span->light[c][i] = fog_impl_rgb_channel(&fog->in_scatter, c);
    }
}

/* Gives the rays in doubt, or all of them, to the scalar tracer. */
static inline void fog_impl_settle_run(fog_impl_run *run, const fog_impl_scene_plan *plan,
                                       const bool takes_all) {
    enum { GROUP = 32 };
    fog_ray rays[GROUP];
    fog_segment segments[GROUP];
    size_t places[GROUP], count = 0;
    for (size_t i = 0; i < run->span.count; i++) {
        if (takes_all || run->doubt[i] > 0.0f) {
            rays[count] =
                run->pass != NULL ? fog_impl_ray_from_eye(run->pass, &run->span, i) : run->rays[i];
            places[count++] = i;
        }
        if (count > 0 && run->pass != NULL && fog_impl_has_color_image(run->pass)) {
            segments[0] = fog_impl_segment_under(plan->scene, fog_impl_color_at(run->ambient, i),
                                                 plan->anchor, rays);
        } else if (count == GROUP || (count > 0 && i + 1 == run->span.count)) {
            fog_impl_scene_segments(segments, plan->scene, plan->anchor, rays, count);
        } else {
            continue;
        }
        for (; count > 0; count--) {
            fog_impl_set_fog(&run->span, places[count - 1], &segments[count - 1]);
        }
    }
}

typedef bool fog_impl_run_kernel(fog_impl_run *run, const fog_impl_scene_plan *plan);

/* The kernels and the scalar tracer each need much of the stack, so all are called in a way that
 * keeps them from being inlined into one frame. */
static inline bool fog_impl_try_kernel(fog_impl_run *run, fog_impl_scene_plan *plan,
                                       fog_impl_run_kernel *const given) {
    fog_impl_run_kernel *const volatile kernel = given;
    bool is_taken = plan->fits && kernel != NULL;
    for (size_t first = 0; is_taken && (first == 0 || first < plan->all_lamps);
         first += FOG_IMPL_PLANNED_LAMPS) {
        if (first != plan->first_lamp) {
            fog_impl_plan_lamps(plan, first);
        }
        is_taken = plan->fits && kernel(run, plan);
    }
    return is_taken;
}

/* Fills in a run's fog, by the first of the two kernels that takes it. Either may be NULL. */
static inline void fog_impl_fog_run(fog_impl_run *run, fog_impl_scene_plan *plan,
                                    fog_impl_run_kernel *const kernel,
                                    fog_impl_run_kernel *const spare) {
    void (*const volatile settle)(fog_impl_run *, const fog_impl_scene_plan *, bool) =
        fog_impl_settle_run;
    const bool is_taken =
        fog_impl_try_kernel(run, plan, kernel) || fog_impl_try_kernel(run, plan, spare);
    if (!is_taken || run->has_doubt) {
        settle(run, plan, !is_taken);
    }
}

#endif
