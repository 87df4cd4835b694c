/* The groups of the accuracy table, which mk/accuracy.mk finds and lists. */
#include "accuracy/row.h"
#include "accuracy_files.h"

#include <string.h>

#define GROUP(name) extern const accuracy_group name;
ACCURACY_GROUPS
#undef GROUP

#define GROUP(name) &(name),
const accuracy_group *const accuracy_groups[] = {ACCURACY_GROUPS NULL};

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
