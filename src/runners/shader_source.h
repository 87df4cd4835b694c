/* A shader, its includes and the expressions of the command line, as one list of tokens. */
#ifndef FOGMATH_RUNNERS_SHADER_SOURCE_H
#define FOGMATH_RUNNERS_SHADER_SOURCE_H

#include "runners/code.h"
#include "runners/token.h"

enum { CHECK_MAX_FILES = 2048 };

/* The numbers of the first files. Each --uniform is a file too, from CHECK_FILE_BINDINGS on. */
enum { CHECK_FILE_NONE, CHECK_FILE_BUILTINS, CHECK_FILE_CALL, CHECK_FILE_BINDINGS };

typedef struct {
    char *name;      /* for messages */
    char *real_path; /* or NULL, if it is not on the disk */
    char *text;
    bool is_argument; /* of the command line, and so without lines */
    bool is_once, was_included;
} check_file;

typedef struct {
    check_file files[CHECK_MAX_FILES];
    int32_t file_count;
    char version[64]; /* of GLSL, as it is to be compiled */
    bool has_own_version;
    char *extensions;  /* directives, to follow the version */
    char *passed_over; /* unknown directives and missing includes, each with ", " before it */
    char *text;
    check_token *tokens;
} check_source;

/* An #include is sought beside the file that names it, in the include folders, and then among the
 * shipped shaders. Start from zeros, and free the source whether or not this succeeds. */
bool check_source_load(check_source *source, const check_code *code, io_error *error);
void check_source_free(check_source *source);

/* Whether the user's files have one of `words`, under any #if. */
bool check_source_mentions(const check_source *source, const char *words);

/* Prints a compiler's log on stderr with the user's own files and lines. Each line of `compiled`
 * starts with a comment that holds FILE:LINE. It is NULL for a log that has those already. */
void check_source_print_log(const check_source *source, const char *compiled, const char *log);

#endif
