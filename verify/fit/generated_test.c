/* Seeded faults, alone and in pairs, and as many right inputs. EFFORT multiplies their number
 * and prints the shares, for docs/diagnosis.md, and SEED chooses others. */
#include "base/json.h"
#include "fit/renderer.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* Two faults of one family make one fault of it, so they are not paired. */
enum { ALONE, THICKNESS, MEASURE, LAW, HEIGHT, SKY, BLEND, CAMERA };
enum { ANY, IN_HEIGHT_FOG, WITH_EXPONENT };

static const struct {
    const char *id;
    int32_t family, needs;
    double low, high; /* of its amount, which is inverted or negated half the time if it `turns` */
    bool turns;
} faults[FAULTS] = {
    [FAULT_SCALE] = {"density-scale", THICKNESS, ANY, 1.1, 8, true},
    [FAULT_BASE_2] = {"base-2", THICKNESS, WITH_EXPONENT, 1, 1, false},
    [FAULT_POWER] = {"transmittance-power", THICKNESS, ANY, 2.2, 2.2, true},
    [FAULT_BASE] = {"base-height", THICKNESS, IN_HEIGHT_FOG, 2, 20, true},
    [FAULT_CAMERA_HEIGHT] = {"camera-height", THICKNESS, IN_HEIGHT_FOG, 1, 1, false},
    [FAULT_PLANAR] = {"planar-distance", MEASURE, ANY, 1, 1, false},
    [FAULT_CYLINDER] = {"planar-distance", MEASURE, ANY, 1, 1, false},
    [FAULT_VERTEX] = {"vertex-distance", MEASURE, ANY, 30, 200, false},
    [FAULT_OTHER_LAW] = {"other-law", LAW, ANY, 1, 1, false},
    [FAULT_OPACITY] = {"depth-as-opacity", LAW, WITH_EXPONENT, 1, 1, false},
    [FAULT_ENDPOINT] = {"endpoint-height", HEIGHT, IN_HEIGHT_FOG, 1, 1, false},
    [FAULT_FLIP] = {"flipped-y", HEIGHT, IN_HEIGHT_FOG, 1, 1, false},
    [FAULT_NOT_UNIT] = {"direction-not-unit", HEIGHT, IN_HEIGHT_FOG, 1, 1, false},
    [FAULT_CLAMPED_QUOTIENT] = {"level-ray", HEIGHT, IN_HEIGHT_FOG, 1, 1, false},
    [FAULT_FALLOFF] = {"falloff-scale", HEIGHT, IN_HEIGHT_FOG, 1.6, 4, true},
    [FAULT_START] = {"start-distance", ALONE, ANY, 8, 25, false},
    [FAULT_CEILING] = {"max-opacity", SKY, ANY, 0.05, 0.4, false},
    [FAULT_CUT] = {"sky-distance", SKY, ANY, 60, 1000, false},
    [FAULT_COLOR] = {"color", ALONE, ANY, 0.03, 0.5, true},
    [FAULT_ENCODED_BLEND] = {"srgb-blend", BLEND, ANY, 1, 1, false},
    [FAULT_REINHARD] = {"tone-mapping", BLEND, ANY, 1, 1, false},
    [FAULT_OPENGL_DEPTH] = {"depth-encoding", THICKNESS, ANY, 1, 1, false},
    [FAULT_PLANES] = {"depth-encoding", THICKNESS, ANY, 50, 200, false},
    [FAULT_DEPTH_BITS] = {"half-precision", THICKNESS, ANY, 8, 12, false},
    [FAULT_LENS] = {"projection", MEASURE, ANY, 1.3, 2, true},
    [FAULT_FRUSTUM] = {"projection", MEASURE, ANY, 0.15, 0.4, true},
    [FAULT_CLEAR_SKY] = {"sky-distance", SKY, ANY, 1, 1, false},
};

static renderer current;

static float current_fog(fog_input in) {
    return renderer_transmittance(&current, in);
}

static renderer draw_scene(check_random *random) {
    renderer r = renderer_plain();
    const uint64_t kind = check_random_below(random, 5);
    r.law = kind < 3 ? FOG_LAW_EXP : kind == 3 ? FOG_LAW_EXP2 : FOG_LAW_LINEAR;
    r.fog.density = r.law == FOG_LAW_LINEAR ? 0 : (float)check_random_log(random, 0.01, 0.05);
    r.fog.falloff = kind < 2 ? (float)check_random_log(random, 0.04, 0.25) : 0;
    r.fog.end = r.law == FOG_LAW_LINEAR ? (float)check_random_uniform(random, 60, 200) : 0;
    r.fog.height = (float)check_random_uniform(random, 2, 7);
    r.pitch = check_random_uniform(random, -0.25, 0.05);
    r.samples = check_random_chance(random, 0.25) ? 4 : 1;
    r.seed = check_random_bits(random);
    for (int32_t c = 0; c < 3; c++) {
        r.color[c] = check_random_uniform(random, 0.3, 0.65);
    }
    return r;
}

