#include "cli/frame_flags.h"

const cli_flag cli_frame_flags[] = {
    {"depth", "FILE", "the depth image, if it is not in the colour's EXR", 0},
    {"color-layer", "NAME", "the EXR layer that holds colour", 0},
    {"depth-channel", "NAME", "the channel that holds depth", 0},
    {"alpha", IMAGE_ALPHAS, "what alpha means (default as the format has it, if it is coverage)",
     0},
    {0},
};

frame_source cli_frame_source(const cli_arguments *arguments, const char *color_path) {
    return (frame_source){color_path, cli_value(arguments, "color-layer"),
                          cli_value(arguments, "depth"), cli_value(arguments, "depth-channel"),
                          cli_value(arguments, "alpha")};
}

void cli_warn_of_depth(const io_frame *frame, const io_scene *scene, const fog_pass *pass) {
    io_error doubt;
    if (frame_doubts_depth(frame, scene, pass, &doubt)) {
        io_warn("%s", doubt.text);
    }
}
