/* Calls for the post pass: one row of a small frame, in any layout. */
#include "accuracy/calls.h"
#include "accuracy/froxel_column.h"

#include <string.h>

/* Room for the widest layout, with unused bytes between the rows and at both ends. */
enum {
    PLANE_BYTES = FRAME_COLUMNS * 5 + 3,
    ROW_BYTES = 4 * PLANE_BYTES + 16,
    IMAGE_BYTES = (FRAME_ROWS + 2) * ROW_BYTES,
    UNUSED = 0xa5
};

typedef struct {
    _Alignas(float) unsigned char bytes[IMAGE_BYTES];
} storage;

static fog_image lay_out(storage *memory, int32_t options, bool is_srgb8, size_t channel_count,
                         bool is_planar) {
    const size_t size = is_srgb8 ? 1 : sizeof(float), odd = (options & FRAME_UNALIGNED) != 0;
    const bool is_bottom_up = (options & FRAME_BOTTOM_UP) != 0;
    unsigned char *const first =
        memory->bytes + (size_t)ROW_BYTES * (is_bottom_up ? FRAME_ROWS : 1) + odd;
    fog_image image = {
        .pixel_stride = (ptrdiff_t)(size * (is_planar ? 1 : channel_count) + odd),
        .row_stride = is_bottom_up ? -ROW_BYTES : ROW_BYTES,
        .format = is_srgb8 ? FOG_FORMAT_SRGB8 : FOG_FORMAT_FLOAT,
    };
    for (size_t c = 0; c < channel_count; c++) {
        const size_t place = (options & FRAME_BGR) != 0 && channel_count > 1 && c < 3 ? 2 - c : c;
        image.channels[c] = first + place * (is_planar ? PLANE_BYTES : size);
    }
    memset(memory, UNUSED, sizeof *memory);
    return image;
}

static unsigned char *address(const fog_image *image, size_t channel, size_t column, size_t row) {
    return (unsigned char *)image->channels[channel] + (ptrdiff_t)column * image->pixel_stride +
           (ptrdiff_t)row * image->row_stride;
}

/* These two hold a float or a code, as the format has it. */
static void put(const fog_image *image, size_t channel, size_t column, size_t row, float value) {
    if (image->format == FOG_FORMAT_SRGB8) {
        *address(image, channel, column, row) = (unsigned char)fminf(fmaxf(value, 0), 255);
    } else {
        memcpy(address(image, channel, column, row), &value, sizeof value);
    }
}

static float get(const fog_image *image, size_t channel, size_t column, size_t row) {
    float value = *address(image, channel, column, row);
    if (image->format == FOG_FORMAT_FLOAT) {
        memcpy(&value, address(image, channel, column, row), sizeof value);
    }
    return value;
}

static float full_scale(const fog_image *image) {
    return image->format == FOG_FORMAT_SRGB8 ? 255 : 1;
}

/* Every other value differs from the one that is measured. Alpha is 0.2, or code 51. */
static void paint_row(const fog_pass *pass, const double *in, size_t channel, size_t column,
                      size_t row) {
    for (size_t x = 0; x < FRAME_COLUMNS; x++) {
        for (size_t c = 0; c < 4 && pass->input.channels[c] != NULL; c++) {
            put(&pass->input, c, x, row,
                full_scale(&pass->input) * (c == 3 ? 0.2F : (float)(3 * x + c) / 64));
        }
        put(&pass->depth, 0, x, row, (float)(x % 5) / 4);
    }
    put(&pass->input, channel, column, row, (float)in[FRAME_SURFACE_COLOR]);
    put(&pass->depth, 0, column, row, (float)in[DEPTH_VALUE]);
}

/* Whether the row's alpha is right, and all else in the output's storage is still unused. */
static bool is_tidy(const fog_pass *pass, const storage *memory, size_t row) {
    const fog_image *const out = &pass->output;
    const float alpha = full_scale(out) * (pass->input.channels[3] != NULL ? 0.2F : 1);
    bool has_alpha = true;
    for (size_t x = 0; x < FRAME_COLUMNS; x++) {
        has_alpha =
            has_alpha && (out->channels[3] == NULL || fabsf(get(out, 3, x, row) - alpha) < 1e-7F);
        for (size_t c = 0; c < 4 && out->channels[c] != NULL; c++) {
            memset(address(out, c, x, row), UNUSED,
                   out->format == FOG_FORMAT_SRGB8 ? 1 : sizeof(float));
        }
    }
    return has_alpha && memory->bytes[0] == UNUSED &&
           memcmp(memory->bytes, memory->bytes + 1, IMAGE_BYTES - 1) == 0;
}