/* Whether taking the fault away changes one pixel or ray in thirty by three codes or more. */
static bool shows(const renderer *r, fault which, bool in_frame) {
    renderer without = *r;
    without.amounts[which] = 0;
    int32_t changed = 0;
    if (in_frame) {
        rendering a = renderer_draw(r), b = renderer_draw(&without);
        for (int32_t i = 0; i < 3 * RENDER_WIDTH * RENDER_HEIGHT; i += 3) {
            changed += fabsf(a.fogged.pixels[i] - b.fogged.pixels[i]) > 3.0f / 255;
        }
        rendering_free(&a);
        rendering_free(&b);
    }
    check_random random = {1};
    for (int32_t i = 0; !in_frame && i < RENDER_WIDTH * RENDER_HEIGHT; i++) {
        fog_input in = r->fog;
        in.slope = (float)check_random_uniform(&random, -1, 1);
        in.length = (float)check_random_log(&random, 2, 5000);
        in.view_depth = in.length * (float)check_random_uniform(&random, 0.65, 1);
        changed += fabsf(renderer_transmittance(r, in) - renderer_transmittance(&without, in)) >
                   3.0f / 255;
    }
    return 30 * changed > RENDER_WIDTH * RENDER_HEIGHT;
}

static renderer draw_faulty(check_random *random, int32_t count, bool in_frame) {
    for (;;) {
        renderer r = draw_scene(random);
        fault picks[2];
        bool is_fair = true;
        for (int32_t i = 0; i < count; i++) {
            const fault f = picks[i] =
                (fault)check_random_below(random, in_frame ? FAULTS : FAULTS_OF_RAYS);
            const double amount = check_random_log(random, faults[f].low, faults[f].high);
            const bool is_offset = f == FAULT_BASE || f == FAULT_COLOR || f == FAULT_FRUSTUM;
            const bool turns = faults[f].turns && check_random_chance(random, 0.5);
            r.amounts[f] = f == FAULT_DEPTH_BITS ? round(amount)
                           : !turns              ? amount
                           : is_offset           ? -amount
                                                 : 1 / amount;
            is_fair = is_fair && (faults[f].needs != IN_HEIGHT_FOG || r.fog.falloff != 0) &&
                      (faults[f].needs != WITH_EXPONENT || r.law != FOG_LAW_LINEAR);
        }
        is_fair = is_fair && (count < 2 || (picks[0] != picks[1] &&
                                            (faults[picks[0]].family != faults[picks[1]].family ||
                                             faults[picks[0]].family == ALONE)));
        for (int32_t i = 0; i < count; i++) {
            is_fair = is_fair && shows(&r, picks[i], in_frame);
        }
        if (is_fair) {
            return r;
        }
    }
}

/* Code is swept over its settings half the time, and half the frames have 8 bits. */
static json_t *findings_of(const renderer *r, bool in_frame, bool other_way, bool *passes) {
    const char *law = r->law == FOG_LAW_EXP ? "exp" : r->law == FOG_LAW_EXP2 ? "exp2" : "linear";
    const bool is_linear = r->law == FOG_LAW_LINEAR;
    if (in_frame) {
        json_t *report = run_json(
            run_shell("fogmath check --json " RENDER_LENS
                      "%s--law %s --%s %.9g --falloff %.9g --color-linear %.9g,%.9g,%.9g",
                      rendering_save(r, renderer_draw(r), other_way ? "png" : "pfm"), law,
                      is_linear ? "end" : "density", is_linear ? r->fog.end : r->fog.density,
                      r->fog.falloff, r->color[0], r->color[1], r->color[2]));
        *passes = json_is_true(json_object_get(report, "passed"));
        return json_incref(json_object_get(report, "findings"));
    }
    char flags[256];
    if (other_way && !is_linear) {
        snprintf(flags, sizeof flags, "law=%s%s", law, r->fog.falloff == 0 ? " falloff=0" : "");
    } else {
        snprintf(flags, sizeof flags, "law=%s %s=%.9g falloff=%.9g base=0 height=0:40", law,
                 is_linear ? "end" : "density", is_linear ? r->fog.end : r->fog.density,
                 r->fog.falloff);
    }
    current = *r;
    const opinion got = opinion_of(current_fog, flags);
    *passes = got.max_error <= 1.0 / 255;
    return check_findings_json(&got.diagnosis.findings);
}

