#include "shadergen.h"

#include "library.h"
#include "printer.h"

#include <stdlib.h>

typedef struct {
    const shadergen_request *request;
    FILE *out;
} job;

static void write_shader(const void *const context) {
    const job *const work = context;
    const shadergen_request *const request = work->request;
    const bool is_whole = request->function_count == 0 && !request->source;
    library all = library_open(request->source ? request->source : "");
    if (is_whole) {
        library_add_exports(&all);
    }
    /* These come first, so that they keep every choice where the scene needs only some. */
    for (size_t i = 0; i < request->function_count; i++) {
        library_add_listed(&all, request->functions[i]);
    }
    if (request->source) {
        all.known = request->known;
        library_add(&all, "FOG_INFINITY");
        library_add(&all, "fog_baked_segment");
    }
    printer_write(work->out, dialect_named(request->language), all.placed, is_whole);
}

char *shadergen_write(const shadergen_request *const request, io_error *const error) {
    char *text = NULL;
    size_t size = 0;
    const job work = {request, open_memstream(&text, &size)};
    const bool is_written = work.out ? tree_run(write_shader, &work, error)
                                     : io_fail(error, "there is no memory for the shader");
    if (work.out) {
        fclose(work.out);
    }
    if (!is_written) {
        free(text);
    }
    return is_written ? text : NULL;
}
