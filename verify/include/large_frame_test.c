/* Frames so large that the post pass writes them past the cache, in aligned vectors. */
#include "base/random.h"
#include "support/compiled.h"

#include <criterion/criterion.h>
#include <fogmath/batch.h>
#include <stdlib.h>

/* Buffers begin on a cache line, and keep a margin of untouched bytes on both sides. */
enum { LINE = 64, MARGIN = 4 * LINE, UNTOUCHED = 0xa5 };

typedef struct {
    size_t channel_count;
    bool is_planar, is_bottom_up;
    size_t width, padding, offset; /* the last two in bytes: after each row, and before the first */
    size_t rows;                   /* that are in memory and are run, of a frame that streams */
    size_t plane_skew; /* bytes by which each plane's alignment differs from the last's */
} layout;

static size_t round_to_lines(size_t size) {
    return (size + LINE - 1) / LINE * LINE;
}

static size_t row_size(const layout *l) {
    return (l->is_planar ? 1 : l->channel_count) * sizeof(float) * l->width + l->padding;
}

static size_t plane_size(const layout *l) {
    return round_to_lines(l->rows * row_size(l)) + l->plane_skew;
}

static size_t buffer_size(const layout *l) {
    return round_to_lines((l->is_planar ? l->channel_count : 1) * plane_size(l) + l->offset +
                          2 * (size_t)MARGIN);
}

static unsigned char *new_buffer(const layout *l) {
    unsigned char *const buffer = aligned_alloc(LINE, buffer_size(l));
    cr_assert_not_null(buffer);
    return memset(buffer, UNTOUCHED, buffer_size(l));
}

static fog_image image_in(unsigned char *buffer, const layout *l) {
    const size_t first_row = l->is_bottom_up ? (l->rows - 1) * row_size(l) : 0;
    fog_image image = {.pixel_stride =
                           (ptrdiff_t)((l->is_planar ? 1 : l->channel_count) * sizeof(float)),
                       .row_stride = (l->is_bottom_up ? -1 : 1) * (ptrdiff_t)row_size(l),
                       .format = FOG_FORMAT_FLOAT};
    for (size_t c = 0; c < l->channel_count; c++) {
        image.channels[c] = buffer + MARGIN + l->offset + first_row +
                            c * (l->is_planar ? plane_size(l) : sizeof(float));
    }
    return image;
}

static void fill_with_noise(const fog_image *image, const layout *l, double largest) {
    check_random random = {l->width};
    for (size_t c = 0; c < l->channel_count; c++) {
        for (ptrdiff_t row = 0; row < (ptrdiff_t)l->rows; row++) {
            unsigned char *const first =
                (unsigned char *)image->channels[c] + row * image->row_stride;
            for (ptrdiff_t column = 0; column < (ptrdiff_t)l->width; column++) {
                const float value =
                    (float)((double)check_random_below(&random, 1024) / 1024 * largest);
                memcpy(first + column * image->pixel_stride, &value, sizeof value);
            }
        }
    }
}

static size_t streaming_height(size_t width) {
    return FOG_IMPL_STREAM_PIXELS / width + 1;
}

/* The pass in place never streams. Its buffer began as the input, with every byte outside the
 * pixels untouched, so one comparison checks the pixels and all that lies around them. */
