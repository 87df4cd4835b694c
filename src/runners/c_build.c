#include "runners/c_build.h"

#include "base/embedded.h"
#include "base/output.h"
#include "runners/c_harness.h"
#include "runners/tool.h"
#include "runners/words.h"
#include "runners/worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wordexp.h>

enum { MAX_ARGUMENTS = 2048 };

typedef struct {
    char text[PATH_MAX + 256];
} path;

typedef struct {
    const check_code *code;
    const char *folder;
    const char *language;     /* as -x takes it */
    const char *variables[2]; /* that name the compiler, and its flags */
    wordexp_t words[2];       /* of both */
    char *log;
} builder;

static path path_of(const builder *self, const char *name) {
    path made;
    snprintf(made.text, sizeof made.text, "%s/%s", self->folder, name);
    return made;
}

static bool write_headers(const builder *self, io_error *error) {
    for (const io_embedded_file *header = io_embedded_files; header->path != NULL; header++) {
        if (strncmp(header->path, "include/", strlen("include/")) != 0) {
            continue;
        }
        path place = path_of(self, header->path + strlen("include/"));
        for (char *slash = place.text + strlen(self->folder); (slash = strchr(slash + 1, '/'));) {
            *slash = '\0';
            mkdir(place.text, 0700);
            *slash = '/';
        }
        output_file file;
        if (!output_open(&file, place.text, error)) {
            return false;
        }
        fputs(header->text, file.stream);
        if (!output_commit(&file, error)) {
            return false;
        }
    }
    return true;
}

static bool write_sources(const builder *self, const check_missing *undeclared, io_error *error) {
    static const char *const names[] = {"fog_probe.h", "entry.c", "server.c"};
    for (int i = 0; i < 3; i++) {
        const path place = path_of(self, names[i]);
        output_file file;
        if (!output_open(&file, place.text, error)) {
            return false;
        }
        if (i == 0) {
            check_c_write_head(file.stream, self->code, undeclared);
        } else if (i == 1) {
            check_c_write_entry(file.stream, self->code);
        } else {
            fprintf(file.stream,
                    "enum { CHANNEL = %d, PROGRESS = %d, BATCH = %d, RAY_BYTES = %zu, RESULT_BYTES "
                    "= %zu };\n%s",
                    CHECK_C_CHANNEL, CHECK_WORKER_PROGRESS, CHECK_WORKER_BATCH,
                    sizeof(check_values), sizeof(check_c_result),
                    io_embedded_text("src/runners/builtins/", "server.c.in"));
        }
        if (!output_commit(&file, error)) {
            return false;
        }
    }
    return true;
}

static bool is_set(const char *variable) {
    const char *const value = getenv(variable);
    return value != NULL && value[0] != '\0';
}

static bool split(builder *self, int index, const char *otherwise, io_error *error) {
    const char *const name = self->variables[index];
    const int failure =
        wordexp(is_set(name) ? getenv(name) : otherwise, &self->words[index], WRDE_NOCMD);
    return failure == 0 ||
           io_fail(error, "%s cannot be split into words: it has %s", name,
                   failure == WRDE_CMDSUB ? "a command substitution, which is not run"
                   : failure == WRDE_BADCHAR
                       ? "one of | & ; < > ( ) { } or a line break outside quotes"
                       : "a quote or a bracket that is not closed");
}

/* Runs the compiler on `rest`, which ends with NULL, and keeps what it says. Returns its status. */
static int run(builder *self, bool with_users_flags, const char *const *rest, io_error *error) {
    const check_words lists[] = {self->code->include_folders, self->code->definitions};
    const char *line[MAX_ARGUMENTS + 32];
    size_t count = 0;
    if (self->words[0].we_wordc + self->words[1].we_wordc + 2 * (lists[0].count + lists[1].count) >
        MAX_ARGUMENTS) {
        return io_fail(error, "too many arguments for the compiler") - 1;
    }
    for (int list = 0; list < 2; list++) {
        for (size_t i = 0; i < self->words[list].we_wordc; i++) {
            line[count++] = self->words[list].we_wordv[i];
        }
    }
    for (int list = 0; with_users_flags && list < 2; list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            line[count++] = list == 0 ? "-I" : "-D";
            line[count++] = lists[list].items[i];
        }
    }
    while ((line[count++] = *rest++) != NULL) {
    }
    free(self->log);
    const int status = check_run_tool(line, "", &self->log, error);
    if (status < 0) {
        io_fail(error, "%s; --c needs a compiler (on Debian: build-essential), which %s may name",
                error->text, self->variables[0]);
    }
    return status;
}

static bool blame_flags(const builder *self, io_error *error) {
    fputs(self->log, stderr);
    return io_fail(error, "%s and %s cannot build any program, so %s was not checked",
                   self->variables[0], self->variables[1], self->code->path);
}

/* What to give -include for a file. Clang pastes that between quotes, so a file whose name would
 * end them goes by a link, and `*beside` is where its own includes are. */
