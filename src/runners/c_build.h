/* Compiles the user's C or C++ into a program that answers rays. */
#ifndef FOGMATH_RUNNERS_C_BUILD_H
#define FOGMATH_RUNNERS_C_BUILD_H

#include "runners/code.h"

/* The program reads its requests from this descriptor, and answers there. */
enum { CHECK_C_CHANNEL = 201 };

/* Writes `folder`/program. `*is_sanitized` says whether the flags ask for a sanitizer. */
bool check_c_build(const check_code *code, const char *folder, bool *is_sanitized, io_error *error);

#endif
