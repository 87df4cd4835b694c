/* The groups of the accuracy table, in the order of the page. */
#include "accuracy/row.h"

#include <string.h>

extern const accuracy_group law_rows;
extern const accuracy_group layer_rows;
extern const accuracy_group inverse_rows;
extern const accuracy_group depth_rows;
extern const accuracy_group camera_rows;
extern const accuracy_group color_rows;
extern const accuracy_group pass_rows;
extern const accuracy_group volume_rows;
extern const accuracy_group light_rows;
extern const accuracy_group froxel_rows;
extern const accuracy_group shader_rows;

const accuracy_group *const accuracy_groups[] = {
    &law_rows,  &layer_rows,  &inverse_rows, &depth_rows,  &camera_rows, &color_rows,
    &pass_rows, &volume_rows, &light_rows,   &froxel_rows, &shader_rows, NULL,
};

size_t accuracy_row_count(void) {
    size_t count = 0;
    for (const accuracy_group *const *group = accuracy_groups; *group != NULL; group++) {
        count += (*group)->count;
    }
    return count;
}

const accuracy_row *accuracy_row_at(size_t index) {
    for (const accuracy_group *const *group = accuracy_groups; *group != NULL; group++) {
        if (index < (*group)->count) {
            return &(*group)->rows[index];
        }
        index -= (*group)->count;
    }
    return NULL;
}

const accuracy_row *accuracy_row_named(const char *name) {
    const accuracy_row *row = accuracy_row_at(0);
    for (size_t i = 1; row != NULL && strcmp(row->name, name) != 0; i++) {
        row = accuracy_row_at(i);
    }
    return row;
}
