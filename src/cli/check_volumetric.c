#include "cli/check_volumetric.h"

#include "base/json.h"
#include "engines/list.h"
#include "engines/names.h"
#include "godot_grid/volumetric.h"

bool cli_names_volumetric(const cli_arguments *arguments) {
    return arguments->operand_count > 0 &&
           engine_name_among(arguments->operands[0], engine_godot_volumetric.name);
}

static cli_status list_settings(const cli_arguments *arguments) {
    if (cli_has(arguments, "json")) {
        io_json_print(stdout, engine_list_json(&engine_godot_volumetric));
    } else {
        engine_list_print(stdout, &engine_godot_volumetric);
    }
    return CLI_DONE;
}

static void warn_of_unused_flags(const cli_arguments *arguments) {
    static const char *const unused[] = {"range", "rays",     "seed", "height",
                                         "slope", "distance", "blend"};
    for (size_t i = 0; i < ENGINE_COUNT(unused); i++) {
        if (cli_has(arguments, unused[i])) {
            io_warn("--%s has no effect on godot-volumetric, whose rays are the camera's",
                    unused[i]);
        }
    }
}

cli_status cli_check_volumetric(const cli_arguments *arguments, double tolerance, io_error *error) {
    if (cli_has(arguments, "list")) {
        return list_settings(arguments);
    }
    volumetric_study *study = volumetric_open(&arguments->scene, error);
    if (study == NULL) {
        return CLI_BAD_INPUT;
    }
    warn_of_unused_flags(arguments);
    volumetric_result result = volumetric_measure(study, tolerance);
    volumetric_advise(study, &result);
    if (cli_has(arguments, "json")) {
        io_json_print(stdout, volumetric_json(study, &result));
    } else {
        volumetric_print(study, &result);
    }
    volumetric_close(study);
    return result.passes ? CLI_DONE : CLI_FOG_IS_WRONG;
}
