/* Chooses a depth formula from the encoding, after work that depends on the planes alone. */

typedef struct {
    fog_real near_plane, far_plane, log_span, log_span_low;
    fog_depth_encoding encoding;
} FOG_FN(planes);

/* Planes that fog_depth_range_validate would refuse are moved to the nearest that work. */
FOG_INLINE FOG_FN(planes) FOG_FN(prepare_planes)(const fog_depth_range_d range) {
    const fog_depth_encoding encoding = range.encoding;
    const double tiny = sizeof(fog_scalar) == 4 ? (double)FLT_MIN : DBL_MIN;
    const double huge = 0.25 * (sizeof(fog_scalar) == 4 ? (double)FLT_MAX : DBL_MAX);
    const double lowest = fog_impl_needs_positive_near(encoding) ? tiny : -huge;
    const double near_plane =
        encoding == FOG_DEPTH_ENCODING_LOG ? 0.0 : fog_impl_clamp(range.near_plane, lowest, huge);
    double far_plane = range.far_plane > near_plane ? range.far_plane : near_plane;
    if (fog_impl_needs_finite_far(encoding) && far_plane > huge) {
        far_plane = huge;
    }

    /* One Newton step finds what rounding took from the logarithm. */
    double log_span = 0.0;
    double log_span_low = 0.0;
    if (encoding == FOG_DEPTH_ENCODING_LOG_RATIO) {
        const double span = far_plane - near_plane;
        const double rough = log1p(fog_impl_clamp(span / near_plane, 0.0, huge));
        const double missed =
            fma(-near_plane, expm1(rough), span) + ((far_plane - span) - near_plane);
        const double newton = fog_impl_clamp(missed / far_plane, -1.0, 1.0);
        log_span = (fog_scalar)(rough + newton);
        log_span_low = (rough - log_span) + newton;
    } else if (encoding == FOG_DEPTH_ENCODING_LOG || encoding == FOG_DEPTH_ENCODING_LOG_OFFSET) {
        const double span = far_plane - near_plane;
        log_span = (fog_scalar)log1p(span);
        log_span_low = (span - expm1(log_span)) / (1.0 + span);
    }

    FOG_FN(planes) planes;
    planes.near_plane = FOG_LIT(near_plane);
    planes.far_plane = FOG_LIT(far_plane);
    planes.log_span = FOG_LIT(log_span);
    planes.log_span_low = FOG_LIT(log_span_low);
    planes.encoding = encoding;
    return planes;
}

FOG_INLINE fog_real FOG_FN(view_depth)(const FOG_FN(planes) *planes, const fog_real stored) {
    const fog_real near_plane = planes->near_plane;
    const fog_real far_plane = planes->far_plane;
    switch (planes->encoding) {
    case FOG_DEPTH_ENCODING_STANDARD:
        return FOG_FN(standard_view_depth)(near_plane, far_plane, stored);
    case FOG_DEPTH_ENCODING_REVERSED:
        return FOG_FN(reversed_view_depth)(near_plane, far_plane, stored);
    case FOG_DEPTH_ENCODING_NDC:
        return FOG_FN(ndc_view_depth)(near_plane, far_plane, stored);
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC:
        return FOG_FN(orthographic_view_depth)(near_plane, far_plane, stored);
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED:
        return FOG_FN(orthographic_view_depth)(far_plane, near_plane, stored);
    case FOG_DEPTH_ENCODING_LOG:
    case FOG_DEPTH_ENCODING_LOG_OFFSET:
        return FOG_FN(log_view_depth)(near_plane, far_plane, planes->log_span, planes->log_span_low,
                                      stored);
    case FOG_DEPTH_ENCODING_LOG_RATIO:
        return FOG_FN(log_ratio_view_depth)(near_plane, far_plane, planes->log_span,
                                            planes->log_span_low, stored);
    default:
        return stored;
    }
}

FOG_INLINE fog_real FOG_FN(stored_depth)(const FOG_FN(planes) *planes, const fog_real view_depth) {
    const fog_real near_plane = planes->near_plane;
    const fog_real far_plane = planes->far_plane;
    switch (planes->encoding) {
    case FOG_DEPTH_ENCODING_STANDARD:
        return FOG_FN(standard_stored_depth)(near_plane, far_plane, view_depth);
    case FOG_DEPTH_ENCODING_REVERSED:
        return FOG_FN(reversed_stored_depth)(near_plane, far_plane, view_depth);
    case FOG_DEPTH_ENCODING_NDC:
        return FOG_FN(ndc_stored_depth)(near_plane, far_plane, view_depth);
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC:
        return FOG_FN(orthographic_stored_depth)(near_plane, far_plane, view_depth);
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED:
        return FOG_FN(orthographic_stored_depth)(far_plane, near_plane, view_depth);
    case FOG_DEPTH_ENCODING_LOG:
    case FOG_DEPTH_ENCODING_LOG_OFFSET:
        return FOG_FN(log_stored_depth)(near_plane, FOG_LIT(1.0), far_plane, planes->log_span,
                                        planes->log_span_low, view_depth);
    case FOG_DEPTH_ENCODING_LOG_RATIO:
        return FOG_FN(log_stored_depth)(near_plane, near_plane, far_plane, planes->log_span,
                                        planes->log_span_low, view_depth);
    default:
        return view_depth;
    }
}
