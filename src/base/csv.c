#include "base/csv.h"

#include "base/progress.h"

#include <csv.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_LINE = 1 << 16, MAX_CELL = 128 };
static const size_t ABSENT = SIZE_MAX;
static const char DIGITS[] = "0123456789";

typedef struct {
    const io_csv_table *table;
    io_error *error;
    bool failed;
    size_t line, row_line, rows;
    bool has_mark[2];     /* a point, and a comma */
    io_error doubtful[2]; /* a number whose mark could also separate thousands */

    size_t positions[IO_CSV_MAX_COLUMNS]; /* of each named column among the fields */
    size_t width, named;
    const char *repeated;

    size_t field, filled_width; /* of the row being read */
    char cells[IO_CSV_MAX_COLUMNS][MAX_CELL];
} reader;

static bool is_named(const char *text, const char *name) {
    text += strspn(text, "# ");
    for (; *name != '\0'; name++, text++) {
        const bool is_gap = *text == ' ' || *text == '-';
        if ((is_gap ? '_' : tolower((unsigned char)*text)) != *name) {
            return false;
        }
    }
    return text[strspn(text, " ")] == '\0';
}

static void take_heading(void *text, size_t size, void *context) {
    (void)size;
    reader *in = context;
    for (size_t i = 0; i < in->table->count; i++) {
        if (is_named(text, in->table->names[i])) {
            in->repeated = in->positions[i] == ABSENT ? in->repeated : in->table->names[i];
            in->named += in->positions[i] == ABSENT;
            in->positions[i] = in->width;
        }
    }
    in->width++;
}

/* Leaves `parser` with the separator that makes this line a header, if there is one. */
static bool is_header(reader *in, struct csv_parser *parser, const char *line, size_t size) {
    for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
        in->width = in->named = 0;
        in->repeated = NULL;
        for (size_t i = 0; i < in->table->count; i++) {
            in->positions[i] = ABSENT;
        }
        csv_set_delim(parser, (unsigned char)*separator);
        csv_parse(parser, line, size, take_heading, NULL, in);
        csv_fini(parser, take_heading, NULL, in);
        if (in->named >= 2) {
            return true;
        }
    }
    return false;
}

static bool accept_header(const reader *in) {
    if (in->repeated != NULL) {
        return io_fail(in->error, "two columns are named %s", in->repeated);
    }
    bool present[IO_CSV_MAX_COLUMNS];
    for (size_t i = 0; i < in->table->count; i++) {
        present[i] = in->positions[i] != ABSENT;
    }
    return in->table->header(in->table->context, present, in->error);
}

/* Such as 1.000 or 12,500. */
static bool could_be_thousands(const char *cell) {
    cell += *cell == '-';
    const size_t before = strspn(cell, DIGITS);
    return before >= 1 && before <= 3 && *cell != '0' && strlen(cell) == before + 4 &&
           strspn(cell + before + 1, DIGITS) == 3;
}

/* Either mark is taken for the decimal one. Where a file has both, one may separate thousands. */
static bool accept_mark(reader *in, const char *name, const char *cell, char mark) {
    const size_t kind = mark == ',';
    in->has_mark[kind] = true;
    if (in->doubtful[kind].text[0] == '\0' && could_be_thousands(cell)) {
        io_fail(&in->doubtful[kind], "%s '%s' on line %zu", name, cell, in->row_line);
    }
    const char *doubtful = in->doubtful[in->doubtful[0].text[0] == '\0'].text;
    return !in->has_mark[0] || !in->has_mark[1] || doubtful[0] == '\0' ||
           io_fail(in->error,
                   "numbers have both points and commas, so %s is ambiguous; save the file with "
                   "one decimal mark and no thousands separators",
                   doubtful);
}

static bool read_number(reader *in, const char *name, const char *cell, double *value) {
    if (cell[0] == '\0') {
        return io_fail(in->error, "%s is empty", name);
    }
    char text[MAX_CELL], *end;
    memcpy(text, cell, sizeof text);
    const size_t mark = strcspn(cell, ".,");
    if (cell[mark] != '\0') {
        text[mark] = '.';
    }
    *value = strtod(text, &end);
    if (end == text || end[strspn(end, " ")] != '\0' || strlen(text) == MAX_CELL - 1) {
        return io_fail(in->error, "%s is '%s', which is not a plain number such as -1.5 or 2e-3",
                       name, cell);
    }
    return cell[mark] == '\0' || accept_mark(in, name, cell, cell[mark]);
}

static bool accept_row(reader *in) {
    if (in->filled_width > in->width) {
        return io_fail(in->error, "the row has %zu fields, but the header has %zu",
                       in->filled_width, in->width);
    }
    double values[IO_CSV_MAX_COLUMNS];
    for (size_t i = 0; i < in->table->count; i++) {
        values[i] = NAN;
        if (in->positions[i] != ABSENT &&
            !read_number(in, in->table->names[i], in->cells[i], &values[i])) {
            return false;
        }
    }
    in->rows++;
    return in->table->row(in->table->context, values, in->error);
}

