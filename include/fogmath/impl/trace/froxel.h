/* Filling a froxel grid, and reading it. */
#ifndef FOGMATH_TRACE_FROXEL_H
#define FOGMATH_TRACE_FROXEL_H

#include "../../pass_types.h"
#include "gather.h"
#include "slices.h"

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

/* Fills the cell that covers `part` of the trace's ray, from the fog at its middle. */
static inline void fog_impl_froxel_fill_cell(const fog_froxel_grid *grid, const size_t index,
                                             const fog_impl_trace *trace,
                                             const fog_impl_interval part) {
    const double middle = 0.5 * (part.enter + part.leave), reach = part.leave - part.enter;
    fog_impl_mixture mixture = fog_impl_mixture_empty();
    fog_impl_term scratch;
    for (size_t i = 0; i < trace->count; i++) {
        const fog_impl_term *const term = fog_impl_trace_term_at(trace, i, middle, &scratch);
        if (term != NULL) {
            fog_impl_term_sample(&mixture, term, &trace->view, middle, middle);
        }
    }
    double light[3] = {0.0, 0.0, 0.0};
    if (fog_impl_mixture_scatters(&mixture)) {
        fog_impl_view_light(light, &trace->view, middle);
    }
    for (size_t c = 0; c < 3; c++) {
        /* Fog far past opaque is thinned, with its source, so that the sums cannot overflow. */
        const double extinction = fog_impl_mixture_extinction(&mixture, c);
        const double kept = extinction * reach > 1e6 ? 1e6 / extinction : reach;
        grid->optical_depth[index + c] = (float)(extinction * kept);
        grid->in_scatter[index + c] =
            fog_impl_finite_float(fog_impl_mixture_source(&mixture, c, light) * kept);
    }
}

static inline void fog_impl_froxel_fill(const fog_froxel_grid *grid, const fog_scene *scene,
                                        const fog_camera *camera, const size_t first_row,
                                        const size_t row_count) {
    if (!fog_impl_froxel_has_cells(grid)) {
        return;
    }
    fog_impl_shortlist list;
    fog_impl_trace trace;
    fog_impl_view_open(&trace.view, scene);
    for (size_t row = first_row; row < grid->height && row - first_row < row_count; row++) {
        for (size_t column = 0; column < grid->width; column++) {
            const fog_impl_vector pixel =
                fog_impl_make_vector((2.0 * (double)column + 1.0) / (double)grid->width - 1.0,
                                     (2.0 * (double)row + 1.0) / (double)grid->height - 1.0, 1.0);
            const fog_impl_vector step = fog_impl_transform(&camera->impl.step, pixel);
            const double stretch = fog_impl_norm(step);
            const float reach = fog_impl_finite_float(stretch * (double)grid->slices.far_plane);
            const fog_ray ray = {
                fog_impl_finite_vector(fog_impl_transform(&camera->impl.origin, pixel)),
                fog_impl_finite_vector(fog_impl_unit(step)), reach, grid->slices.far_plane};
            fog_impl_shortlist_fill(&list, &trace.view, &ray, 1);
            fog_impl_view_aim(&trace.view, &ray);
            fog_impl_trace_gather(&trace, &list);
            fog_impl_interval part = {0.0, stretch * fog_impl_froxel_face(grid, 0)};
            for (size_t slice = 0; slice < grid->depth; slice++) {
                part.enter = part.leave;
                part.leave = stretch * fog_impl_froxel_face(grid, slice + 1);
                fog_impl_froxel_fill_cell(grid, fog_impl_froxel_index(grid, column, row, slice),
                                          &trace, part);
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
    const fog_impl_texel_pair x = fog_impl_texels_at((double)u, (uint32_t)grid->width);
    const fog_impl_texel_pair y = fog_impl_texels_at((double)v, (uint32_t)grid->height);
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
