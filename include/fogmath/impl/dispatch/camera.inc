/* Reads a camera's depth image: the view depth of a pixel, and whether it shows a surface. */

typedef struct {
    FOG_FN(planes) planes;
    fog_real lowest, highest; /* a surface's stored value lies strictly between these */
    fog_real at_far_plane;
    fog_real zero, scale; /* for projected depth; see fog_camera */
    bool is_projected, is_orthographic, is_length;
} FOG_FN(depth_reader);

typedef struct {
    fog_real view_depth; /* the far plane's, for sky */
    fog_mask is_surface;
} FOG_FN(depth_reading);

FOG_INLINE FOG_FN(depth_reader) FOG_FN(prepare_depth_reader)(const fog_camera *camera) {
    const fog_depth_encoding encoding = camera->depth.encoding;
    const bool is_reversed = encoding == FOG_DEPTH_ENCODING_REVERSED ||
                             encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED;
    FOG_FN(depth_reader) reader;
    reader.planes = FOG_FN(prepare_planes)(fog_impl_widen_range(camera->depth));
    reader.is_length =
        encoding <= FOG_DEPTH_ENCODING_RADIAL || encoding > FOG_DEPTH_ENCODING_LOG_OFFSET;
    reader.at_far_plane =
        reader.is_length ? reader.planes.far_plane : FOG_LIT(is_reversed ? 0.0 : 1.0);
    reader.lowest = is_reversed ? FOG_LIT(0.0) : -FOG_INFINITY;
    reader.highest = is_reversed || encoding == FOG_DEPTH_ENCODING_RADIAL
                         ? FOG_LIT(FOG_IMPL_SKY_DEPTH)
                         : reader.at_far_plane;
    reader.zero = FOG_LIT(camera->impl.depth_zero);
    reader.scale = FOG_LIT(camera->impl.depth_scale);
    reader.is_projected = camera->impl.depth_is_projected;
    reader.is_orthographic = camera->impl.is_orthographic;
    return reader;
}

/* `tilt` is the pixel's value of the camera's depth_tilt, and `stretch` its ray's length for each
 * unit of view depth. */
FOG_INLINE FOG_FN(depth_reading)
    FOG_FN(read_depth)(const FOG_FN(depth_reader) *reader, const fog_real stored,
                       const fog_real tilt, const fog_real stretch) {
    fog_mask is_surface =
        fog_and(fog_less(reader->lowest, stored), fog_less(stored, reader->highest));
    fog_real view_depth = stored;
    if (reader->is_length) {
        is_surface = fog_and(is_surface, fog_less(FOG_LIT(0.0), fog_abs(stored)));
        if (reader->planes.encoding == FOG_DEPTH_ENCODING_RADIAL) {
            /* The sky holds either the far plane's value or the distance to that plane. */
            view_depth = stored / stretch;
            const fog_mask differs = fog_or(fog_less(stored, reader->at_far_plane),
                                            fog_less(reader->at_far_plane, stored));
            const fog_mask is_nearer =
                fog_less(view_depth, FOG_LIT(0.999999) * reader->at_far_plane);
            is_surface = fog_and(is_surface, fog_and(differs, is_nearer));
        }
        view_depth = fog_select(is_surface, view_depth, reader->at_far_plane);
    } else if (reader->is_projected) {
        const fog_real value = fog_select(is_surface, stored, reader->at_far_plane);
        const fog_real scaled =
            FOG_FN(keep)(FOG_FN(keep)(value - reader->zero) - tilt) * reader->scale;
        view_depth =
            reader->is_orthographic ? scaled : FOG_LIT(1.0) / fog_max(scaled, FOG_LIT(0.0));
    } else {
        view_depth = FOG_FN(view_depth)(&reader->planes,
                                        fog_select(is_surface, stored, reader->at_far_plane));
    }
    FOG_FN(depth_reading) reading;
    reading.view_depth = view_depth;
    reading.is_surface = fog_and(is_surface, fog_less(view_depth, FOG_LIT(FOG_IMPL_SKY_DEPTH)));
    return reading;
}
