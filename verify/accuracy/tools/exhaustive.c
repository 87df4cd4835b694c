/* Runs every input of the one-argument functions on each back end that this machine has. Double
 * precision screens them; MPFR checks the screen as it goes, and measures the worst case. */
#include "accuracy/inputs.h"
#include "accuracy/measure.h"
#include "accuracy/page.h"
#include "accuracy/records.h"
#include "accuracy/tools/sweeps.h"

#include "base/number.h"
#include "base/output.h"
#include "base/parallel.h"
#include "support/ulp.h"

#include <err.h>
#include <fnmatch.h>
#include <jansson.h>
#include <pthread.h>

enum { MOST_BACKENDS = 5, BLOCKS_PER_AUDIT = 61 };

typedef union {
    float value;
    uint32_t bits;
} float_pattern;

typedef struct {
    double error;
    float input, result;
} worst_case;

typedef struct {
    const sweep *subject;
    const accuracy_row *row;
    uint32_t stride, blocks_per_sign;
    const fog_backend *backends[MOST_BACKENDS]; /* the first, NULL, is the scalar function */
    size_t backend_count;
    pthread_mutex_t lock;
    worst_case worst[MOST_BACKENDS];
} job;

typedef struct {
    float inputs[SWEEP_BLOCK];
    double exact[SWEEP_BLOCK], weight[SWEEP_BLOCK]; /* an error's size in the row's unit */
} block;

static bool has_planes(const job *j) {
    return j->subject->most == 1;
}

static void make_input(double *input, const job *j, float value) {
    input[DEPTH_NEAR] = has_planes(j) ? j->subject->range.near_plane : value;
    input[DEPTH_FAR] = j->subject->range.far_plane;
    input[DEPTH_ENCODING] = j->subject->range.encoding;
    input[DEPTH_VALUE] = value;
}

/* 1 / ulp_size, quickly. */
static double ulps_per_unit(double exact) {
    union {
        double value;
        uint64_t bits;
    } size = {fabs(exact) < FLT_MIN ? FLT_MIN : fabs(exact) > FLT_MAX ? FLT_MAX : fabs(exact)};
    size.bits = (2 * 1023 + FLT_MANT_DIG - 1 - (size.bits >> 52)) << 52;
    return size.value;
}

static void fill_block(block *b, const job *j, uint32_t index) {
    const uint32_t sign = index / j->blocks_per_sign << 31,
                   first = index % j->blocks_per_sign * SWEEP_BLOCK;
    const float_pattern last = {j->subject->most};
    for (uint32_t i = 0; i < SWEEP_BLOCK; i++) {
        const float_pattern input = {.bits =
                                         sign | (first + i < last.bits ? first + i : last.bits)};
        b->inputs[i] = input.value;
        b->exact[i] = j->subject->screen(j->subject->range, input.value);
        b->weight[i] = j->row->unit == ACCURACY_ULP ? ulps_per_unit(b->exact[i]) : 1;
    }
}

static void audit_screen(const job *j, const block *b, size_t i) {
    double input[DEPTH_WIDTH];
    make_input(input, j, b->inputs[i]);
    const long double exact = j->row->exact(input);
    if (exact != b->exact[i] && !(fabsl(exact - b->exact[i]) * b->weight[i] < 1e-6 ||
                                  fminl(exact, b->exact[i]) > FLT_MAX)) {
        errx(2, "the screen of %s is wrong at %a", j->row->name, b->inputs[i]);
    }
}

/* Equal errors go to the lesser input, so that the order of the threads does not matter. */
static void keep_worse(worst_case *held, worst_case found) {
    if (found.error > held->error || (found.error == held->error && found.input < held->input)) {
        *held = found;
    }
}

static void screen_results(worst_case *worst, const job *j, const block *b, const float *results) {
    for (size_t i = 0; i < SWEEP_BLOCK; i++) {
        const double error = fabs(results[i] - b->exact[i]) * b->weight[i];
        const bool is_flushed = results[i] == 0 && fabs(b->exact[i]) < FLT_MIN;
        const bool overflows = results[i] == INFINITY && b->exact[i] >= 0x1p128;
        if (!(error < worst->error) && !is_flushed && !overflows) {
            const double precise = isnan(error) ? INFINITY
                                   : j->row->unit == ACCURACY_ULP && isinf(error)
                                       ? ulp_error_float(results[i], b->exact[i])
                                       : error;
            keep_worse(worst, (worst_case){precise, b->inputs[i], results[i]});
        }
    }
}

