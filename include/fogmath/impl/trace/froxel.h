/* Filling a froxel grid, and reading it. */
#ifndef FOGMATH_TRACE_FROXEL_H
#define FOGMATH_TRACE_FROXEL_H

#include "../../pass_types.h"
#include "planet.h"
#include "slices.h"
#include "sweep.h"

static inline size_t fog_impl_froxel_float_count(const fog_froxel_grid *grid) {
    if (grid->width > 65536 || grid->height > 65536 || grid->depth > 65536) {
        return 0;
    }
    const uint64_t count = (uint64_t)3 * grid->width * grid->height * grid->depth;
    return count <= ~(size_t)0 / sizeof(float) ? (size_t)count : 0;
}

FOG_IMPL_INLINE bool fog_impl_froxel_has_cells(const fog_froxel_grid *grid) {
    return fog_impl_froxel_float_count(grid) > 0 && grid->optical_depth != NULL &&
           grid->in_scatter != NULL;
}

FOG_IMPL_INLINE size_t fog_impl_froxel_index(const fog_froxel_grid *grid, const size_t column,
                                             const size_t row, const size_t slice) {
    return ((slice * grid->height + row) * grid->width + column) * 3;
}

static inline double fog_impl_froxel_face(const fog_froxel_grid *grid, const size_t slice) {
    return fog_impl_slice_depth(grid->slices, (double)slice / (double)grid->depth);
}

/* The fog in focus, at `t`. With a `cosine`, its scattering includes each term's phase function. */
static inline fog_impl_mixture fog_impl_froxel_fog(fog_impl_trace *trace, const double *cosine,
                                                   const double t) {
    fog_impl_mixture fog = fog_impl_mixture_empty();
    const fog_impl_term *term;
    for (size_t i = 0; (term = fog_impl_next_term(trace, &i)) != NULL;) {
        const double phase =
            cosine != NULL ? fog_impl_wide_phase(term->phase, term->anisotropy, *cosine) : 1.0;
        if (fog_impl_term_is_plain(term, t)) {
            fog_impl_mixture_add(&fog, &term->material,
                                 fog_impl_term_profile(term, &trace->view, t), phase);
        } else {
            const fog_impl_wide_form form = fog_impl_term_form(term);
            fog_impl_term_sample(&fog, term, &form, &trace->view, t, phase);
        }
    }
    return fog;
}

/* Adds what `fog`, which is at `t`, scatters of one source's light. */
static inline void fog_impl_froxel_light(double *light, fog_impl_trace *trace,
                                         const fog_impl_mixture *fog, const size_t index,
                                         const double t) {
    const fog_impl_view *const view = &trace->view;
    fog_impl_source source;
    fog_impl_source_open(&source, view, index);
    const fog_impl_arrival arrival = fog_impl_source_at(&source, view, t);
    const bool is_shared = view->scene->layer_materials == NULL;
    const fog_impl_mixture lit = is_shared ? *fog : fog_impl_froxel_fog(trace, &arrival.cosine, t);
    const double phase =
        is_shared ? fog_impl_wide_henyey_greenstein((double)view->scene->anisotropy, arrival.cosine)
                  : 1.0;
    for (size_t c = 0; c < 3; c++) {
        light[c] += fog_impl_wide_medium_scattering(lit.at[c]) * phase * source.color[c] *
                    arrival.spread * fog_impl_wide_exp(-arrival.shadow[c]);
    }
}

/* Fog far past opaque is thinned, with its source, so that the sums cannot overflow. */
static inline void fog_impl_froxel_store(const fog_froxel_grid *grid, const size_t index,
                                         const double extinction, const double source,
                                         const double reach) {
    const double kept = extinction * reach > 1e6 ? 1e6 / extinction : reach;
    grid->optical_depth[index] = (float)(extinction * kept);
    grid->in_scatter[index] = fog_impl_finite_float(source * kept);
}

