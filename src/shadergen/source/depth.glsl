/* Depth buffers. What one holds is not a distance, nor even view depth. */

/* For the logarithmic encodings: the view depth that is stored as 0, the unit of the logarithm, and
 * its value at the far plane. */
vec3 fog_impl_log_scale(fog_depth_range range) {
    float offset = range.encoding == FOG_DEPTH_ENCODING_LOG ? 0.0 : range.near_plane;
    float unit = range.encoding == FOG_DEPTH_ENCODING_LOG_RATIO ? range.near_plane : 1.0;
    return vec3(offset, unit, fog_impl_log1p((range.far_plane - offset) / unit));
}

/* The distance along the view axis that a stored depth stands for. */
float fog_view_depth(fog_depth_range range, float stored) {
    if (range.encoding == FOG_DEPTH_ENCODING_STANDARD) {
        return fog_impl_standard_view_depth(range.near_plane, range.far_plane, stored);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_REVERSED) {
        return fog_impl_reversed_view_depth(range.near_plane, range.far_plane, stored);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_NDC) {
        return fog_impl_ndc_view_depth(range.near_plane, range.far_plane, stored);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC) {
        return fog_impl_orthographic_view_depth(range.near_plane, range.far_plane, stored);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED) {
        return fog_impl_orthographic_view_depth(range.far_plane, range.near_plane, stored);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_LOG_RATIO) {
        vec3 scale = fog_impl_log_scale(range);
        return fog_impl_log_ratio_view_depth(range.near_plane, range.far_plane, scale.z, 0.0,
                                             stored);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_LOG ||
        range.encoding == FOG_DEPTH_ENCODING_LOG_OFFSET) {
        vec3 scale = fog_impl_log_scale(range);
        return fog_impl_log_view_depth(scale.x, range.far_plane, scale.z, 0.0, stored);
    }
    return stored;
}

/* The inverse of fog_view_depth. */
float fog_stored_depth(fog_depth_range range, float view_depth) {
    if (range.encoding == FOG_DEPTH_ENCODING_STANDARD) {
        return fog_impl_standard_stored_depth(range.near_plane, range.far_plane, view_depth);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_REVERSED) {
        return fog_impl_reversed_stored_depth(range.near_plane, range.far_plane, view_depth);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_NDC) {
        return fog_impl_ndc_stored_depth(range.near_plane, range.far_plane, view_depth);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC) {
        return fog_impl_orthographic_stored_depth(range.near_plane, range.far_plane, view_depth);
    }
    if (range.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED) {
        return fog_impl_orthographic_stored_depth(range.far_plane, range.near_plane, view_depth);
    }
    if (range.encoding >= FOG_DEPTH_ENCODING_LOG &&
        range.encoding <= FOG_DEPTH_ENCODING_LOG_OFFSET) {
        vec3 scale = fog_impl_log_scale(range);
        return fog_impl_log_stored_depth(scale.x, scale.y, range.far_plane, scale.z, view_depth);
    }
    return view_depth;
}

export fog_radial_distance;
