/* Saves a figure, and its data beside it. */
#include "base/output.h"
#include "plot/figure.h"

#include <string.h>
#include <strings.h>

const char *check_figure_format(const char *path, io_error *error) {
    static const char *const formats[] = {"svg", "png", "pdf", "csv"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot != NULL && i < sizeof formats / sizeof *formats; i++) {
        if (strcasecmp(dot + 1, formats[i]) == 0) {
            return formats[i];
        }
    }
    io_fail(error, "%s must end in .svg, .png or .pdf, or in .csv for the data alone", path);
    return NULL;
}

static bool holds_other_data(const char *path) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    char start[sizeof CHECK_FIGURE_FIRST_HEADING];
    const bool is_other =
        fgets(start, sizeof start, file) != NULL && strcmp(start, CHECK_FIGURE_FIRST_HEADING) != 0;
    fclose(file);
    return is_other;
}

static bool save_data(const check_figure *figure, const char *path, io_error *error) {
    if (holds_other_data(path)) {
        return io_fail(error, "%s is not a plot's data, and is left alone; choose another name",
                       path);
    }
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    check_figure_write_csv(figure, file.stream);
    return output_commit(&file, error);
}

static bool save_picture(const check_figure *figure, const char *format, const char *path,
                         io_error *error) {
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    if (!check_figure_draw(figure, format, file.stream, error)) {
        output_discard(&file);
        return false;
    }
    return output_commit(&file, error);
}

bool check_figure_save(const check_figure *figure, const char *path, char data_path[PATH_MAX],
                       io_error *error) {
    const char *format = check_figure_format(path, error);
    if (format == NULL) {
        return false;
    }
    if (figure->is_incomplete) {
        return io_fail(error, "the plot's data does not fit in memory");
    }
    const int stem = (int)(strlen(path) - strlen(".svg"));
    if ((size_t)stem + strlen(".plot.csv") >= PATH_MAX) {
        return io_fail(error, "the output's name is too long");
    }
    if (strcmp(format, "csv") == 0) {
        snprintf(data_path, PATH_MAX, "%s", path);
        return save_data(figure, path, error);
    }
    /* `plot --samples rays.csv -o rays.svg` must not cost the user their samples. */
    snprintf(data_path, PATH_MAX, "%.*s.csv", stem, path);
    if (holds_other_data(data_path)) {
        snprintf(data_path, PATH_MAX, "%.*s.plot.csv", stem, path);
    }
    return save_data(figure, data_path, error) &&
           (save_picture(figure, format, path, error) ||
            io_fail(error, "%s; the data is in %s, but %s was not drawn", error->text, data_path,
                    path));
}
