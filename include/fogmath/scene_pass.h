/* A post pass that puts a scene's fog over a frame. */
#ifndef FOGMATH_SCENE_PASS_H
#define FOGMATH_SCENE_PASS_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "blend.h"
#include "impl/kernel/scene_pass.h"
#include "pass.h"
#include "scene.h"
#include "srgb.h"

/* Runs a post pass (see pass.h) with a scene's fog in place of the pass's layers, on up to
 * `row_count` rows from `first_row`. Threads may run different rows at once.
 *
 * The pass's fade is a law, not a medium, so it has no place along a ray: it goes behind the
 * scene's fog, in the pass's colour. Where the two together pass its max_opacity, their opacity and
 * light are scaled down to that. The scene's fog takes its start and its up axis from the scene,
 * not the pass. A colour image takes the place of its ambient light too. 128 KiB of stack is
 * enough. */
static inline void fog_scene_pass(const fog_pass *pass, const fog_scene *scene,
                                  const size_t first_row, const size_t row_count) {
    fog_impl_span span;
    for (size_t row = first_row; row < pass->height && row - first_row < row_count; row++) {
        for (size_t column = 0; column < pass->width; column += FOG_IMPL_SPAN) {
            span.row = row;
            span.column = column;
            span.count =
                pass->width - column < FOG_IMPL_SPAN ? pass->width - column : FOG_IMPL_SPAN;
            fog_impl_scene_pass_span(&span, pass, scene);
        }
    }
}

FOG_IMPL_END

#endif
