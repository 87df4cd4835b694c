/* The flags that say where a frame's colour and depth are, for the subcommands that read one. */
#ifndef FOGMATH_CLI_FRAME_FLAGS_H
#define FOGMATH_CLI_FRAME_FLAGS_H

#include "cli/cli.h"
#include "scene/frame.h"

extern const cli_flag cli_frame_flags[];

frame_source cli_frame_source(const cli_arguments *arguments, const char *color_path);

/* Prints a warning if the depth looks unfit for the pass. */
void cli_warn_of_depth(const io_frame *frame, const io_scene *scene, const fog_pass *pass);

#endif