static void take_field(void *text, size_t size, void *context) {
    reader *in = context;
    for (size_t i = 0; i < in->table->count; i++) {
        if (in->positions[i] == in->field) {
            *stpncpy(in->cells[i], text, size < MAX_CELL ? size : MAX_CELL - 1) = '\0';
        }
    }
    in->field++;
    in->filled_width = size > 0 ? in->field : in->filled_width;
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    reader *in = context;
    if (in->filled_width > 0 && !in->failed) {
        in->failed = !accept_row(in);
    }
    for (size_t i = 0; i < in->table->count; i++) {
        in->cells[i][0] = '\0';
    }
    in->field = in->filled_width = 0;
    in->row_line = in->failed ? in->row_line : in->line + 1;
}

/* Reads up to LF, CR or CR LF, and ends the line with LF. Returns its size, or 0 at the end. */
static size_t read_line(FILE *file, char line[MAX_LINE]) {
    size_t size = 0;
    int c = getc_unlocked(file);
    if (c == EOF) {
        return 0;
    }
    for (; c != EOF && c != '\n' && c != '\r' && size < MAX_LINE - 1; c = getc_unlocked(file)) {
        line[size++] = (char)c;
    }
    if (c == '\r' && (c = getc_unlocked(file)) != '\n') {
        ungetc(c, file);
    }
    line[size++] = '\n';
    return size;
}

/* A spreadsheet's error, such as #DIV/0!, is a bad value and no comment. */
static bool is_comment(const char *line) {
    return line[0] == '#' && !isupper((unsigned char)line[1]);
}

static bool take_line(reader *in, struct csv_parser *parser, const char *line, size_t size) {
    if (size == MAX_LINE) {
        return io_fail(in->error, "the line is longer than %d bytes", MAX_LINE);
    }
    if (memchr(line, '\0', size) != NULL) {
        return io_fail(in->error, "this is not UTF-8 text; save the file as CSV in UTF-8");
    }
    const bool starts_row = in->row_line == in->line;
    if (in->named < 2) {
        const size_t bom = size > 3 && memcmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        if (is_header(in, parser, line + bom, size - bom) && !accept_header(in)) {
            return false;
        }
        in->row_line++;
    } else if (starts_row && is_comment(line)) {
        in->row_line++;
    } else if (csv_parse(parser, line, size, take_field, end_row, in) != size ||
               csv_get_buffer_size(parser) > MAX_LINE) {
        return io_fail(in->error, "a quote is never closed");
    }
    return !in->failed;
}

static bool read_lines(reader *in, struct csv_parser *parser, FILE *file) {
    struct stat status = {0};
    fstat(fileno(file), &status);
    progress meter = progress_start("reading rows");
    char line[MAX_LINE];
    bool read = true;
    for (size_t size; read && (size = read_line(file, line)) > 0;) {
        if (++in->line % 4096 == 0 && status.st_size > 0) {
            progress_update(&meter, (double)ftell(file) / (double)status.st_size);
        }
        read = take_line(in, parser, line, size);
    }
    progress_finish(&meter);
    return read && (in->row_line > in->line || io_fail(in->error, "a quote is never closed"));
}

static bool fail_without_header(const char *path, const io_csv_table *table, io_error *error) {
    io_fail(error, "%s has no header line; the columns are %s", path, table->names[0]);
    for (size_t i = 1; i < table->count; i++) {
        io_fail(error, "%s, %s", error->text, table->names[i]);
    }
    return false;
}

static bool read_table(const char *path, FILE *file, const io_csv_table *table, io_error *error) {
    reader in = {.table = table, .error = error, .row_line = 1};
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    const bool read = read_lines(&in, &parser, file);
    csv_free(&parser);
    if (ferror(file)) {
        return io_fail(error, "cannot read %s: %s", path, strerror(errno));
    }
    if (!read) {
        return io_fail(error, "%s, line %zu: %s", path, in.row_line, error->text);
    }
    if (in.line == 0) {
        return io_fail(error, "%s is empty", path);
    }
    if (in.named < 2) {
        return fail_without_header(path, table, error);
    }
    return in.rows > 0 || io_fail(error, "%s has a header but no rows", path);
}

bool io_csv_read(const char *path, const io_csv_table *table, io_error *error) {
    if (strcmp(path, "-") == 0) {
        return read_table("standard input", stdin, table, error);
    }
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return io_fail(error, "cannot read %s: %s", path, strerror(errno));
    }
    const bool read = read_table(path, file, table, error);
    fclose(file);
    return read;
}

void io_csv_write_text(FILE *file, const char *text) {
    char field[MAX_LINE];
    snprintf(field, sizeof field, "%s%s", strspn(text, "=+-@\t\r") > 0 ? "'" : "", text);
    csv_fwrite(file, field, strlen(field));
}
