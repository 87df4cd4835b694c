/* All that the project's own code does to a user's shader before a compiler sees it, in each
 * language. glslang's preprocessor is left out. */
#include "fuzz/support.h"

#include "runners/shader_outline.h"
#include "runners/shader_plain.h"
#include "runners/shader_text.h"

#include <stdlib.h>
#include <string.h>

static void read_as(check_language language, char *text, FILE *nothing) {
    check_text_clean(text, language);
    check_directives found = {.extensions = nothing, .passed_over = nothing};
    free(check_text_filter(text, language, &found));
    check_token *const tokens = check_tokens_of(text);
    check_make_plain(tokens, language);
    const check_span all = check_span_from(tokens);
    const check_outline outline = check_outline_of(all, language, 0);
    for (size_t i = 0; i < outline.count; i++) {
        const check_declaration *const item = &outline.items[i];
        const check_span spans[] = {item->whole, item->type, item->dimensions, item->hints,
                                    item->value};
        for (size_t j = 0; j < sizeof spans / sizeof *spans; j++) {
            assert(spans[j].first >= spans[j].end ||
                   (spans[j].first >= all.first && spans[j].end <= all.end));
        }
    }
    free(outline.items);
    check_tokens_free(tokens);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, const size_t size) {
    FILE *const nothing = fopen("/dev/null", "w");
    for (check_language language = CHECK_LANGUAGE_GLSL; language <= CHECK_LANGUAGE_WGSL;
         language++) {
        char *const text = strndup((const char *)data, size);
        read_as(language, text, nothing);
        free(text);
    }
    fclose(nothing);
    return 0;
}
