/* All that happens to a user's shader before the driver sees it. */
#include "fuzz/support.h"

#include "runners/glsl_rewrite.h"
#include "runners/glsl_source.h"

#include <stdlib.h>

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text != '\0'; text++) {
        count += *text == '\n';
    }
    return count;
}

/* The driver's line numbers are mapped back to the user's, so no line may move. */
static void rewrite(const check_glsl_source *source) {
    static const char variables[] = "density fog depth";
    assert(count_lines(source->text) == source->line_count);
    char *rewritten = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&rewritten, &size);
    assert(out != NULL);
    check_glsl_rewrite(out, source->text, variables, "mediump");
    fclose(out);
    assert(count_lines(rewritten) == source->line_count);
    free(rewritten);
    check_glsl_read_before_main(source->text, variables);
    check_glsl_has_default(source->text, check_token_first(variables));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, const size_t size) {
    if (fuzz_contains(data, size, "\"/") || fuzz_contains(data, size, "</") ||
        fuzz_contains(data, size, "..")) {
        return -1;
    }
    check_glsl_source source;
    io_error error = {""};
    const char *path = fuzz_file(data, size);
    if (fuzz_outcome(check_glsl_source_load(&source, path, (check_words){0}, &error), &error)) {
        rewrite(&source);
    }
    check_glsl_source_free(&source);
    return 0;
}
