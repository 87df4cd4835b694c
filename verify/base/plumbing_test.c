/* Numbers, safe output and threads. */
#include "base/number.h"
#include "base/output.h"
#include "base/parallel.h"
#include "base/temporary.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

Test(number, only_a_whole_number_is_taken) {
    static const char *const refused[] = {"", " ", "1x", "1,5", "nan", "1e999", "--1", "1 2"};
    double value = 0.0;
    io_error error;
    for (size_t i = 0; i < sizeof refused / sizeof refused[0]; i++) {
        cr_assert_not(number_parse(refused[i], &value, &error), "%s", refused[i]);
    }
    cr_assert(number_parse(" -2.5e1 ", &value, &error) && value == -25.0);
    cr_assert(number_parse("inf", &value, &error) && value == INFINITY);
}

Test(number, a_list_has_exactly_its_count) {
    static const char *const refused[] = {"1,2", "1,2,3,4", "1,,3", "1,2,3,", "1,2,inf"};
    double values[3];
    io_error error;
    for (size_t i = 0; i < sizeof refused / sizeof refused[0]; i++) {
        cr_assert_not(number_parse_list(refused[i], values, 3, &error), "%s", refused[i]);
    }
    cr_assert(number_parse_list("1, -2 ,3", values, 3, &error) && values[1] == -2.0);
}

Test(number, printing_is_short_and_reads_back) {
    cr_assert_str_eq(number_format(0.1).text, "0.1");
    cr_assert_str_eq(number_format(0.1 + 0.2).text, "0.30000000000000004");
    cr_assert_str_eq(number_format_float(0.1f).text, "0.1");
    cr_assert_str_eq(number_format_float(nextafterf(1.0f, 0.0f)).text, "0.99999994");
}

static void write_new(const char *name) {
    output_file file;
    io_error error;
    cr_assert(output_open(&file, scratch_path(name), &error), "%s", error.text);
    fputs("new", file.stream);
    cr_assert(output_commit(&file, &error), "%s", error.text);
}

Test(output, the_old_file_stands_until_the_new_one_is_complete) {
    output_file file;
    io_error error;
    cr_assert(output_open(&file, scratch_write("a", "old"), &error));
    fputs("new", file.stream);
    fflush(file.stream);
    cr_assert_str_eq(scratch_read("a"), "old");
    output_discard(&file);
    cr_assert_str_eq(run_ok("ls -A; cat a").out, "a\nold");
}

Test(output, permissions_and_links_are_kept) {
    run_ok("mkdir d && echo old > d/a && chmod 640 d/a && ln -s a d/b && ln -s d/b link && "
           "ln -s d/unborn dangling");
    write_new("link");
    write_new("dangling");
    cr_assert_str_eq(
        run_ok("test -L link && test -L dangling && stat -c %%a d/a && cat d/a d/unborn").out,
        "640\nnewnew");
}

Test(output, a_loop_of_links_or_a_missing_folder_is_an_error) {
    output_file file;
    io_error error;
    run_ok("ln -s loop loop");
    cr_assert_not(output_open(&file, scratch_path("loop"), &error));
    cr_assert_not(output_open(&file, scratch_path("absent/a"), &error));
}

Test(output, a_signal_leaves_no_partial_file_or_temporary_folder) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const char *old = scratch_write("a", "old");
    setenv("TMPDIR", scratch_path("."), 1);
    for (size_t i = 0; i < 3; i++) {
        const pid_t child = fork();
        if (child == 0) {
            output_file file;
            char folder[PATH_MAX];
            io_error error;
            signal(signals[i], SIG_DFL);
            if (output_open(&file, old, &error) && temporary_folder(folder, &error) &&
                chdir(folder) == 0 && mkdir("b", 0700) == 0 && symlink(old, "b/c") == 0) {
                raise(signals[i]);
            }
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
        cr_assert_str_eq(run_ok("ls -A; cat a").out, "a\nold");
    }
}

static void count_visits(void *context, int32_t first_row, int32_t row_count) {
    for (int32_t row = first_row; row < first_row + row_count; row++) {
        ((int32_t *)context)[row]++;
    }
}

Test(parallel, every_row_is_visited_once) {
    for (int32_t rows = 0; rows < 40; rows += 3) {
        int32_t visits[64] = {0};
        parallel_rows("counting", rows, 1 + rows % 5, count_visits, visits);
        for (int32_t row = 0; row < 64; row++) {
            cr_assert_eq(visits[row], row < rows);
        }
    }
}
