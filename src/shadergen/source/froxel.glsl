/* C reads a froxel grid from two arrays, and a shader from two textures. */

/* The cells each way, and how the slices are spread. */
typedef struct {
    int width, height, depth;
    fog_slices slices;
} fog_froxel_grid;

/* The fog from the eye to a view depth at the pixel (u, v). The textures hold an integrated grid's
 * two arrays as rgb, and need no filtering. Within a slice this follows the decay through a uniform
 * cell, so uniform fog is exact at every depth. */
fog_segment fog_froxel_lookup(fog_froxel_grid grid, sampler3D optical_depth, sampler3D in_scatter,
                              float u, float v, float view_depth) {
    float count = float(grid.depth);
    float slice = min(floor(fog_slice_coordinate(grid.slices, view_depth) * count), count - 1.0);
    float front = fog_slice_depth(grid.slices, slice / count);
    float thickness = fog_slice_depth(grid.slices, (slice + 1.0) / count) - front;
    float share = thickness > 0.0 ? fog_saturate((view_depth - front) / thickness) : 1.0;
    vec2 last = vec2(float(grid.width - 1), float(grid.height - 1));
    vec2 place = clamp(vec2(u, v) * (last + 1.0) - 0.5, vec2(0.0, 0.0), last);

    fog_segment sum = fog_segment(vec3(0.0), vec3(0.0));
    for (int i = 0; i < 4; i++) {
        vec2 column = floor(place) + vec2(float(i % 2), float(i / 2));
        vec2 weight = 1.0 - abs(place - column);
        ivec3 cell = ivec3(vec3(min(column, last), slice));
        ivec3 before = ivec3(cell.x, cell.y, max(cell.z - 1, 0));
        vec3 depth_before = min(slice, 1.0) * texelFetch(optical_depth, before, 0).rgb;
        vec3 light_before = min(slice, 1.0) * texelFetch(in_scatter, before, 0).rgb;
        vec3 own = max(texelFetch(optical_depth, cell, 0).rgb - depth_before, vec3(0.0));
        vec3 lit_share =
            vec3(FOG_FN(froxel_lit_share)(own.r, share), FOG_FN(froxel_lit_share)(own.g, share),
                 FOG_FN(froxel_lit_share)(own.b, share));
        sum.transmittance += weight.x * weight.y * exp(-depth_before - share * own);
        sum.in_scatter +=
            weight.x * weight.y * mix(light_before, texelFetch(in_scatter, cell, 0).rgb, lit_share);
    }
    return sum;
}
