#include "race.h"

#include <stdlib.h>
#include <time.h>

#define MOST_ROUNDS 101
#define SAMPLE_SECONDS 0.002

void *race_allocate(const size_t size) {
    void *memory = aligned_alloc(64, (size + 63) / 64 * 64);
    if (memory == NULL) {
        perror("bench");
        exit(2);
    }
    return memory;
}

bool race_is_wanted(const race_meeting *meeting, const char *name) {
    return meeting->filter == NULL || strstr(name, meeting->filter) != NULL;
}

const race_contender *race_enter(race *event, const race_contender contender) {
    if (event->contender_count == RACE_MOST_CONTENDERS) {
        abort();
    }
    event->contenders[event->contender_count] = contender;
    return &event->contenders[event->contender_count++];
}

void race_note_error(race_error *error, const double distance, const size_t count) {
    if (isnan(distance)) {
        error->nan_share += 1.0 / (double)count;
    } else {
        error->largest = fmax(error->largest, fabs(distance));
    }
}

/* One thread is timed by its own clock, which leaves out the time that other programs take. */
static double time_runs(const race *event, const race_contender *contender, const int64_t runs) {
    const clockid_t clock = event->uses_threads ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    struct timespec start;
    struct timespec end;
    clock_gettime(clock, &start);
    for (int64_t i = 0; i < runs; i++) {
        contender->run(contender, event->work);
    }
    clock_gettime(clock, &end);
    const size_t items = contender->item_count > 0 ? contender->item_count : event->item_count;
    return (double)event->item_count / (double)items *
           ((double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec)) /
           (double)runs;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct {
    double low, median, high;
} quartiles;

/* Of times[i] / divisors[i], or of the times alone. */
static quartiles quartiles_of(const double *times, const double *divisors, const int32_t count) {
    double sorted[MOST_ROUNDS];
    for (int32_t i = 0; i < count; i++) {
        sorted[i] = divisors != NULL ? times[i] / divisors[i] : times[i];
    }
    qsort(sorted, (size_t)count, sizeof sorted[0], compare_doubles);
    return (quartiles){sorted[count / 4], sorted[count / 2], sorted[count - 1 - count / 4]};
}

typedef struct {
    race_error error;
    double nanoseconds;
    quartiles ratio;
    bool is_wrong;
} result;

void race_write_heading(const race_meeting *meeting) {
    if (meeting->csv != NULL) {
        fputs("work,lanes,contender,ns_per_item,error,error_unit,nan_share,against,ratio,ratio_low,"
              "ratio_high,is_rival,machine\n",
              meeting->csv);
    }
}

static void write_row(const race_meeting *meeting, const race *event,
                      const race_contender *contender, const result *figures) {
    FILE *csv = meeting->csv;
    fprintf(csv, "%s,%s,%s,%.4g,", event->name, contender->lanes, contender->name,
            figures->nanoseconds);
    if (contender->is_limit) {
        fputs(",,,", csv);
    } else {
        fprintf(csv, "%.3g,%s,%.3g,", figures->error.largest, event->error_unit,
                figures->error.nan_share);
    }
    if (contender->against == NULL) {
        fputs(",,,,", csv);
    } else {
        fprintf(csv, "%s %s,%.3f,%.3f,%.3f,", contender->against->name, contender->against->lanes,
                figures->ratio.median, figures->ratio.low, figures->ratio.high);
    }
    fprintf(csv, "%d,%s\n", contender->is_rival, meeting->machine);
}

static void print_row(const race_meeting *meeting, const race_contender *contender,
                      const result *figures) {
    printf("  %-8s %-28s", contender->lanes, contender->name);
    if (contender->is_limit) {
        printf("%27s", "");
    } else {
        printf("  error %-8.3g NaN %5.1f%%", figures->error.largest,
               100.0 * figures->error.nan_share);
    }
    if (!meeting->is_emulated) {
        printf(" %8.3f ns", figures->nanoseconds);
    }
    if (!meeting->is_emulated && contender->against != NULL) {
        printf(" %6.2fx (%.2f-%.2f) %s %s", figures->ratio.median, figures->ratio.low,
               figures->ratio.high, contender->against->name, contender->against->lanes);
    }
    puts(figures->is_wrong ? "  WRONG RESULT" : "");
}

void race_run(race_meeting *meeting, const race *event) {
    const size_t count = event->contender_count;
    const int32_t most_rounds = event->most_rounds > 0 ? event->most_rounds : MOST_ROUNDS;
    const int32_t rounds = meeting->rounds < most_rounds ? meeting->rounds : most_rounds;
    result results[RACE_MOST_CONTENDERS] = {0};
    int64_t runs[RACE_MOST_CONTENDERS];
    double times[RACE_MOST_CONTENDERS][MOST_ROUNDS];

    for (size_t i = 0; i < count; i++) {
        const race_contender *contender = &event->contenders[i];
        memset(event->output, 0xff, event->output_size);
        contender->run(contender, event->work);
        if (!contender->is_limit) {
            const race_error error = event->judge(contender, event->work);
            results[i].error = error;
            results[i].is_wrong = contender->bound > 0.0 &&
                                  (error.largest > contender->bound || error.nan_share > 0.0);
            meeting->wrong_count += results[i].is_wrong;
        }
        runs[i] = 1 + (int64_t)(SAMPLE_SECONDS / fmax(time_runs(event, contender, 1), 1e-7));
    }

    /* The order turns round each time, so that no contender always inherits another's cache. */
    for (int32_t round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            const size_t i = round % 2 == 0 ? turn : count - 1 - turn;
            times[i][round] = time_runs(event, &event->contenders[i], runs[i]);
        }
    }

    printf("\n%s: time for each %s; error in %s\n", event->name, event->item, event->error_unit);
    for (size_t i = 0; i < count; i++) {
        const race_contender *contender = &event->contenders[i];
        results[i].nanoseconds =
            1e9 * quartiles_of(times[i], NULL, rounds).median / (double)event->item_count;
        if (contender->against != NULL) {
            results[i].ratio =
                quartiles_of(times[i], times[contender->against - event->contenders], rounds);
        }
        print_row(meeting, contender, &results[i]);
        if (meeting->csv != NULL) {
            write_row(meeting, event, contender, &results[i]);
        }
    }
    fflush(stdout);
}