/* Fills one column of a scene on a planet. */
static inline void fog_impl_froxel_fill_sky(const fog_froxel_grid *grid, const fog_scene *scene,
                                            const fog_impl_ray *ray, const double stretch,
                                            const size_t column, const size_t row) {
    fog_impl_sky sky;
    fog_impl_sky_open(&sky, scene);
    for (size_t slice = 0; slice < grid->depth; slice++) {
        const double front = stretch * fog_impl_froxel_face(grid, slice);
        const double back = stretch * fog_impl_froxel_face(grid, slice + 1);
        const double middle = fog_impl_clamp(0.5 * (front + back), 0.0, FOG_IMPL_ENDLESS);
        double extinction[3] = {0.0, 0.0, 0.0}, source[3] = {0.0, 0.0, 0.0};
        if (middle >= (double)scene->start) {
            fog_impl_sky_at(extinction, source, &sky,
                            fog_impl_advance(ray->origin, middle, ray->direction), ray->direction);
        }
        for (size_t c = 0; c < 3; c++) {
            fog_impl_froxel_store(grid, fog_impl_froxel_index(grid, column, row, slice) + c,
                                  extinction[c], source[c], back - front);
        }
    }
}

/* Fills a cell of length `reach` from the fog at its middle. */
static inline void fog_impl_froxel_fill_cell(const fog_froxel_grid *grid, const size_t index,
                                             fog_impl_trace *trace, const double middle,
                                             const double reach) {
    fog_impl_trace_advance(trace, middle);
    const fog_impl_mixture fog = fog_impl_froxel_fog(trace, NULL, middle);
    double light[3];
    bool scatters = false;
    for (size_t c = 0; c < 3; c++) {
        light[c] = fog_impl_mixture_source(&fog, c, trace->view.light);
        scatters = scatters || fog.at[c].scattering > 0.0;
    }
    for (size_t i = trace->view.first_source; scatters && i < fog_impl_source_count(&trace->view);
         i++) {
        fog_impl_froxel_light(light, trace, &fog, i, middle);
    }
    for (size_t c = 0; c < 3; c++) {
        fog_impl_froxel_store(grid, index + c, fog_impl_wide_medium_extinction(fog.at[c]), light[c],
                              reach);
    }
}

/* Fills a bundle of columns in one row. */
static inline void fog_impl_froxel_fill_columns(const fog_froxel_grid *grid, fog_impl_trace *trace,
                                                const fog_camera *camera, const size_t row,
                                                const size_t first) {
    fog_impl_ray rays[FOG_IMPL_BUNDLE_RAYS];
    double stretches[FOG_IMPL_BUNDLE_RAYS];
    size_t count = 0;
    for (; count < FOG_IMPL_BUNDLE_RAYS && first + count < grid->width; count++) {
        const fog_impl_vector pixel =
            fog_impl_make_vector((2.0 * (double)(first + count) + 1.0) / (double)grid->width - 1.0,
                                 (2.0 * (double)row + 1.0) / (double)grid->height - 1.0, 1.0);
        const fog_impl_vector step = fog_impl_transform(&camera->impl.step, pixel);
        stretches[count] = fog_impl_norm(step);
        rays[count].origin = fog_impl_transform(&camera->impl.origin, pixel);
        rays[count].direction = fog_impl_unit(step);
        rays[count].ray_length = fog_impl_least(
            stretches[count] * fog_impl_froxel_face(grid, grid->depth), FOG_IMPL_ENDLESS);
    }
    if (fog_impl_is_finite((double)trace->view.scene->planet_radius)) {
        for (size_t i = 0; i < count; i++) {
            fog_impl_froxel_fill_sky(grid, trace->view.scene, &rays[i], stretches[i], first + i,
                                     row);
        }
        return;
    }
    fog_impl_tour tour;
    for (fog_impl_tour_open(&tour, rays, count); fog_impl_tour_next(&tour, trace);) {
        const double stretch = stretches[tour.index];
        double back = stretch * fog_impl_froxel_face(grid, 0);
        fog_impl_trace_rewind(trace);
        for (size_t slice = 0; slice < grid->depth; slice++) {
            const double front = back;
            back = stretch * fog_impl_froxel_face(grid, slice + 1);
            const double middle = fog_impl_clamp(0.5 * (front + back), 0.0, FOG_IMPL_ENDLESS);
            if (fog_impl_interval_holds(tour.window, middle)) {
                fog_impl_froxel_fill_cell(
                    grid, fog_impl_froxel_index(grid, first + tour.index, row, slice), trace,
                    middle, back - front);
            }
        }
    }
}

