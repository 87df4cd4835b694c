/* The post pass: its stages, over the spans of a range of rows. */

FOG_INLINE void FOG_FN(fog_span)(fog_impl_span *span, const fog_impl_pass_plan *plan,
                                 const FOG_FN(depth_reader) *reader) {
    const size_t count = (span->count + FOG_LANES - 1) / FOG_LANES * FOG_LANES;
    const bool is_direct = plan->has_eye_layers && plan->has_usual_rays && !plan->has_fade;
    if (!is_direct) {
        FOG_FN(span_rays)(span, plan, reader);
    }
#if FOG_LANES > 1
    if (plan->has_eye_layers) {
        FOG_FN(span_in_base2)(span, plan, is_direct ? reader : NULL);
    }
#endif
    if (!plan->has_eye_layers && plan->pass->layer_count > 0) {
        FOG_FN(span_layers)(span, plan, count);
    }
    if (plan->has_fade || plan->pass->layer_count == 0) {
        FOG_FN(span_fade)(span, plan->pass, count);
    }
}

FOG_KERNEL void FOG_FN(run_pass)(const fog_pass *pass, const size_t first_row,
                                 const size_t row_count) {
    const FOG_FN(depth_reader) reader = FOG_FN(prepare_depth_reader)(&pass->camera);
    FOG_IMPL_LINE_ALIGNED fog_impl_pass_plan plan;
    fog_impl_plan_pass(&plan, pass, FOG_LANES);
    FOG_IMPL_LINE_ALIGNED fog_impl_span span;
    for (span.row = first_row; span.row < pass->height && span.row - first_row < row_count;
         span.row++) {
        fog_impl_start_row(&plan, span.row);
        for (span.column = 0; span.column < pass->width; span.column += span.count) {
            fog_impl_plan_span(&plan, &span);

            FOG_FN(fog_span)(&span, &plan, &reader);
            FOG_FN(blend_span)(&span, pass, &plan.packing);
        }
    }
    if (plan.may_stream) {
        FOG_FN(finish_streams)();
    }
}

FOG_KERNEL void FOG_FN(batch_pass)(const fog_pass *pass, const size_t first_row,
                                   const size_t row_count) {
#if FOG_LANES > 1
    if (!fog_impl_is_usual_pass(pass)) {
        fog_impl_wide_run_pass(pass, first_row, row_count);
        return;
    }
#endif
    FOG_FN(run_pass)(pass, first_row, row_count);
}
