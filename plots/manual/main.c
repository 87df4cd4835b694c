/* figures NAME OUTPUT */
#include "figures.h"

#include <string.h>

static const struct {
    const char *name;
    bool (*fill)(check_figure *figure, io_error *error);
} figures[] = {{"ulp", figure_ulp},
               {"textbook", figure_textbook},
               {"planar", figure_planar},
               {"froxel", figure_froxel}};

int main(int argc, char **argv) {
    static check_figure figure;
    io_error error = {"usage: figures ulp|textbook|planar|froxel OUTPUT"};
    for (size_t i = 0; argc == 3 && i < sizeof figures / sizeof *figures; i++) {
        char data_path[PATH_MAX];
        if (strcmp(argv[1], figures[i].name) == 0 && figures[i].fill(&figure, &error) &&
            check_figure_save(&figure, argv[2], data_path, &error)) {
            return 0;
        }
    }
    fprintf(stderr, "%s\n", error.text);
    return 1;
}
