/* Volumes and lights, for the subcommands that take them. */
#ifndef FOGMATH_CLI_VOLUMES_H
#define FOGMATH_CLI_VOLUMES_H

#include "cli/apply.h"
#include "scene/volumes.h"

/* volumes_read, with a warning if the sun can light nothing. */
bool cli_read_volumes(const io_scene *scene, io_volumes *volumes, io_error *error);

apply_painter cli_paint_volumes;

#endif
