#include "runners/code.h"

#include "base/temporary.h"

check_code check_code_defaults(check_language language, const char *path) {
    return (check_code){.language = language,
                        .path = path,
                        .lens = {0.05, 2e5, .is_reversed = language == CHECK_LANGUAGE_GDSHADER,
                                 .is_symmetric = language <= CHECK_LANGUAGE_GLSL},
                        .timeout = 10};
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
    if (status == CHECK_STATUS_OK && code->language == CHECK_LANGUAGE_GDSHADER) {
        subject->note = "It ran through a translation to GLSL, and not in Godot.";
    }
    return status;
}