static path includable(const builder *self, const char *file, const char *link, path *beside) {
    path name;
    char real[PATH_MAX];
    snprintf(name.text, sizeof name.text, "%s%s", strspn(file, "-@") > 0 ? "./" : "", file);
    *beside = path_of(self, ".");
    if (strpbrk(file, "\"\\\n") != NULL && realpath(file, real) != NULL) {
        name = path_of(self, link);
        snprintf(beside->text, sizeof beside->text, "%.*s/", (int)(strrchr(real, '/') - real),
                 real);
        unlink(name.text);
        name = symlink(real, name.text) == 0 ? name : *beside;
    }
    return name;
}

/* Unused sections are dropped, so the file's other functions may call what is not there. */
static int compile(builder *self, const check_missing *undeclared, io_error *error) {
    const check_code *const code = self->code;
    const path head = path_of(self, "fog_probe.h"), entry = path_of(self, "entry.c");
    const path server = path_of(self, "server.o"), program = path_of(self, "program");
    path beside[2];
    const path prelude = includable(self, code->prelude != NULL ? code->prelude : "/dev/null",
                                    "prelude", &beside[0]);
    const path source = includable(self, code->path, "source", &beside[1]);
    // clang-format off
    const char *const line[] = {
        "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections",
        "-I", self->folder, "-iquote", beside[0].text, "-iquote", beside[1].text,
        "-include", head.text, "-include", prelude.text, "-include", source.text,
        server.text, "-x", self->language, entry.text, "-o", program.text, "-lm", NULL};
    // clang-format on
    return write_sources(self, undeclared, error) ? run(self, true, line, error) : -1;
}

/* A name that the compiler misses, and that a --uniform has a value for, is declared on a retry. */
static bool build(builder *self, io_error *error) {
    const check_code *const code = self->code;
    const path source = path_of(self, "server.c"), server = path_of(self, "server.o"),
               alone = path_of(self, "alone");
    check_missing undeclared = {.count = 0}, unbound = {.count = 0};
    if (!write_headers(self, error) || !write_sources(self, &undeclared, error)) {
        return false;
    }
    int status = run(
        self, false,
        (const char *[]){"-w", "-x", self->language, "-c", source.text, "-o", server.text, NULL},
        error);
    if (status != 0) {
        return status > 0 && blame_flags(self, error);
    }
    for (bool has_more = true; has_more && (status = compile(self, &undeclared, error)) > 0;) {
        const size_t known = undeclared.count;
        check_missing_from_log(&undeclared, self->log);
        has_more = false;
        for (size_t i = known; i < undeclared.count; i++) {
            const char *const name = undeclared.items[i].name;
            const bool is_bound = check_c_binding_of(code, name) < code->uniforms.count;
            has_more |= is_bound;
            if (!is_bound) {
                check_missing_add(&unbound, name, (int)strlen(name), NULL);
            }
        }
    }
    if (status <= 0) {
        fputs(status == 0 ? self->log : "", stderr);
        return status == 0;
    }
    char *const log = self->log;
    self->log = NULL;
    const bool flags_work =
        run(self, false, (const char *[]){server.text, "-o", alone.text, NULL}, error) <= 0;
    fputs(flags_work ? log : "", stderr);
    free(log);
    if (!flags_work) {
        return blame_flags(self, error);
    }
    io_fail(error, "%s did not compile%s", code->path,
            code->call == NULL ? " into a function float transmittance(fog_probe p)" : "");
    if (unbound.count > 0 && code->call != NULL) {
        io_fail(error, "%s; these need --uniform or --prelude", error->text);
        check_missing_explain(&unbound, code, error);
    }
    return false;
}

bool check_c_build(const check_code *code, const char *folder, bool *is_sanitized,
                   io_error *error) {
    const char *const unread = access(code->path, R_OK) != 0 ? code->path
                               : code->prelude != NULL && access(code->prelude, R_OK) != 0
                                   ? code->prelude
                                   : NULL;
    if (unread != NULL) {
        return io_fail(error, "cannot read %s: %s", unread, strerror(errno));
    }
    const char *const dot = strrchr(code->path, '.');
    const bool is_cpp =
        dot != NULL && check_token_is(&(check_token){.text = dot, (int32_t)strlen(dot)},
                                      ".cpp .cc .cxx .c++ .C .hpp .hh .hxx");
    builder self = {
        code, folder, is_cpp ? "c++" : "c",
        .variables = {is_cpp ? "CXX" : "CC", is_cpp && is_set("CXXFLAGS") ? "CXXFLAGS" : "CFLAGS"}};
    const bool built = split(&self, 0, is_cpp ? "c++" : "cc", error) &&
                       split(&self, 1, "-O2", error) && build(&self, error);
    for (int list = 0; list < 2; list++) {
        for (size_t i = 0; i < self.words[list].we_wordc; i++) {
            *is_sanitized |=
                strncmp(self.words[list].we_wordv[i], "-fsanitize=", strlen("-fsanitize=")) == 0;
        }
        wordfree(&self.words[list]);
    }
    free(self.log);
    return built;
}