static void sweep_blocks(void *context, int32_t first, int32_t count) {
    job *const j = context;
    worst_case worst[MOST_BACKENDS];
    pthread_mutex_lock(&j->lock);
    memcpy(worst, j->worst, sizeof worst);
    pthread_mutex_unlock(&j->lock);
    for (uint32_t n = (uint32_t)first; n < (uint32_t)(first + count); n++) {
        block b;
        fill_block(&b, j, n * j->stride);
        if (n % BLOCKS_PER_AUDIT == 0) {
            audit_screen(j, &b, n % SWEEP_BLOCK);
        }
        for (size_t i = 0; i < j->backend_count; i++) {
            float results[SWEEP_BLOCK];
            j->subject->run(results, j->backends[i], j->subject->range, b.inputs);
            screen_results(&worst[i], j, &b, results);
        }
    }
    pthread_mutex_lock(&j->lock);
    for (size_t i = 0; i < j->backend_count; i++) {
        keep_worse(&j->worst[i], worst[i]);
    }
    pthread_mutex_unlock(&j->lock);
}

/* Prints one back end's worst case and adds it to `cases`. Returns whether the bound holds. */
static bool record_case(json_t *cases, const job *j, size_t index, const char *inputs) {
    const worst_case worst = j->worst[index];
    const char *const backend = index == 0 ? "scalar" : j->backends[index]->name;
    double input[DEPTH_WIDTH];
    make_input(input, j, worst.input);
    const double error = measure_error(j->row, input, worst.result, false);
    const double bound = j->row->bounds[index == 0 ? ACCURACY_SCALAR : ACCURACY_VECTOR];
    printf("%s %-32s %-8s %.7f of %g at ", error > bound ? "OVER" : "ok  ", j->row->name, backend,
           error, bound);
    fputs(input_text_of(j->row->domain, input, false).text, stdout);
    putchar('\n');
    fflush(stdout);

    json_t *const numbers = json_array();
    for (size_t i = 0; i < (has_planes(j) ? DEPTH_WIDTH : 1); i++) {
        json_array_append_new(numbers, json_string(number_format_float((float)input[i]).text));
    }
    json_array_append_new(cases, json_pack("{ss ss sf so}", "inputs", inputs, "backend", backend,
                                           "error", fmin(error, DBL_MAX), "worst", numbers));
    return error <= bound;
}

static bool run_sweep(json_t *cases, const sweep *subject, uint32_t stride) {
    const float_pattern last = {subject->most};
    job j = {subject,
             accuracy_row_named(subject->row),
             stride,
             last.bits / SWEEP_BLOCK + 1,
             .backend_count = 1,
             .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = fog_backend_count(); i-- > 0;) {
        if (fog_backend_at(i)->is_supported()) {
            j.backends[j.backend_count++] = fog_backend_at(i);
        } else {
            printf("skip %-32s %s\n", subject->row, fog_backend_at(i)->name);
        }
    }
    for (size_t i = 0; i < j.backend_count; i++) {
        j.worst[i].error = -1;
    }
    const uint32_t blocks = j.blocks_per_sign * (subject->is_signed ? 2 : 1);
    parallel_rows(subject->row, (int32_t)((blocks + stride - 1) / stride), parallel_core_count(),
                  sweep_blocks, &j);

    char inputs[100] = "every float";
    if (has_planes(&j)) {
        snprintf(inputs, sizeof inputs, "every float in %d..1; planes %g and %g",
                 subject->is_signed ? -1 : 0, subject->range.near_plane, subject->range.far_plane);
    }
    bool holds = true;
    for (size_t i = 0; i < j.backend_count; i++) {
        holds = record_case(cases, &j, i, inputs) && holds;
    }
    return holds;
}

/* Rows that were not swept this time keep their entries. */
static void save(json_t *swept) {
    json_t *const earlier = accuracy_load_sweeps();
    json_object_update_missing(swept, earlier);
    json_decref(earlier);
    output_file file;
    io_error error;
    if (!output_open(&file, ACCURACY_SWEEPS, &error)) {
        errx(2, "%s", error.text);
    }
    json_dumpf(swept, file.stream, JSON_INDENT(1) | JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
    fputc('\n', file.stream);
    if (!output_commit(&file, &error)) {
        errx(2, "%s", error.text);
    }
}

int main(int argc, char **argv) {
    int64_t stride;
    io_error error;
    if (argc != 3 || !number_parse_integer(argv[2], 1, 100000, &stride, &error)) {
        errx(2, "usage: exhaustive ROW-PATTERN STRIDE, where the stride is 1 to 100000");
    }
    json_t *const swept = json_object();
    bool holds = true;
    for (const sweep *s = sweeps; s < sweeps + sweep_count; s++) {
        if (fnmatch(argv[1], s->row, FNM_EXTMATCH) == 0) {
            if (json_object_get(swept, s->row) == NULL) {
                json_object_set_new(swept, s->row, json_array());
            }
            holds = run_sweep(json_object_get(swept, s->row), s, (uint32_t)stride) && holds;
        }
    }
    if (json_object_size(swept) == 0) {
        errx(2, "no sweep's name matches %s", argv[1]);
    }
    if (stride == 1) {
        save(swept);
    }
    json_decref(swept);
    return !holds;
}
