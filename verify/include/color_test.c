/* Blending and dither. */
#include "support/near.h"

#include <fogmath/fogmath.h>

static const fog_rgb MIST = {0.6F, 0.7F, 0.9F}, WALL = {0.9F, 0.2F, 0.1F},
                     GLASS = {0.1F, 0.8F, 0.4F};

static void assert_same(fog_rgb got, fog_rgb wanted) {
    ASSERT_ABSOLUTE(got.r, wanted.r, 3e-7);
    ASSERT_ABSOLUTE(got.g, wanted.g, 3e-7);
    ASSERT_ABSOLUTE(got.b, wanted.b, 3e-7);
}

static fog_rgb weighted(float s, fog_rgb a, float t, fog_rgb b) {
    return (fog_rgb){s * a.r + t * b.r, s * a.g + t * b.g, s * a.b + t * b.b};
}

static fog_rgb seen_through(fog_segment fog, fog_rgb color) {
    return fog_blend(FOG_SURFACE_OPAQUE, color, 0, fog);
}

/* Each surface is fogged alone and drawn over the fogged wall, as a renderer does. That must equal
 * following the light: from the wall, through fog, through the surface, and through fog again. */
Test(color, each_kind_of_surface_composites_as_the_light_travels) {
    const fog_segment front = fog_segment_from_color(0.7F, MIST),
                      back = fog_segment_from_color(0.4F, MIST);
    const fog_rgb frame = seen_through(fog_segment_compose(front, back), WALL),
                  behind = seen_through(back, WALL);
    const float alpha = 0.3F;
    const fog_rgb covered = seen_through(front, weighted(alpha, GLASS, 1 - alpha, behind));
    assert_same(
        weighted(alpha, fog_blend(FOG_SURFACE_ALPHA, GLASS, alpha, front), 1 - alpha, frame),
        covered);
    assert_same(weighted(1,
                         fog_blend(FOG_SURFACE_PREMULTIPLIED, weighted(alpha, GLASS, 0, GLASS),
                                   alpha, front),
                         1 - alpha, frame),
                covered);
    assert_same(weighted(1, fog_blend(FOG_SURFACE_ADDITIVE, GLASS, alpha, front), 1, frame),
                seen_through(front, weighted(1, GLASS, 1, behind)));
}

Test(color, composed_segments_act_front_after_back_in_each_channel) {
    const fog_segment front = {{0.9F, 0.5F, 0.1F}, {0.01F, 0.2F, 0.3F}},
                      back = {{0.2F, 0.3F, 0.8F}, {0.5F, 0.1F, 0.05F}};
    assert_same(seen_through(fog_segment_compose(front, back), WALL),
                seen_through(front, seen_through(back, WALL)));
    assert_same(seen_through(front, WALL), (fog_rgb){0.82F, 0.3F, 0.31F});
}

Test(color, no_fog_keeps_the_surface_and_full_fog_hides_it) {
    const fog_rgb clear = seen_through(fog_segment_from_color(1, MIST), WALL);
    const fog_rgb hidden = seen_through(fog_segment_from_color(0, MIST), (fog_rgb){FLT_MAX, 1, 0});
    cr_assert(clear.r == WALL.r && clear.g == WALL.g && clear.b == WALL.b);
    cr_assert(hidden.r == MIST.r && hidden.g == MIST.g && hidden.b == MIST.b);
}

Test(color, dither_noise_is_even_over_any_small_block) {
    const uint32_t corners[] = {0, 1, 1000, 16383, UINT32_MAX - 7};
    for (size_t i = 0; i < 25; i++) {
        int32_t quarters[4] = {0};
        for (uint32_t p = 0; p < 64; p++) {
            const float noise = fog_dither_noise(corners[i % 5] + p % 8, corners[i / 5] + p / 8);
            cr_assert(noise >= 0 && noise < 1);
            quarters[(size_t)(4 * noise)]++;
        }
        for (size_t q = 0; q < 4; q++) {
            ASSERT_ABSOLUTE(quarters[q], 16, 4);
        }
    }
}

Test(color, dither_leaves_black_and_white_clean) {
    const float noises[] = {0, 0.5F, 1 - FLT_EPSILON / 2};
    for (size_t i = 0; i < 3; i++) {
        cr_assert_eq(fog_srgb8_encode_dithered(0, noises[i]), 0);
        cr_assert_eq(fog_srgb8_encode_dithered(1, noises[i]), 255);
    }
}
