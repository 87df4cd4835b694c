/* Streams a table of numbers from CSV, as programs and spreadsheets save it. */
#ifndef FOGMATH_BASE_CSV_H
#define FOGMATH_BASE_CSV_H

#include "base/error.h"

#include <stddef.h>
#include <stdio.h>

enum { IO_CSV_MAX_COLUMNS = 16 };

/* The header is the first line that holds two of `names`, in any letter case, and it settles the
 * separator: comma, semicolon or tab. Other columns, empty rows and rows that start with # are
 * passed over. Both callbacks' arrays run parallel to `names`; a column that is absent reads as
 * NaN. An error from either callback gets the file's name and the line put before it. */
typedef struct {
    const char *const *names;
    size_t count;
    bool (*header)(void *context, const bool *present, io_error *error);
    bool (*row)(void *context, const double *values, io_error *error);
    void *context;
} io_csv_table;

/* A `path` of "-" is standard input. A table with no rows is an error. */
bool io_csv_read(const char *path, const io_csv_table *table, io_error *error);

/* Writes one quoted field, which a spreadsheet will not take for a formula. */
void io_csv_write_text(FILE *file, const char *text);

#endif
