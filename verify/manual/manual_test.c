/* The manual is true: its examples run, its code is real, and its links lead somewhere.
 * PAGE=docs/NAME.md, in the environment or on make's command line, picks one page. */
#include "manual/page.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PAGES = 64 };

typedef struct {
    char path[128];
} named_file;

ParameterizedTestParameters(manual, page_is_true) {
    static named_file pages[MOST_PAGES];
    const char *pattern = getenv("PAGE") != NULL ? getenv("PAGE") : "{README.md,docs/*.md}";
    glob_t found;
    if (glob(pattern, GLOB_BRACE, NULL, &found) != 0 || found.gl_pathc > MOST_PAGES) {
        fprintf(stderr, "expected 1 to %d pages in %s\n", MOST_PAGES, pattern);
        exit(EXIT_FAILURE);
    }
    const size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        snprintf(pages[i].path, sizeof pages[i].path, "%s", found.gl_pathv[i]);
    }
    globfree(&found);
    return cr_make_param_array(named_file, pages, count);
}

ParameterizedTest(const named_file *file, manual, page_is_true) {
    const page_text page = page_read(file->path);
    io_error error;
    cr_expect(page_commands_work(page, &error), "%s: %s", file->path, error.text);
    cr_expect(page_quotes_files(page, &error), "%s: %s", file->path, error.text);
    cr_expect(page_links_resolve(file->path, &error), "%s: %s", file->path, error.text);
    page_free(page);
}

Test(manual, example_programs_run) {
    run_ok("for source in \"$ROOT\"/docs/examples/*.c; do echo \"$source\"; "
           "\"$FOGMATH_BUILD/examples/$(basename \"$source\" .c)\" || exit; done");
}

Test(manual, api_page_names_every_public_function_and_type) {
    const char *names =
        run_ok("cd \"$ROOT\" && cat include/fogmath/*.h src/exact/fog_exact*.h | "
               "grep -oE '\\bfog_[a-z0-9_]+\\(|^(}|typedef .*) fog_[a-z0-9_]+;' | "
               "grep -hoE 'fog_[a-z0-9_]+.$' | tr -d '(;' | grep -v '^fog_impl_' | sort -u")
            .out;
    cr_assert_not_null(strstr(names, "\nfog_optical_depth\n"));
    scratch_write("names", names);
    /* The page gives one rule for the _d and _mpfr twins. */
    const run_result missing =
        run_shell("twin='s/_(d|mpfr)$//'; "
                  "grep -hoE 'fog_[a-z0-9_]+' \"$ROOT\"/docs/api*.md | sed -E $twin >listed && "
                  "sed -E $twin names | grep -vxFf listed");
    cr_assert_str_empty(missing.out, "the API pages leave out:\n%s", missing.out);
    cr_assert_eq(missing.status, 1, "%s", missing.err);
}

Test(manual, pages_name_no_function_that_does_not_exist) {
    const run_result unknown = run_shell(
        "grep -rhoIE '\\bfog_[a-z0-9_]+' \"$ROOT/include\" \"$ROOT/src\" \"$ROOT/verify\" "
        "\"$ROOT/docs/examples\" | sort -u >known && "
        "grep -hoE '\\bfog_[a-z0-9_]*[a-z0-9]\\b' \"$ROOT/README.md\" \"$ROOT\"/docs/*.md | "
        "grep -vxFf known");
    cr_assert_str_empty(unknown.out, "the manual names:\n%s", unknown.out);
    cr_assert_eq(unknown.status, 1, "%s", unknown.err);
}

static bool is_true(const char *text) {
    const char *path = scratch_write("page.md", text);
    const page_text page = page_read(path);
    io_error error;
    const bool result = page_commands_work(page, &error) && page_quotes_files(page, &error) &&
                        page_links_resolve(path, &error);
    page_free(page);
    return result;
}

Test(manual, checks_reject_an_untrue_page) {
    cr_assert(is_true("# A `b`, c\n[here](#a-b-c) [file](clear.exr)\n"
                      "```sh\nmake deps test\necho one \\\n two\nfalse # exits 1\n```\n"
                      "```text output\none ...\n```\n"
                      "```c\n#ifndef FOGMATH_TYPES_H\n/* ... */\n} fog_vec3;\n```\n"));
    static const char *const untrue[] = {
        "```sh\nfogmath eval --no-such-flag\n```\n",
        "```sh\ntrue # exits 1\n```\n",
        "```sh\nsudo make no-such-target\n```\n",
        "```sh\necho 1\n```\n```text output\n2\n```\n",
        "```c\n#ifndef FOGMATH_TYPES_H\n} fog_vec3;\n```\n",
        "```\nno language\n```\n",
        "[file](missing.md)\n",
        "# A\n[here](#b)\n",
    };
    for (size_t i = 0; i < sizeof untrue / sizeof untrue[0]; i++) {
        cr_expect_not(is_true(untrue[i]), "accepted:\n%s", untrue[i]);
    }
}
