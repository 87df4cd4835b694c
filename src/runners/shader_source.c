#include "runners/shader_source.h"

#include "base/embedded.h"
#include "runners/dialect.h"
#include "runners/preprocess.h"
#include "runners/shader_text.h"
#include "runners/words.h"

#include <errno.h>
#include <limits.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* One mistake sets off many errors, and the first say the most. */
enum { MAX_BYTES = 1 << 24, MAX_LOG_LINES = 10 };

typedef struct {
    check_source *source;
    const check_code *code;
    check_directives directives;
    bool has_failed;
    io_error *error;
} loader;

/* Takes over the text. Returns the file's number, or CHECK_FILE_NONE if there is no room. */
static int32_t add_file(loader *in, const char *name, char *text) {
    check_source *const source = in->source;
    if (source->file_count == CHECK_MAX_FILES) {
        in->has_failed = !io_fail(in->error, "the shader has over %d files", CHECK_MAX_FILES);
        free(text);
        return CHECK_FILE_NONE;
    }
    check_file *const file = &source->files[source->file_count];
    check_text_clean(text, in->code->language);
    in->directives.is_once = false;
    file->name = strdup(name);
    file->text = check_text_filter(text, in->code->language, &in->directives);
    file->is_once = in->directives.is_once;
    free(text);
    return source->file_count++;
}

static char *read_text(const char *path, io_error *error) {
    FILE *const file = fopen(path, "rb");
    char *text = malloc(MAX_BYTES + 1);
    const size_t size = file != NULL && text != NULL ? fread(text, 1, MAX_BYTES + 1, file) : 0;
    if (file == NULL || text == NULL || ferror(file)) {
        io_fail(error, "cannot read %s: %s", path, strerror(errno));
    } else if (memchr(text, '\0', size) != NULL) {
        io_fail(error, "%s is not UTF-8 text", path);
    } else if (size > MAX_BYTES) {
        io_fail(error, "%s is larger than %d MiB", path, MAX_BYTES >> 20);
    } else {
        fclose(file);
        text[size] = '\0';
        /* The user's own names must not pass for the harness's. */
        for (char *at = text; (at = strstr(at, CHECK_PREFIX)) != NULL;) {
            at[sizeof CHECK_PREFIX - 2] = '0';
        }
        return text;
    }
    if (file != NULL) {
        fclose(file);
    }
    free(text);
    return NULL;
}

static int32_t add_from_disk(loader *in, const char *path) {
    check_file *const files = in->source->files;
    char real_path[PATH_MAX] = "";
    const bool is_known = realpath(path, real_path) != NULL;
    for (int32_t i = 0; is_known && i < in->source->file_count; i++) {
        if (files[i].real_path != NULL && strcmp(files[i].real_path, real_path) == 0) {
            return i;
        }
    }
    char *const text = read_text(path, in->error);
    in->has_failed |= text == NULL;
    const int32_t file = text != NULL ? add_file(in, path, text) : CHECK_FILE_NONE;
    if (file != CHECK_FILE_NONE) {
        files[file].real_path = strdup(real_path);
    }
    return file;
}

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

/* Godot's res:// is the project's folder: one of those above the shader, or an include folder. */
static bool find_on_disk(const loader *in, const check_file *from, const char *name,
                         char path[PATH_MAX]) {
    const bool is_resource = strncmp(name, "res://", strlen("res://")) == 0;
    name += is_resource ? strlen("res://") : 0;
    const char *const beside = is_resource && from->real_path ? from->real_path : from->name;
    const char *slash = name[0] == '/' ? NULL : strrchr(beside, '/');
    do {
        snprintf(path, PATH_MAX, "%.*s%s", slash ? (int)(slash + 1 - beside) : 0, beside, name);
    } while (is_resource && slash != NULL && !is_file(path) &&
             (slash = memrchr(beside, '/', (size_t)(slash - beside))) != NULL);
    const check_words folders = in->code->include_folders;
    for (size_t i = 0; i < folders.count && !is_file(path); i++) {
        snprintf(path, PATH_MAX, "%s/%s", folders.items[i], name);
    }
    return is_file(path);
}

static int32_t find_file(loader *in, const check_file *from, const char *name) {
    char path[PATH_MAX];
    if (find_on_disk(in, from, name, path)) {
        return add_from_disk(in, path);
    }
    const char *const shipped = io_embedded_text("include/fogmath/shaders/", basename(name));
    if (shipped == NULL) {
        fprintf(in->directives.passed_over, ", #include \"%s\" (not found)", name);
        return CHECK_FILE_NONE;
    }
    for (int32_t i = 0; i < in->source->file_count; i++) {
        if (strcmp(in->source->files[i].name, basename(name)) == 0) {
            return i;
        }
    }
    const int32_t file = add_file(in, basename(name), strdup(shipped));
    in->source->files[file].is_once = true;
    return file;
}

