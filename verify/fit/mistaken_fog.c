#include "fit/mistaken_fog.h"

#include "check/sweep.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

float stable_mean(float x) {
    return x == 0 ? 1 : -expm1f(-x) / x;
}

float stable_depth(fog_input in) {
    const float span = fmaxf(in.length - in.start, 0);
    const float first = in.falloff * (in.height + in.slope * in.start - in.base);
    const float rise = in.falloff * in.slope * span;
    if (in.density == 0 || span == 0) {
        return 0;
    }
    return in.density * expf(-fminf(first, first + rise)) * span * stable_mean(fabsf(rise));
}

float rounded_to_half(float value) {
    if (!isfinite(value) || fabsf(value) >= 65520) {
        return value * INFINITY;
    }
    const float step = fabsf(value) < 0x1p-14f ? 0x1p-24f : ldexpf(1, ilogbf(value) - 10);
    return rintf(value / step) * step;
}

static check_status evaluate(void *state, const check_probe *probes, size_t count,
                             check_answer *answers, io_error *error) {
    (void)error;
    fog_function *const *function = state;
    for (size_t i = 0; i < count; i++) {
        const check_probe *p = &probes[i];
        answers[i] = check_answer_of((*function)((fog_input){
            (float)p->density, (float)p->falloff, (float)p->base, (float)p->start, (float)p->end,
            p->eye.y, p->direction.y, (float)p->ray_length, (float)p->view_depth}));
    }
    return CHECK_STATUS_OK;
}

typedef struct {
    io_scene scene;
    const char *ranges[8];
    size_t range_count;
    uint64_t seed;
    double tolerance;
} request;

static void take_word(request *asked, char *word) {
    if (strchr(word, ':') != NULL) {
        asked->ranges[asked->range_count++] = word;
        return;
    }
    char *value = strchr(word, '=');
    *value++ = '\0';
    if (strcmp(word, "seed") == 0) {
        asked->seed = strtoull(value, NULL, 10);
    } else if (strcmp(word, "tolerance") == 0) {
        asked->tolerance = strtod(value, NULL);
    } else {
        scene_key key = 0;
        while (key < SCENE_KEY_COUNT && strcmp(scene_words[key].name, word) != 0) {
            key++;
        }
        io_error error = {"no such flag"};
        cr_assert(key < SCENE_KEY_COUNT && scene_set_flag(&asked->scene, key, value, &error),
                  "%s: %s", word, error.text);
    }
}

static int by_id(const void *left, const void *right) {
    return strcmp(((const check_finding *)left)->id, ((const check_finding *)right)->id);
}

opinion opinion_from(check_findings findings) {
    opinion result = {.diagnosis.findings = findings};
    check_finding *items = result.diagnosis.findings.items;
    qsort(items, findings.count, sizeof items[0], by_id);
    for (size_t i = 0; i < findings.count; i++) {
        char *list = items[i].instead_of != NULL ? result.rivals : result.ids;
        const size_t used = strlen(list);
        snprintf(list + used, sizeof result.ids - used, "%s%s", used > 0 ? " " : "", items[i].id);
    }
    return result;
}

opinion opinion_of(fog_function *function, const char *flags) {
    request asked = {.seed = 1, .tolerance = 1.0 / 255};
    scene_init(&asked.scene);
    char words[256];
    snprintf(words, sizeof words, "%s", flags);
    for (char *word = strtok(words, " "); word != NULL; word = strtok(NULL, " ")) {
        take_word(&asked, word);
    }
    io_error error = {""};
    check_target target;
    cr_assert(check_target_of_flags(&target, &asked.scene, &error), "%s", error.text);
    for (size_t i = 0; i < asked.range_count; i++) {
        cr_assert(check_target_range(&target, asked.ranges[i], &error), "%s", error.text);
    }
    target.subject = (check_subject){.name = "test", .state = &function, .evaluate = evaluate};

    check_tally *tally = check_tally_create(asked.tolerance, asked.seed, &error);
    cr_assert_not_null(tally);
    cr_assert_eq(check_sweep(&target, 12000, asked.seed, tally, NULL, &error), CHECK_STATUS_OK);
    const check_diagnosis diagnosis = check_diagnose(tally, NULL);
    opinion result = opinion_from(diagnosis.findings);
    result.diagnosis.split = diagnosis.split;
    result.max_error = tally->max_error;
    result.ignored = tally->inputs_tried & ~tally->inputs_read;
    free(tally);
    scene_free(&asked.scene);
    return result;
}
