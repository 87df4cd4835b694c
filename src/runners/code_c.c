/* Compiles the user's C into a shared object in a scratch folder, and loads it in the worker. */
#include "base/embedded.h"
#include "base/process.h"
#include "runners/worker.h"

#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Comes before the user's file. Declared static first, their function may be static or not. */
static const char prelude[] =
    "#include <fogmath/types.h>\n"
    "#include <math.h>\n"
    "typedef struct fog_probe {\n"
    "    float density, falloff, base, start, ray_length, view_depth;\n"
    "    fog_vec3 eye, direction;\n"
    "    float end;\n"
    "} fog_probe;\n"
    "static float transmittance(fog_probe p);\n"
    "__attribute__((visibility(\"default\"))) float fog_check_entry(const fog_probe *p) {\n"
    "    return transmittance(*p);\n"
    "}\n";

typedef struct {
    float density, falloff, base, start, ray_length, view_depth;
    fog_vec3 eye, direction;
    float end;
} user_probe;

typedef struct {
    char library[PATH_MAX];
    float (*entry)(const user_probe *);
} user_code;

enum { MAX_FOLDER = PATH_MAX - 256, MAX_ARGUMENTS = 1024 };

typedef struct {
    const char *items[MAX_ARGUMENTS + 1];
    size_t count;
} command_line;

static bool write_file(const char *folder, const char *name, const char *text, io_error *error) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    const bool written = file != NULL && fputs(text, file) >= 0;
    return (file != NULL && fclose(file) == 0 && written) ||
           io_fail(error, "cannot write %s: %s", path, strerror(errno));
}

static bool write_headers(const char *folder, io_error *error) {
    const size_t skip = strlen("include/");
    for (const io_embedded_file *file = io_embedded_files; file->path != NULL; file++) {
        if (strncmp(file->path, "include/", skip) == 0 &&
            !write_file(folder, file->path + skip, file->text, error)) {
            return false;
        }
    }
    return write_file(folder, "fog_probe.h", prelude, error);
}

static void add(command_line *line, const char *argument) {
    if (line->count < MAX_ARGUMENTS) {
        line->items[line->count++] = argument;
    }
}

static void add_each(command_line *line, const char *flag, check_words values) {
    for (size_t i = 0; i < values.count; i++) {
        add(line, flag);
        add(line, values.items[i]);
    }
}

static void add_split(command_line *line, char *words) {
    for (char *word; (word = strtok_r(words, " \t", &words)) != NULL;) {
        add(line, word);
    }
}

static const char *variable_or(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value != NULL && value[0] != '\0' ? value : otherwise;
}

static bool compile(const check_code *code, const char *folder, const char *library,
                    io_error *error) {
    /* Unused sections are dropped, so the file's other functions may call what is not there. */
    char words[4 * PATH_MAX], header[PATH_MAX], source[PATH_MAX];
    snprintf(words, sizeof words,
             "%s %s -shared -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections "
             "-Wl,--gc-sections,--no-undefined",
             variable_or("CC", "cc"), variable_or("CFLAGS", "-O2"));
    snprintf(header, sizeof header, "%s/fog_probe.h", folder);
    snprintf(source, sizeof source, "%s%s", strspn(code->path, "-@") > 0 ? "./" : "", code->path);
    command_line line = {.count = 0};
    add_split(&line, words);
    add_each(&line, "-I", code->include_folders);
    add_each(&line, "-D", code->definitions);
    const char *const rest[] = {"-I", folder, "-include", header,  "-x",
                                "c",  source, "-o",       library, "-lm"};
    for (size_t i = 0; i < sizeof rest / sizeof *rest; i++) {
        add(&line, rest[i]);
    }
    if (line.count == MAX_ARGUMENTS) {
        return io_fail(error, "too many arguments for the compiler");
    }
    const int status = io_process_run(line.items, NULL, stderr, error);
    if (status < 0) {
        return io_fail(error, "%s; --c needs a C compiler, which CC may name", error->text);
    }
    return status == 0 ||
           io_fail(error, "%s did not compile into a function float transmittance(fog_probe p)",
                   code->path);
}

static check_status load(void *state, io_error *error) {
    user_code *user = state;
    void *library = dlopen(user->library, RTLD_NOW);
    void *entry = library != NULL ? dlsym(library, "fog_check_entry") : NULL;
    if (entry == NULL) {
        io_fail(error, "cannot load the compiled code: %s", dlerror());
        return CHECK_STATUS_BAD_INPUT;
    }
    memcpy(&user->entry, &entry, sizeof entry);
    return CHECK_STATUS_OK;
}

static check_status evaluate(void *state, const check_probe *probes, size_t count,
                             check_answer *answers, io_error *error) {
    (void)error;
    const user_code *user = state;
    for (size_t i = 0; i < count; i++) {
        const check_probe *p = &probes[i];
        answers[i] = check_answer_of(user->entry(&(user_probe){
            (float)p->density, (float)p->falloff, (float)p->base, (float)p->start,
            (float)p->ray_length, (float)p->view_depth, p->eye, p->direction, (float)p->end}));
    }
    return CHECK_STATUS_OK;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

check_status check_open_c(const check_code *code, check_subject *subject, io_error *error) {
    if (access(code->path, R_OK) != 0) {
        io_fail(error, "cannot read %s: %s", code->path, strerror(errno));
        return CHECK_STATUS_BAD_INPUT;
    }
    char folder[MAX_FOLDER];
    snprintf(folder, sizeof folder, "%s/fogmath-XXXXXX", variable_or("TMPDIR", P_tmpdir));
    if (mkdtemp(folder) == NULL) {
        io_fail(error, "cannot make the folder %s: %s", folder, strerror(errno));
        return CHECK_STATUS_BAD_INPUT;
    }
    user_code user = {.entry = NULL};
    snprintf(user.library, sizeof user.library, "%s/code.so", folder);
    check_status status = CHECK_STATUS_BAD_INPUT;
    if (write_headers(folder, error) && compile(code, folder, user.library, error)) {
        status =
            check_worker_open(code, &(check_worker_job){load, evaluate, 1, &user}, subject, error);
    }
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return status;
}