static const char *include(void *context, const char *name, int32_t from, int32_t *number) {
    loader *const in = context;
    *number =
        from < 0 ? (int32_t)strtol(name, NULL, 10) : find_file(in, &in->source->files[from], name);
    check_file *const file = &in->source->files[*number];
    const bool is_barred = file->is_once && file->was_included;
    file->was_included = true;
    return in->has_failed ? NULL : is_barred ? "\n" : file->text;
}

/* `index` is that of a --uniform, or their count for the call. */
static void add_expression(loader *in, size_t index) {
    const check_code *const code = in->code;
    const bool is_call = index == code->uniforms.count;
    char *text = NULL, name[1024] = "the call to float transmittance(fog_probe p)";
    size_t size;
    FILE *const out = open_memstream(&text, &size);
    if (is_call && code->call == NULL) {
        fputs("transmittance(" CHECK_PREFIX "probe)", out);
    } else {
        check_write_expression(out, code, index);
        snprintf(name, sizeof name, is_call ? "--call '%s'" : "--uniform '%s'",
                 is_call ? code->call : code->uniforms.items[index]);
    }
    fclose(out);
    in->source->files[add_file(in, name, text)].is_argument = true;
}

static int32_t add_definition(loader *in, const char *definition) {
    const int size = (int)strcspn(definition, "=");
    char *text = NULL, name[1024];
    if (asprintf(&text, "#define %.*s %s", size, definition,
                 definition[size] == '=' ? definition + size + 1 : "1") < 0) {
        abort();
    }
    snprintf(name, sizeof name, "-D '%s'", definition);
    const int32_t file = add_file(in, name, text);
    in->source->files[file].is_argument = true;
    return file;
}

static char *builtins_of(check_language language) {
    const char *const *const files = check_dialect_of(language)->builtins;
    char *text = NULL;
    if (asprintf(&text, "%s%s", io_embedded_text("src/runners/builtins/", files[0]),
                 files[1] != NULL ? io_embedded_text("src/runners/builtins/", files[1]) : "") < 0) {
        abort();
    }
    return text;
}

/* Writes an #include for each part. The built-ins come before every macro of the user's, and the
 * expressions after. */
static void add_parts(loader *in, FILE *root) {
    const check_code *const code = in->code;
    add_file(in, code->path, strdup(""));
    add_file(in, "a built-in", builtins_of(code->language));
    in->source->files[CHECK_FILE_BUILTINS].is_argument = true;
    add_expression(in, code->uniforms.count);
    for (size_t i = 0; i < code->uniforms.count; i++) {
        add_expression(in, i);
    }
    fprintf(root, "#include <%d>\n", CHECK_FILE_BUILTINS);
    for (size_t i = 0; i < code->definitions.count; i++) {
        fprintf(root, "#include <%d>\n", add_definition(in, code->definitions.items[i]));
    }
    if (code->prelude != NULL) {
        fprintf(root, "#include <%d>\n", add_from_disk(in, code->prelude));
    }
    fprintf(root, "#include <%d>\n", add_from_disk(in, code->path));
    for (size_t i = 0; i <= code->uniforms.count; i++) {
        fprintf(root, "#include <%zu>\n", CHECK_FILE_CALL + i);
    }
}

bool check_source_mentions(const check_source *source, const char *words) {
    bool found = false;
    for (int32_t i = 0; i < source->file_count && !found; i++) {
        found = !source->files[i].is_argument && check_text_mentions(source->files[i].text, words);
    }
    return found;
}

/* Desktop GLSL ignores precision, so a shader that is to run at mediump is compiled as ES. */
static const char *choose_version(const loader *in) {
    const char *const own = in->directives.version;
    const bool is_glsl = in->code->language == CHECK_LANGUAGE_GLSL;
    const bool wants_es =
        in->code->precision == CHECK_PRECISION_MEDIUMP ||
        (is_glsl && own[0] == '\0' && check_source_mentions(in->source, "mediump lowp"));
    if (is_glsl && own[0] != '\0' && (!wants_es || check_text_mentions(own, "es 100"))) {
        return own;
    }
    if (!wants_es) {
        return "450 compatibility";
    }
    return check_source_mentions(in->source, "texture2D textureCube") ? "100" : "320 es";
}

static bool preprocess(loader *in, const char *parts) {
    check_source *const source = in->source;
    const bool is_hlsl = in->code->language == CHECK_LANGUAGE_HLSL;
    snprintf(source->version, sizeof source->version, "%s", choose_version(in));
    source->has_own_version = choose_version(in) == in->directives.version;
    for (int32_t i = 0; i < source->file_count; i++) {
        source->files[i].was_included = false;
    }
    /* The second lets strings through. */
    static const char extensions[] = "#extension GL_GOOGLE_include_directive : enable\n"
                                     "#extension GL_EXT_debug_printf : enable";
    char *root = NULL;
    if (asprintf(&root, "%s%s\n%s\n%s", is_hlsl ? "" : "#version ", is_hlsl ? "" : source->version,
                 is_hlsl ? "" : extensions, parts) < 0) {
        abort();
    }
    free(source->text);
    const bool done = check_preprocess(root, is_hlsl, include, in, &source->text);
    free(root);
    return done;
}

