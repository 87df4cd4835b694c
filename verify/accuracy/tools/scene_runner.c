/* Runs the wild scenes on the widest back end of a build for another processor. Usage: scene_runner
 * BACK_END SCENES */
#include "accuracy/scene_backends.h"
#include "include/wild_scenes.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    fog_scene_backend functions;
    const char *name = scene_backend_at(&functions, 0);
    if (argc != 3 || strcmp(name, argv[1]) != 0) {
        fprintf(stderr, "usage: scene_runner %s SCENES\n", name);
        return 2;
    }
    bool holds = true;
    for (size_t i = 0; i < WILD_KINDS; i++) {
        const wild_result result =
            wild_compare(functions.segments, wild_kinds[i], 1e-4f, 0, strtoul(argv[2], NULL, 10));
        printf("%s, features %3d: %.2f of the tolerance, with %.0f%% of the rays on lanes\n", name,
               wild_kinds[i], result.worst, 100 * result.on_lanes);
        holds = holds && result.worst <= 1 && result.on_lanes > 0.3;
    }
    return !holds;
}