static void assert_streams_as_in_place(const fog_backend *backend, const layout *l) {
    static const fog_layer layer = {0.02F, 0.1F, 0, FOG_PROFILE_EXPONENTIAL};
    const layout depth_layout = {.channel_count = 1, .width = l->width, .rows = l->rows};
    unsigned char *const in_place = new_buffer(l), *const streamed = new_buffer(l),
                         *const depth = new_buffer(&depth_layout);
    fog_pass pass;
    fog_pass_defaults(&pass);
    pass.width = l->width;
    pass.height = streaming_height(l->width);
    pass.layers = &layer;
    pass.layer_count = 1;
    pass.color = (fog_rgb){0.2F, 0.5F, 0.9F};
    pass.input = image_in(in_place, l);
    pass.output = image_in(streamed, l);
    pass.depth = image_in(depth, &depth_layout);
    fill_with_noise(&pass.input, l, 4);
    fill_with_noise(&pass.depth, &depth_layout, 200);

    fog_impl_pass_plan plan;
    fog_impl_plan_pass(&plan, &pass, 1);
    cr_assert(plan.may_stream);
    backend->pass(&pass, 0, l->rows / 2);
    backend->pass(&pass, l->rows / 2, l->rows - l->rows / 2);
    cr_assert_neq(memcmp(streamed, in_place, buffer_size(l)), 0);
    pass.output = pass.input;
    backend->pass(&pass, 0, l->rows);
    cr_assert_eq(memcmp(streamed, in_place, buffer_size(l)), 0,
                 "%s: %zu channels, planar %d, width %zu, offset %zu, padding %zu", backend->name,
                 l->channel_count, l->is_planar, l->width, l->offset, l->padding);

    /* Nor did both write to the same wrong place: only the pixels differ from a fresh buffer. */
    memset(streamed, UNTOUCHED, buffer_size(l));
    const fog_image fresh = image_in(streamed, l);
    fill_with_noise(&fresh, l, 4);
    fill_with_noise(&pass.output, l, 4);
    cr_assert_eq(memcmp(streamed, in_place, buffer_size(l)), 0);
    free(in_place);
    free(streamed);
    free(depth);
}

Test(large_frame, whole_frame_streams_the_bits_of_the_pass_in_place) {
    const size_t width = 1283, rows = streaming_height(width);
    const layout layouts[] = {
        {.channel_count = 3, .width = width, .rows = rows},
        {.channel_count = 4, .width = width, .rows = rows, .offset = 16},
        {.channel_count = 3, .is_planar = true, .width = width, .rows = rows}};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; i++) {
        assert_streams_as_in_place(fog_backend_best(), &layouts[i]);
    }
}

Test(large_frame, rows_stream_at_any_alignment_and_write_only_their_pixels) {
    const size_t widths[] = {1, 7, 17, 255, 256, 263, 1031};
    const size_t offsets[] = {0, 1, 4, 16, 32, 60}, paddings[] = {0, 0, 4, 16, 3};
    check_random random = {1};
    for (size_t i = 0; i < fog_backend_count() * 4 * 7 * 6; i++) {
        const layout l = {.channel_count = 3 + i % 2,
                          .is_planar = i / 2 % 2 == 1,
                          .width = widths[i / 4 % 7],
                          .offset = offsets[i / 28 % 6],
                          .is_bottom_up = check_random_chance(&random, 0.3),
                          .padding = paddings[check_random_below(&random, 5)],
                          .plane_skew = check_random_chance(&random, 0.2) ? 32 : 0,
                          .rows = 17};
        const fog_backend *const backend = fog_backend_at(i / 168);
        if (backend->is_supported()) {
            assert_streams_as_in_place(backend, &l);
        }
    }
}

Test(large_frame, dither_leaves_every_code_of_a_clear_sky_alone) {
    enum { WIDTH = 1024, HEIGHT = 256, SIZE = 3 * WIDTH * HEIGHT };
    static uint8_t codes[SIZE], written[SIZE];
    check_random random = {2};
    for (size_t i = 0; i < SIZE; i++) {
        codes[i] = (uint8_t)check_random_bits(&random);
    }
    float sky = INFINITY;
    fog_pass pass;
    fog_pass_defaults(&pass);
    pass.width = WIDTH;
    pass.height = HEIGHT;
    pass.input = fog_image_interleaved(codes, FOG_FORMAT_SRGB8, 3, WIDTH);
    pass.output = fog_image_interleaved(written, FOG_FORMAT_SRGB8, 3, WIDTH);
    pass.depth = (fog_image){.channels = {&sky}, .format = FOG_FORMAT_FLOAT};
    pass.fade = fog_fade_exp(1);
    pass.sky = FOG_SKY_CLEAR;
    pass.dither = true;
    for (size_t i = 0; i < fog_backend_count(); i++) {
        if (fog_backend_at(i)->is_supported()) {
            memset(written, 0, sizeof written);
            fog_backend_at(i)->pass(&pass, 0, HEIGHT);
            cr_assert_eq(memcmp(written, codes, SIZE), 0, "%s", fog_backend_at(i)->name);
        }
    }
}
