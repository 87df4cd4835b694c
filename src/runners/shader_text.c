#include "runners/shader_text.h"

#include "runners/token.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void remove_comments(char *text, bool comments_nest) {
    char *out = text;
    bool in_line_comment = false, in_string = false;
    int32_t depth = 0;
    for (const char *c = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0); *c != '\0'; c++) {
        const bool may_open = !in_line_comment && !in_string && (depth == 0 || comments_nest);
        if (*c == '\r' || *c == '\n') {
            c += c[0] == '\r' && c[1] == '\n';
            *out++ = '\n';
            in_line_comment = in_string = false;
        } else if (depth > 0 && c[0] == '*' && c[1] == '/') {
            depth--;
            c++;
        } else if (may_open && c[0] == '/' && (c[1] == '*' || (c[1] == '/' && depth == 0))) {
            c++;
            in_line_comment = *c == '/';
            depth += *c == '*';
            *out++ = ' ';
        } else if (!in_line_comment && depth == 0) {
            in_string ^= *c == '"';
            *out++ = *c;
        }
    }
    *out = '\0';
}

static void keep_shaderlab_code(char *text) {
    check_token *const tokens = check_tokens_of(text);
    bool in_code = false, has_program = false;
    for (const check_token *t = tokens; t->size > 0; t++) {
        const bool is_program = check_token_is(t, "CGPROGRAM HLSLPROGRAM");
        const bool opens = is_program ? !has_program : check_token_is(t, "CGINCLUDE HLSLINCLUDE");
        in_code &= !check_token_is(t, "ENDCG ENDHLSL");
        if (!in_code) {
            memset(text + (t->text - text), ' ', (size_t)t->size);
        }
        in_code |= opens;
        has_program |= is_program;
    }
    check_tokens_free(tokens);
}

/* Keeps what stands between backticks, but for what ${...} would put there. */
static void keep_template_literals(char *text) {
    bool in_literal = false, in_gap = false;
    for (char *c = text; *c != '\0'; c++) {
        const char was = *c;
        in_gap |= in_literal && was == '$' && c[1] == '{';
        if (was != '\n' && (!in_literal || in_gap || was == '`')) {
            *c = ' ';
        }
        in_gap &= was != '}';
        in_literal ^= was == '`' && !in_gap;
    }
}

/* SwiftShader has no 16-bit floats, so f16, vec3h and 1.0h are given 32 bits. */
static void widen_halves(char *text) {
    check_token *const tokens = check_tokens_of(text);
    for (const check_token *t = tokens; t->size > 0; t++) {
        char *const end = text + (t->text - text) + t->size;
        const bool is_type = (check_token_starts(t, "vec") && t->size == 5) ||
                             (check_token_starts(t, "mat") && t->size == 7 && end[-3] == 'x');
        if (check_token_is(t, "f16")) {
            end[-2] = '3';
            end[-1] = '2';
        } else if (end[-1] == 'h' &&
                   (is_type ? isdigit((unsigned char)end[-2]) : !check_token_is_name(t))) {
            end[-1] = 'f';
        }
    }
    check_tokens_free(tokens);
}

void check_text_clean(char *text, check_language language) {
    remove_comments(text, language == CHECK_LANGUAGE_WGSL);
    if (strchr(text, '`') != strrchr(text, '`')) {
        keep_template_literals(text);
    }
    if (language == CHECK_LANGUAGE_HLSL && check_text_mentions(text, "ENDCG ENDHLSL")) {
        keep_shaderlab_code(text);
    }
    if (language == CHECK_LANGUAGE_WGSL) {
        widen_halves(text);
    }
}

/* A definition's value is written #{NAME} or #NAME there, and a macro stands for it here. */
static void write_wgsl(FILE *out, check_span line) {
    for (const check_token *t = line.first; t < line.end; t++) {
        const bool is_braced = check_token_is(t, "#") && check_token_is(t + 1, "{");
        const check_token *const name = t + check_token_is(t, "#") + is_braced;
        if (check_token_is_name(name) && name < line.end) {
            fprintf(out, " %.*s ", name->size, name->text);
            t = name + (is_braced && name + 1 < line.end);
            continue;
        }
        const char *const first = t->text;
        while (t + 1 < line.end && !check_token_is_name(t + 1) && !t[1].is_spaced &&
               !check_token_is(t + 1, "#")) {
            t++;
        }
        fprintf(out, "\"%.*s\"", (int)(t->text + t->size - first), first);
    }
}

static int size_of(check_span span) {
    return span.first < span.end ? (int)(span.end[-1].text + span.end[-1].size - span.first->text)
                                 : 0;
}

static check_span line_from(const check_token *first) {
    check_span line = {first, first + 1};
    while (line.end->size > 0 &&
           (line.end->line == line.end[-1].line ||
            (check_token_is(line.end - 1, "\\") && line.end->line == line.end[-1].line + 1))) {
        line.end++;
    }
    return line;
}

/* Writes what stands for the directive, if anything, and returns the token after it. */
static const check_token *take_directive(FILE *out, check_span line, check_directives *found,
                                         int32_t *row) {
    const check_token *const name = line.first + 1, *const argument = name + 1;
    const bool has_argument = argument < line.end;
    if (check_token_is(name, "else") && has_argument) {
        const bool asks_if_defined = check_token_is(argument, "ifdef ifndef");
        const check_span rest = {argument + 1, line.end};
        fprintf(out, "#elif %s%s %.*s", check_token_is(argument, "ifndef") ? "!" : "",
                asks_if_defined ? "defined" : "", size_of(rest),
                rest.first < rest.end ? rest.first->text : "");
    } else if (check_token_is(name, "if ifdef ifndef elif else endif define undef include error")) {
        fprintf(out, "%.*s", size_of(line), line.first->text);
        *row = line.end[-1].line;
    } else if (check_token_is(name, "version") && has_argument && found->version[0] == '\0') {
        snprintf(found->version, sizeof found->version, "%.*s",
                 size_of((check_span){argument, line.end}), argument->text);
    } else if (check_token_is(name, "extension") && has_argument) {
        fprintf(found->extensions, "#ifdef %.*s\n#extension %.*s : enable\n#endif\n",
                argument->size, argument->text, argument->size, argument->text);
    } else if (check_token_is(name, "pragma line version extension")) {
        found->is_once |= check_token_is(argument, "once");
    } else {
        /* An #import may list its names between braces, over several lines. */
        const check_token *const brace = check_span_find(line, "{");
        fprintf(found->passed_over, ", %.*s", size_of((check_span){line.first, brace}),
                line.first->text);
        return brace < line.end && check_token_skip(brace) > line.end
                   ? line_from(check_token_skip(brace) - 1).end
                   : line.end;
    }
    return line.end;
}

char *check_text_filter(const char *text, check_language language, check_directives *found) {
    char *filtered = NULL;
    size_t size;
    FILE *const out = open_memstream(&filtered, &size);
    check_token *const tokens = check_tokens_of(text);
    int32_t row = 1;
    for (const check_token *t = tokens; t->size > 0;) {
        const check_span line = line_from(t);
        for (; row < t->line; row++) {
            fputc('\n', out);
        }
        if (check_token_is(t, "#") && !check_token_is(t + 1, "{")) {
            t = take_directive(out, line, found, &row);
            continue;
        }
        if (language == CHECK_LANGUAGE_WGSL) {
            write_wgsl(out, line);
        } else {
            fprintf(out, "%.*s", size_of(line), t->text);
            row = line.end[-1].line;
        }
        t = line.end;
    }
    fputc('\n', out);
    fclose(out);
    check_tokens_free(tokens);
    return filtered;
}