/* Gives each token its origin, and drops the directives that are left. */
static void take_tokens(check_source *source, bool is_quoted) {
    for (char *c = source->text; is_quoted && (c = strchr(c, '"')) != NULL;) {
        *c = ' ';
    }
    source->tokens = check_tokens_of(source->text);
    /* Before GLSL 3.30, #line gives the number of its own line, and not of the next. */
    const bool is_old =
        strtol(source->version, NULL, 10) < 330 && !check_text_mentions(source->version, "es 100");
    check_token *kept = source->tokens;
    int32_t file = CHECK_FILE_NONE, shift = 0, directive = 0, previous = 0;
    for (check_token *t = source->tokens; t->size > 0; t++) {
        directive = t->line != previous && check_token_is(t, "#") ? t->line : directive;
        previous = t->line;
        if (t->line != directive) {
            *kept = *t;
            kept->file = file;
            kept++->line += shift;
        } else if (check_token_is(t, "line") && t[2].size > 0) {
            shift = (int32_t)strtol(t[1].text, NULL, 10) + is_old - t->line - 1;
            const long number = strtol(t[2].text + (t[2].text[0] == '"'), NULL, 10);
            file = number > 0 && number < source->file_count ? (int32_t)number : CHECK_FILE_NONE;
        }
    }
    for (; kept->size > 0; kept++) {
        kept->size = 0;
    }
}

bool check_source_load(check_source *source, const check_code *code, io_error *error) {
    char *parts = NULL;
    size_t sizes[3];
    loader in = {source, code,
                 .directives = {.extensions = open_memstream(&source->extensions, &sizes[0]),
                                .passed_over = open_memstream(&source->passed_over, &sizes[1])},
                 .error = error};
    FILE *const root = open_memstream(&parts, &sizes[2]);
    add_parts(&in, root);
    fclose(root);
    bool done = !in.has_failed && preprocess(&in, parts);
    /* An included file may have settled the version. */
    if (!in.has_failed && strcmp(source->version, choose_version(&in)) != 0) {
        done = preprocess(&in, parts);
    }
    free(parts);
    fclose(in.directives.extensions);
    fclose(in.directives.passed_over);
    if (done) {
        take_tokens(source, code->language == CHECK_LANGUAGE_WGSL);
    } else if (!in.has_failed) {
        check_source_print_log(source, NULL, source->text);
        io_fail(error, "%s did not get through the preprocessor", code->path);
    }
    return done;
}

void check_source_free(check_source *source) {
    for (int32_t i = 0; i < source->file_count; i++) {
        free(source->files[i].name);
        free(source->files[i].real_path);
        free(source->files[i].text);
    }
    free(source->extensions);
    free(source->passed_over);
    free(source->text);
    check_tokens_free(source->tokens);
}

static void print_origin(const check_source *source, const char *compiled, long file, long line) {
    if (compiled != NULL) {
        for (; line > 1 && strchr(compiled, '\n') != NULL; line--) {
            compiled = strchr(compiled, '\n') + 1;
        }
        char *rest = NULL;
        file = strncmp(compiled, "/*", 2) == 0 ? strtol(compiled + 2, &rest, 10) : 0;
        line = file > 0 ? strtol(rest + 1, NULL, 10) : 0;
    }
    const check_file *const origin =
        &source->files[file > 0 && file < source->file_count ? file : 0];
    fprintf(stderr,
            origin->is_argument || origin == source->files ? "%s: " : "%s:%ld: ", origin->name,
            line);
}

void check_source_print_log(const check_source *source, const char *compiled, const char *log) {
    /* Mesa writes 0:LINE(COLUMN):, NVIDIA 0(LINE) :, and glslang ERROR: FILE:LINE:. */
    regex_t place;
    regcomp(&place, "^(ERROR: )?(-?[0-9]+|stdin)[:(]([0-9]+)[^:]*: *", REG_EXTENDED);
    char *const copy = strdup(log), *rest = copy;
    int32_t printed = 0;
    for (const char *line; printed < MAX_LOG_LINES && (line = strsep(&rest, "\n")) != NULL;) {
        regmatch_t parts[4];
        if (strstr(line, ": warning") != NULL) {
            continue;
        }
        if (regexec(&place, line, 4, parts, 0) == 0) {
            print_origin(source, compiled, strtol(line + parts[2].rm_so, NULL, 10),
                         strtol(line + parts[3].rm_so, NULL, 10));
            fputs(parts[1].rm_so == 0 ? "error: " : "", stderr);
            line += parts[0].rm_eo;
        } else if (strncmp(line, "error", strlen("error")) != 0) {
            continue;
        }
        for (const char *at; (at = strstr(line, CHECK_PREFIX)) != NULL;
             line = at + strlen(CHECK_PREFIX)) {
            fprintf(stderr, "%.*s", (int)(at - line), line);
        }
        fprintf(stderr, "%s\n", line);
        printed++;
    }
    free(copy);
    regfree(&place);
}
