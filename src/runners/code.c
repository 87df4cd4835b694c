#include "runners/code.h"

#include "base/temporary.h"
#include "runners/words.h"

check_code check_code_defaults(check_language language, const char *path) {
    return (check_code){.language = language,
                        .path = path,
                        .lens = {0.05, 2e5, .is_reversed = language == CHECK_LANGUAGE_GDSHADER,
                                 .is_symmetric = language <= CHECK_LANGUAGE_GLSL},
                        .timeout = 10};
}

/* A float near 1 has steps of 6e-8, so this depth resolves 1% of a distance up to 170,000 nears. */
static void doubt_depth(const check_code *code) {
    const check_lens lens = code->lens;
    if (lens.far_plane > 1e5 * lens.near_plane &&
        (check_code_uses(code, "standard_depth") || check_code_uses(code, "ndc_depth") ||
         (!lens.is_reversed && check_code_uses(code, "stored_depth")))) {
        io_warn("with planes at %g and %g, standard depth has few digits left far away, which "
                "counts as the code's error; give your camera's --near and --far",
                lens.near_plane, lens.far_plane);
    }
}

check_status check_open_code(const check_code *code, check_subject *subject, io_error *error) {
    char folder[PATH_MAX];
    if (!temporary_folder(folder, error)) {
        return CHECK_STATUS_BAD_INPUT;
    }
    const check_status status = code->language == CHECK_LANGUAGE_C
                                    ? check_open_c(code, folder, subject, error)
                                    : check_open_shader(code, folder, subject, error);
    if (status != CHECK_STATUS_OK || !check_needs_folder(code)) {
        temporary_remove(folder);
    }
    if (status == CHECK_STATUS_OK) {
        doubt_depth(code);
    }
    if (status == CHECK_STATUS_OK && code->language == CHECK_LANGUAGE_GDSHADER) {
        subject->note = "It ran through a translation to GLSL, and not in Godot.";
    }
    return status;
}