static bool make_camera(fog_camera *camera, const double *in) {
    if (in[FRAME_LENS] == FRAME_LOOK_AT) {
        return call_make_camera(camera, in);
    }
    const float cosine = (float)in[FRAME_COSINE], sine = (float)in[FRAME_SINE];
    const float scale = (float)in[FRAME_SCALE];
    const float view[16] = {[0] = 1,
                            [5] = cosine,
                            [6] = -sine,
                            [9] = sine,
                            [10] = cosine,
                            [13] = (float)in[FRAME_SHIFT_Y],
                            [14] = (float)in[FRAME_SHIFT_Z],
                            [15] = 1};
    float projection[16] = {
        [0] = scale, [1] = (float)in[FRAME_SHEAR], [5] = scale, [10] = -1, [14] = -2};
    if (in[FRAME_LENS] == FRAME_PERSPECTIVE) {
        projection[11] = -1;
    } else {
        projection[15] = 1;
    }
    return fog_camera_from_matrices(camera, view, projection, FOG_CLIP_OPENGL,
                                    (fog_origin)in[VIEW_ORIGIN]) == NULL &&
           fog_camera_set_depth(camera, input_range(in)) == NULL;
}

static bool describe_fog(fog_pass *pass, fog_layer layers[2], const double *in) {
    const bool is_split = ((int32_t)in[FRAME_OPTIONS] & FRAME_SPLIT_LAYER) != 0;
    layers[0] = input_layer(in + FRAME_LAYER);
    layers[0].density *= is_split ? 0.5F : 1;
    layers[1] = layers[0];
    fog_pass_defaults(pass);
    pass->width = FRAME_COLUMNS;
    pass->height = FRAME_ROWS;
    pass->layers = layers;
    pass->layer_count = layers[0].density == 0 ? 0 : 1 + (size_t)is_split;
    pass->fade = input_fade(in + FRAME_FADE);
    pass->distance = (fog_distance)in[FRAME_DISTANCE];
    pass->sky = (fog_sky)in[FRAME_SKY];
    return make_camera(&pass->camera, in);
}

static double pass_transmittance(call_form form, const double *in) {
    (void)form;
    fog_pass pass;
    fog_layer layers[2];
    return describe_fog(&pass, layers, in)
               ? fog_pass_transmittance(&pass, (size_t)in[VIEW_U], (size_t)in[VIEW_V],
                                        (float)in[DEPTH_VALUE])
               : 0;
}

/* Returns a value far out of range if the pass wrote where it should not. */
static double pass_pixel(call_form form, const double *in) {
    const int32_t options = (int32_t)in[FRAME_OPTIONS];
    const size_t channel = (size_t)(options & FRAME_CHANNEL_BITS);
    const size_t column = (size_t)in[VIEW_U], row = (size_t)in[VIEW_V];
    fog_pass pass;
    fog_layer layers[2];
    if (!describe_fog(&pass, layers, in)) {
        return 0;
    }
    float color[3] = {0.25F, 0.5F, 0.75F};
    color[channel] = (float)in[FRAME_FOG_COLOR];
    pass.color = (fog_rgb){color[0], color[1], color[2]};
    pass.blend_space = options & FRAME_SRGB_BLEND ? FOG_BLEND_SPACE_SRGB : FOG_BLEND_SPACE_LINEAR;
    pass.dither = options & FRAME_DITHER;

    storage input, depth, output;
    pass.input = lay_out(&input, options, options & FRAME_SRGB8_IN,
                         options & FRAME_ALPHA_IN ? 4 : 3, options & FRAME_PLANAR_IN);
    pass.output = lay_out(&output, options, options & FRAME_SRGB8_OUT,
                          options & FRAME_ALPHA_OUT ? 4 : 3, options & FRAME_PLANAR_OUT);
    pass.depth = lay_out(&depth, options, false, 1, true);
    const bool is_in_place =
        (options & FRAME_IN_PLACE) != 0 && pass.input.format == pass.output.format;
    pass.output = is_in_place ? pass.input : pass.output;

    paint_row(&pass, in, channel, column, row);
    form.backend->pass(&pass, row, 1);
    const float result = get(&pass.output, channel, column, row);
    return is_tidy(&pass, is_in_place ? &input : &output, row) ? result : -1e6;
}

static double froxel_integrate(call_form form, const double *in) {
    float optical_depth[COLUMN_FLOATS], in_scatter[COLUMN_FLOATS];
    const fog_froxel_grid grid = {1, 1, COLUMN_SLICES, {0, 1, 1, 0}, optical_depth, in_scatter};
    column_fill(optical_depth, in_scatter, in);
    (form.backend != NULL ? form.backend->froxel_integrate : fog_froxel_integrate)(&grid);
    return in_scatter[COLUMN_FLOATS - 1];
}

const call_entry calls_for_passes[] = {
    CALL(froxel_integrate), CALL(pass_transmittance), CALL(pass_pixel), {NULL, NULL}};
