#include "scene/pixel.h"

#include "image/image.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

json_t *pixel_scene(const char *text) {
    char *quoted = strdup(text);
    for (char *c = strchr(quoted, '\''); c != NULL; c = strchr(c, '\'')) {
        *c = '"';
    }
    json_t *scene = json_loads(quoted, 0, NULL);
    free(quoted);
    cr_assert_not_null(scene, "%s", text);
    return scene;
}

void pixel_write_image(const char *name, int32_t width, int32_t height, float first, float step,
                       bool in_color) {
    io_image image;
    io_error error;
    cr_assert(image_create(&image, width, height, 3, &error));
    for (int32_t i = 0; i < width * height; i++) {
        for (int32_t c = 0; c < 3; c++) {
            image.pixels[3 * i + c] = (first + step * (float)i) * (float)(in_color ? c + 1 : 1);
        }
    }
    cr_assert(image_write(scratch_path(name), &image, &error));
    image_free(&image);
}

static run_result run_on(const json_t *scene, const char *command, const char *flags) {
    cr_assert_eq(json_dump_file(scene, scratch_path("scene.json"), JSON_REAL_PRECISION(15)), 0);
    const run_result result = run_shell("fogmath %s --scene scene.json %s", command, flags);
    cr_assert(result.status == 0 || result.status == 2, "%s", result.err);
    return result;
}

pixel pixel_applied(const json_t *scene, const char *flags, int32_t row) {
    pixel result = {{NAN, NAN, NAN}};
    pixel_write_image("grey.pfm", 1, 3, 0.5f, 0, false);
    pixel_write_image("depth.pfm", 1, 3, 10, 0, false);
    const bool has_lens = json_object_get(scene, "fovy") || json_object_get(scene, "projection");
    const char *command = has_lens ? "apply grey.pfm --depth depth.pfm -o out.pfm"
                                   : "apply grey.pfm --depth depth.pfm -o out.pfm --fovy 90";
    if (run_on(scene, command, flags).status == 0) {
        io_image image;
        io_error error;
        cr_assert(image_read_color(scratch_path("out.pfm"), NULL, &image, &error));
        const float *rgb = image_pixel(&image, 0, row);
        result = (pixel){{rgb[0], rgb[1], rgb[2]}};
        image_free(&image);
    }
    return result;
}

pixel pixel_evaluated(const json_t *scene, const char *flags) {
    pixel result = {{NAN, NAN, NAN}};
    json_t *whole = json_pack("{s:i, s:b}", "length", 10, "shadows", true);
    json_object_update(whole, (json_t *)scene);
    const run_result run = run_on(whole, "eval --json --digits 8", flags);
    json_decref(whole);
    const json_t *fog = run.status == 0 ? run_json(run) : NULL;
    for (size_t c = 0; fog != NULL && c < 3; c++) {
        result.at[c] =
            0.5 * json_number_value(json_array_get(json_object_get(fog, "transmittance_rgb"), c)) +
            json_number_value(json_array_get(json_object_get(fog, "in_scatter"), c));
    }
    return result;
}
