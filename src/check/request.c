#include "check/request.h"

#include "check/engine.h"

#include <unistd.h>

check_status check_request_open(const check_request *request, const check_choice *choice,
                                const io_scene *scene, check_target *target, io_error *error) {
    const char *const name = choice->name;
    const bool is_engine = choice->kind == CHECK_OF_ENGINE;
    if (is_engine && engine_named(name) == NULL && access(name, F_OK) == 0) {
        *target = (check_target){0};
        io_fail(error,
                "'%s' is not an engine; give a file with --c, --glsl, --hlsl, --wgsl, --gdshader, "
                "--samples or --frame",
                name);
        return CHECK_STATUS_BAD_INPUT;
    }
    bool ready = is_engine ? check_target_of_engine(target, name, scene, error)
                           : check_target_of_flags(target, scene, error);
    for (size_t i = 0; ready && i < request->ranges.count; i++) {
        ready = check_target_range(target, request->ranges.items[i], error);
    }
    if (!ready || (choice->kind != CHECK_OF_SAMPLES && !check_target_validate(target, error))) {
        return CHECK_STATUS_BAD_INPUT;
    }
    io_error note;
    if (is_engine && check_engine_lacks_setting(target, &note)) {
        io_warn("%s", note.text);
    }
    return choice->kind == CHECK_OF_CODE ? check_open_code(&choice->code, &target->subject, error)
                                         : CHECK_STATUS_OK;
}
