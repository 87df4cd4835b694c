#include "accuracy/calls.h"

#include "accuracy_files.h"

#include <err.h>
#include <string.h>

#define LIST(name) extern const call_entry name[];
ACCURACY_CALLS
#undef LIST
#define LIST(name) name,

static const call_entry *find_call(const char *name) {
    const call_entry *const lists[] = {ACCURACY_CALLS};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        for (const call_entry *entry = lists[i]; entry->name != NULL; entry++) {
            if (strcmp(entry->name, name) == 0) {
                return entry;
            }
        }
    }
    errx(2, "there is no call named %s", name);
}

bool call_answer(const call_request *request, double *results, const double *inputs) {
    const call_entry *const entry = find_call(request->call);
    const call_form form = {fog_backend_named(request->backend),
                            strcmp(request->backend, "double") == 0};
    const bool is_scalar = form.is_double || strcmp(request->backend, "scalar") == 0;
    if (!is_scalar && (form.backend == NULL || !form.backend->is_supported())) {
        return false;
    }
    for (size_t i = 0; i < request->count; i++) {
        results[i] = entry->function(form, inputs + i * request->width);
    }
    return true;
}