static inline void fog_impl_froxel_fill(const fog_froxel_grid *grid, const fog_scene *scene,
                                        const fog_camera *camera, const size_t first_row,
                                        const size_t row_count) {
    if (!fog_impl_froxel_has_cells(grid)) {
        return;
    }
    fog_impl_term terms[FOG_IMPL_TERMS];
    const fog_impl_term *hits[FOG_IMPL_TERMS];
    fog_impl_trace trace;
    fog_impl_trace_open(&trace, terms, hits, FOG_IMPL_TERMS);
    fog_impl_view_open(&trace.view, scene, fog_impl_trace_shadow);
    for (size_t row = first_row; row < grid->height && row - first_row < row_count; row++) {
        for (size_t column = 0; column < grid->width; column += FOG_IMPL_BUNDLE_RAYS) {
            fog_impl_froxel_fill_columns(grid, &trace, camera, row, column);
        }
    }
}

/* A grid is integrated so many floats of each slice at a time, because its sums need more precision
 * than it has room for: an error in optical depth is a relative error in all the light behind. */
enum { FOG_IMPL_FROXEL_BLOCK = 1024 };

static inline void fog_impl_froxel_integrate(const fog_froxel_grid *grid) {
    const size_t stride = fog_impl_froxel_has_cells(grid) ? 3 * grid->width * grid->height : 0;
    for (size_t first = 0; first < stride; first += FOG_IMPL_FROXEL_BLOCK) {
        double depths[FOG_IMPL_FROXEL_BLOCK] = {0.0}, lights[FOG_IMPL_FROXEL_BLOCK] = {0.0};
        for (size_t slice = 0; slice < grid->depth; slice++) {
            float *const depth = grid->optical_depth + slice * stride + first;
            float *const light = grid->in_scatter + slice * stride + first;
            for (size_t i = 0; i < FOG_IMPL_FROXEL_BLOCK && first + i < stride; i++) {
                lights[i] = fog_impl_wide_froxel_in_scatter(depths[i], lights[i], (double)depth[i],
                                                            (double)light[i]);
                depths[i] = fog_impl_wide_froxel_optical_depth(depths[i], (double)depth[i]);
                light[i] = (float)lights[i];
                depth[i] = (float)depths[i];
            }
        }
    }
}

/* Adds `weight` of one column's fog, out to `share` of the way through a slice. */
static inline void fog_impl_froxel_read(fog_impl_beam *sum, const fog_froxel_grid *grid,
                                        const size_t index, const double share,
                                        const double weight) {
    const size_t stride = 3 * grid->width * grid->height;
    for (size_t c = 0; c < 3; c++) {
        const size_t i = index + c;
        const double depth_before = i < stride ? 0.0 : (double)grid->optical_depth[i - stride];
        const double light_before = i < stride ? 0.0 : (double)grid->in_scatter[i - stride];
        const double own_depth =
            fog_impl_greatest((double)grid->optical_depth[i] - depth_before, 0.0);
        const double lit_share = fog_impl_wide_froxel_lit_share(own_depth, share);
        sum->transmittance[c] += weight * fog_impl_wide_exp(-(depth_before + share * own_depth));
        sum->in_scatter[c] +=
            weight * fog_impl_wide_mix(light_before, (double)grid->in_scatter[i], lit_share);
    }
}

static inline fog_segment fog_impl_froxel_lookup(const fog_froxel_grid *grid, const float u,
                                                 const float v, const float view_depth) {
    fog_impl_beam sum = fog_impl_beam_clear();
    if (!fog_impl_froxel_has_cells(grid)) {
        return fog_impl_beam_segment(&sum);
    }
    const double coordinate = fog_impl_slice_coordinate(grid->slices, (double)view_depth);
    const size_t reached = (size_t)(coordinate * (double)grid->depth);
    const size_t slice = reached < grid->depth ? reached : grid->depth - 1;
    const double front = fog_impl_froxel_face(grid, slice);
    const double thickness = fog_impl_froxel_face(grid, slice + 1) - front;
    const double share =
        thickness > 0.0 ? fog_impl_clamp(((double)view_depth - front) / thickness, 0.0, 1.0) : 1.0;
    const fog_impl_texel_pair x = fog_impl_texels_at((double)u, (uint32_t)grid->width, false);
    const fog_impl_texel_pair y = fog_impl_texels_at((double)v, (uint32_t)grid->height, false);
    memset(&sum, 0, sizeof sum);
    for (size_t i = 0; i < 4; i++) {
        const bool right = i % 2 == 1, below = i >= 2;
        fog_impl_froxel_read(
            &sum, grid,
            fog_impl_froxel_index(grid, right ? x.high : x.low, below ? y.high : y.low, slice),
            share, (right ? x.weight : 1.0 - x.weight) * (below ? y.weight : 1.0 - y.weight));
    }
    return fog_impl_beam_segment(&sum);
}

#endif