static bool is_made(const renderer *r, const char *id) {
    for (fault f = 0; id != NULL && f < FAULTS; f++) {
        if (r->amounts[f] != 0 && strcmp(faults[f].id, id) == 0) {
            return true;
        }
    }
    return false;
}

static const char *field(const json_t *findings, size_t index, const char *key) {
    return json_string_value(json_object_get(json_array_get(findings, index), key));
}

typedef enum { NAMED, NOT_NAMED, NAMED_WRONGLY } outcome;

/* A cause is named wrongly if neither it nor one that is offered in its place was made. */
static outcome judge(const renderer *r, const json_t *findings) {
    renderer left = *r;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const char *id = field(findings, i, "id");
        bool is_right = is_made(r, id) || field(findings, i, "instead_of") != NULL ||
                        strcmp(id, "unexplained") == 0;
        for (size_t j = 0; j < json_array_size(findings); j++) {
            const char *replaced = field(findings, j, "instead_of");
            is_right = is_right || (replaced != NULL && strcmp(replaced, id) == 0 &&
                                    is_made(r, field(findings, j, "id")));
        }
        if (!is_right) {
            return NAMED_WRONGLY;
        }
        for (fault f = 0; f < FAULTS; f++) {
            left.amounts[f] = strcmp(faults[f].id, id) == 0 ? 0 : left.amounts[f];
        }
    }
    for (fault f = 0; f < FAULTS; f++) {
        if (left.amounts[f] != 0) {
            return NOT_NAMED;
        }
    }
    return NAMED;
}

static void tell(const renderer *r, const json_t *findings, outcome result) {
    printf("  %s (law %d, falloff %.2g, %d samples):",
           result == NOT_NAMED ? "not named" : "named wrongly", r->law, r->fog.falloff, r->samples);
    for (fault f = 0; f < FAULTS; f++) {
        if (r->amounts[f] != 0) {
            printf(" %s %.3g", faults[f].id, r->amounts[f]);
        }
    }
    for (size_t i = 0; i < json_array_size(findings); i++) {
        printf("%s %s", i == 0 ? "; found" : "", field(findings, i, "id"));
    }
    putchar('\n');
}

static void survey(bool in_frame) {
    const char *effort = getenv("EFFORT"), *seed = getenv("SEED");
    const int32_t count = 12 * (effort != NULL ? (int32_t)strtol(effort, NULL, 10) : 1);
    check_random random = {seed != NULL ? strtoull(seed, NULL, 10) : 1};
    int32_t outcomes[2][3] = {{0}};
    for (int32_t i = 0; i < count; i++) {
        bool passes = false;
        const renderer right = draw_scene(&random);
        json_t *findings = findings_of(&right, in_frame, i % 4 >= 2, &passes);
        cr_expect(passes && json_array_size(findings) == 0, "right input %d: %s", i,
                  field(findings, 0, "cause"));
        json_decref(findings);

        const renderer wrong = draw_faulty(&random, 1 + i % 2, in_frame);
        findings = findings_of(&wrong, in_frame, i % 4 >= 2, &passes);
        const outcome result = judge(&wrong, findings);
        outcomes[i % 2][result]++;
        if (result != NAMED && effort != NULL) {
            tell(&wrong, findings, result);
        }
        json_decref(findings);
    }
    for (int32_t pairs = 0; effort != NULL && pairs < 2; pairs++) {
        printf("%s, %s: %d named, %d not named, %d named wrongly\n", in_frame ? "frames" : "code",
               pairs ? "in pairs" : "alone", outcomes[pairs][NAMED], outcomes[pairs][NOT_NAMED],
               outcomes[pairs][NAMED_WRONGLY]);
    }
    if (effort == NULL) {
        cr_expect_geq(10 * (outcomes[0][NAMED] + outcomes[1][NAMED]), 9 * count);
        cr_expect_eq(outcomes[0][NAMED_WRONGLY] + outcomes[1][NAMED_WRONGLY], 0);
    }
}

Test(generated_faults, are_named_in_code) {
    survey(false);
}

Test(generated_faults, are_named_in_frames) {
    survey(true);
}
