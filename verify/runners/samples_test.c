#include "runners/samples.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>
#include <sys/resource.h>

#define HEADER "density,falloff,base,height,slope,length,transmittance\n"
#define ROW "0.02,0.1,1,2,-0.5,1500,0.25\n"

static const check_probe no_flags = {.density = NAN,
                                     .falloff = NAN,
                                     .base = NAN,
                                     .start = NAN,
                                     .end = NAN,
                                     .height = NAN,
                                     .slope = NAN,
                                     .ray_length = NAN,
                                     .view_depth = NAN};

typedef struct {
    size_t rows;
    check_probe probe; /* of the last row */
    double transmittance;
    bool read;
    io_error error;
} reading;

static void keep(void *context, const check_probe *probe, double transmittance) {
    reading *result = context;
    result->rows++;
    result->probe = *probe;
    result->transmittance = transmittance;
}

static reading read_file(const char *path, const check_probe *flags) {
    reading result = {.rows = 0};
    result.read = check_samples_read(path, flags, true, keep, &result, &result.error);
    return result;
}

static reading read_text(const char *text, const check_probe *flags) {
    return read_file(scratch_write("samples.csv", text), flags);
}

static void expect_refusal(reading result, const char *cause) {
    cr_assert(!result.read && strstr(result.error.text, cause) != NULL, "wanted '%s', got '%s'",
              cause, result.error.text);
}

Test(samples, a_spreadsheets_forms_read_alike) {
    const char *const forms[] = {
        HEADER ROW,
        "\xef\xbb\xbf" HEADER ROW,
        "Transmittance, level \"3\ndensity,0.5\n\n" HEADER ",,,\n \n# a note\n" ROW "\n",
        "sep=;\r\nDensity;FALLOFF;Base;Height ;Slope;Length;Transmittance;\r\n;;;\r\n"
        "0,02;0,1;1;2;-0,5;1,5E+03;0,25;\r\n",
        HEADER "\"0,02\",\"0,1\",1,2,\"-0,5\",1500,\"0,25\"",
        "transmittance\tnote\tlength\tslope\theight\tbase\tfalloff\tdensity\r"
        "0.25\t\"a,\rb\"\t1500\t-0.5\t2\t1\t0.1\t0.02\r",
        HEADER "0.02,0.1,1,2,-0.5,1500,\"0,250\"",
        "# " HEADER " 0.02 , 0.1 , 1.0 , +2 , -.5 , 1500 , 25e-2\n"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const reading got = read_text(forms[i], &no_flags);
        const check_probe p = got.probe;
        cr_assert(got.read && got.rows == 1, "%s: %s", forms[i], got.error.text);
        cr_assert(p.density == 0.02 && p.falloff == 0.1 && p.base == 1 && p.height == 2 &&
                      p.slope == -0.5 && p.ray_length == 1500 && p.start == 0 &&
                      isnan(p.view_depth) && got.transmittance == 0.25,
                  "%s", forms[i]);
    }
}

Test(samples, bad_input_is_named_with_its_line) {
    const char *const cases[][2] = {
        {"title\r\n\r\n" HEADER ROW "\n0.02,0.1,1,2,0,1,\n", "line 6: transmittance is empty"},
        {HEADER "0.02,0.1,1,2\n", "line 2: slope is empty"},
        {HEADER ROW "#DIV/0!,0.1,1,2,0,1,1\n", "line 3: density is '#DIV/0!'"},
        {HEADER "0.02,0.1,1,2,0,1 km,1\n", "line 2: length is '1 km'"},
        {HEADER "0,02,0,1,1,2,0,1,1\n", "line 2: the row has 9 fields"},
        {HEADER "0.02,0.1,1,2,0,\"1,500\",1\n", "length '1,500' on line 2 is ambiguous"},
        {"length;density;transmittance\n1.500;1;1\n2;0,5;1\n",
         "length '1.500' on line 2 is ambiguous"},
        {HEADER "nan,0.1,1,2,0,1,1\n", "line 2: density is nan"},
        {HEADER "0.02,0.1,1,2,30,1,1\n", "line 2: slope is 30"},
        {HEADER "0.02,0.1,1,2,0,-1,1\n", "line 2: length is -1"},
        {HEADER ROW "0.02,\"0.1,1,2,0,1,1\n" ROW, "line 3: a quote is never closed"},
        {"density,length,view_depth,transmittance\n1,2,3,0\n", "line 2: view_depth is 3"},
        {"density,falloff,height,length,transmittance\n1,1,1,1,1\n", "no column is named slope"},
        {"density,length,exact\n1,1,1\n", "no column is named transmittance"},
        {"density,length,Length,transmittance\n1,1,1,1\n", "two columns are named length"},
        {HEADER "\n", "no rows"},
        {ROW, "no header"},
        {"", "is empty"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_refusal(read_text(cases[i][0], &no_flags), cases[i][1]);
    }
    expect_refusal(read_file(scratch_write_bytes("wide.csv", "\xff\xfeh\0i\0", 6), &no_flags),
                   "UTF-8");
}

Test(samples, nan_is_an_answer_and_a_ray_may_be_endless) {
    const reading got = read_text(HEADER "0.02,0.1,1,2,0,Infinity,-nan(ind)\n", &no_flags);
    cr_assert(got.read && isinf(got.probe.ray_length) && isnan(got.transmittance));
}

Test(samples, a_flag_stands_in_for_a_column_but_may_not_contradict_one) {
    check_probe flags = no_flags;
    flags.density = 0.02f;
    cr_assert_eq(read_text("length,transmittance\n1,1\n", &flags).probe.density, flags.density);
    cr_assert(read_text(HEADER ROW, &flags).read);
    flags.density = 0.03;
    expect_refusal(read_text(HEADER ROW, &flags), "line 2: density is 0.02, but a flag gave 0.03");
}

Test(samples, emitted_rows_fail_until_filled_and_then_read_back_exactly) {
    const check_probe probe = {.density = 0.1f,
                               .falloff = 0.3f,
                               .base = -7.7f,
                               .start = 1.1f,
                               .end = 9.9f,
                               .height = 1234.567f,
                               .slope = 1e-9f,
                               .ray_length = 33.3f,
                               .view_depth = 22.2f};
    FILE *file = fopen(scratch_path("rays.csv"), "w");
    check_samples_write_header(file, true);
    check_samples_write_row(file, true, &probe, 0.5);
    fclose(file);
    expect_refusal(read_file(scratch_path("rays.csv"), &no_flags),
                   "line 2: transmittance is empty");
    const reading got = read_text(run_ok("sed 's/,$/,0.75/' rays.csv").out, &no_flags);
    const check_probe p = got.probe;
    cr_assert(p.density == probe.density && p.falloff == probe.falloff && p.base == probe.base &&
              p.start == probe.start && p.end == probe.end && p.height == probe.height &&
              p.slope == probe.slope && p.ray_length == probe.ray_length &&
              p.view_depth == probe.view_depth && got.transmittance == 0.75);
}

Test(samples, a_million_rows_stream_in_constant_memory) {
    enum { ROWS = 1000000 };
    FILE *file = fopen(scratch_path("many.csv"), "w");
    fputs(HEADER, file);
    for (size_t i = 0; i < ROWS; i++) {
        fputs(ROW, file);
    }
    fclose(file);
    struct rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    cr_assert_eq(read_file(scratch_path("many.csv"), &no_flags).rows, ROWS);
    getrusage(RUSAGE_SELF, &after);
    cr_assert_lt(after.ru_maxrss - before.ru_maxrss, 2048, "kilobytes");
}
