/* The post pass: its stages, over the spans of a range of rows. */

FOG_KERNEL void FOG_FN(batch_pass)(const fog_pass *pass, const size_t first_row,
                                   const size_t row_count) {
    const FOG_FN(depth_reader) reader = FOG_FN(prepare_depth_reader)(&pass->camera);
    fog_impl_packing packing;
    fog_impl_plan_packing(&packing, pass);
    fog_impl_span span;
    for (span.row = first_row; span.row < pass->height && span.row - first_row < row_count;
         span.row++) {
        const fog_impl_row_rays rays = fog_impl_plan_row(pass, span.row);
        for (span.column = 0; span.column < pass->width; span.column += FOG_IMPL_SPAN) {
            const size_t remaining = pass->width - span.column;
            span.count = remaining < FOG_IMPL_SPAN ? remaining : FOG_IMPL_SPAN;
            FOG_FN(span_rays)(&span, pass, &reader, &rays);
            FOG_FN(span_transmittance)(&span, pass);
            FOG_FN(blend_span)(&span, pass, &packing);
        }
    }
}
