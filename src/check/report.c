#include "check/report.h"

#include "base/json.h"
#include "base/number.h"
#include "check/engine.h"
#include "engines/list.h"

#include <inttypes.h>
#include <string.h>

bool check_report_passes(const check_report *report) {
    return !report->tally->first_nan.exists && report->tally->max_error <= report->tally->tolerance;
}

/* The ray to show first: the worst number, or a NaN if there was no number at all. */
static const check_example *leading_example(const check_tally *tally) {
    return tally->worst.exists ? &tally->worst : &tally->first_nan;
}

static const char *reference_of(const check_report *report) {
    return check_target_reference(report->target, &leading_example(report->tally)->probe);
}

static double share_of(const check_tally *tally, uint64_t count) {
    return (double)count / (double)tally->count;
}

static double mean_of(const check_tally *tally, double sum) {
    return tally->measured_count > 0 ? sum / (double)tally->measured_count : 0;
}

/* A search that finds a NaN which the sweep missed still counts it. */
static uint64_t nan_count_of(const check_tally *tally) {
    return tally->nan_count > 0 ? tally->nan_count : tally->first_nan.exists;
}

/* Whether an axis says anything: it is not left to an engine, nor resting at 0. */
static bool is_shown(const check_report *report, check_axis axis) {
    return axis.chosen || (!report->is_recorded && !isnan(axis.low) && axis.high != 0);
}

static void print_ranges(FILE *out, const check_report *report) {
    const check_space *space = &report->target->space;
    size_t shown = 0;
    for (size_t i = 0; i < space->axis_count; i++) {
        const check_axis axis = space->axes[i];
        if (is_shown(report, axis)) {
            fputs(shown == 0 ? "  Ranges     " : shown % 3 == 0 ? ",\n             " : ", ", out);
            fprintf(out, "%s %g", axis.name, axis.low);
            if (check_axis_is_swept(axis)) {
                fprintf(out, " to %g", axis.high);
            }
            shown++;
        }
    }
    fputs(shown > 0 ? "\n" : "", out);
}

static void print_settings(FILE *out, const check_target *target, const check_probe *probe) {
    const engine_model *engine = target->setup.engine;
    if (engine == NULL) {
        return;
    }
    const engine_settings settings = check_engine_settings(target, probe);
    fputs("  with", out);
    for (size_t i = 0; i < engine->parameter_count; i++) {
        fprintf(out, "%s %s=%s", i > 0 && i % 3 == 0 ? "\n      " : "", engine->parameters[i].name,
                engine_value_text(&engine->parameters[i], settings.values[i]).text);
    }
    fputc('\n', out);
}

static bool blends_encoded(const check_report *report) {
    const engine_model *engine = report->target->setup.engine;
    if (engine == NULL) {
        return false;
    }
    const engine_settings settings =
        check_engine_settings(report->target, &leading_example(report->tally)->probe);
    return (engine_traits(engine, &settings) & ENGINE_TRAIT_ENCODED_BLEND) != 0;
}

static json_t *inputs_json(uint32_t inputs) {
    json_t *list = json_array();
    for (int32_t i = 0; i < CHECK_INPUT_COUNT; i++) {
        if ((inputs >> i & 1) != 0) {
            json_array_append_new(list, json_string(number_format_choice(CHECK_INPUTS, i).text));
        }
    }
    return list;
}

static void print_inputs(FILE *out, const check_tally *tally) {
    const uint32_t sets[] = {tally->inputs_read, tally->inputs_tried & ~tally->inputs_read};
    for (size_t set = 0; set < 2; set++) {
        const char *before = set == 0 ? "  Reads      " : "  Ignores    ";
        for (int32_t i = 0; i < CHECK_INPUT_COUNT; i++) {
            if ((sets[set] >> i & 1) != 0) {
                fprintf(out, "%s%s", before, number_format_choice(CHECK_INPUTS, i).text);
                before = ", ";
            }
        }
        fputs(sets[set] != 0 ? "\n" : "", out);
    }
}

static void print_question(FILE *out, const check_report *report) {
    const engine_model *engine = report->target->setup.engine;
    if (engine != NULL) {
        fprintf(out, "  Model      %s%s%s\n", engine->title,
                engine->unit != NULL ? ", lengths in " : "",
                engine->unit != NULL ? engine->unit : "");
    }
    if (engine != NULL && !check_report_passes(report)) {
        fprintf(out, "  Departure  %s\n", engine->departure);
    }
    if (engine != NULL && engine->caveat != NULL) {
        fprintf(out, "  Caveat     %s\n", engine->caveat);
    }
    if (blends_encoded(report)) {
        fputs("  Note       It can also blend after sRGB encoding, which only --frame can show.\n",
              out);
    }
    if (report->target->subject.note != NULL) {
        fprintf(out, "  Note       %s\n", report->target->subject.note);
    }
    print_inputs(out, report->tally);
    fprintf(out, "  Reference  %s%s\n", reference_of(report),
            check_distance_words(report->target->fog.distance));
    fprintf(out, "  Rays       %" PRIu64, report->tally->count);
    if (!report->is_recorded) {
        fprintf(out, " from seed %" PRIu64 ", then a search for the worst", report->seed);
    } else if (report->rows_left_out > 0) {
        fprintf(out, ", and %" PRIu64 " rows left out by --range", report->rows_left_out);
    }
    fputc('\n', out);
    print_ranges(out, report);
}

static void print_errors(FILE *out, const check_report *report) {
    const check_tally *tally = report->tally;
    if (tally->worst.exists) {
        const check_error_split split = report->diagnosis.split;
        const char *how = report->split_is_measured ? "" : "(estimated)";
        fprintf(out, "\n%-24s%-15s%s\n", "Error", "transmittance", "8-bit codes");
        if (tally->ordinary.count > 0) {
            fprintf(out, "  %-22s%-15.3g%.1f%s\n", "in an ordinary scene",
                    tally->ordinary.max_error, tally->ordinary.max_code_error,
                    tally->ordinary.nan_count > 0 ? ", and NaN" : "");
        }
        fprintf(out, "  %-22s%-15.3g%.1f\n", "at the extremes", tally->max_error,
                tally->max_code_error);
        fprintf(out, "  %-22s%-15.3g%.1f\n", "typical (mean)", mean_of(tally, tally->error_sum),
                mean_of(tally, tally->code_error_sum));
        fprintf(out, "  %-22s%-*.3g%s\n", "most from the model", *how ? 15 : 0, split.model, how);
        fprintf(out, "  %-22s%-*.3g%s\n", "most from rounding", *how ? 15 : 0, split.rounding, how);
    }
    fprintf(out, "\nShare of rays\n  off by over %-10.2g%.3g%%\n  %-22s%.3g%%\n", tally->tolerance,
            100 * share_of(tally, tally->wrong_count), "NaN",
            100 * share_of(tally, nan_count_of(tally)));
}

static check_command command_of(const check_report *report, const check_example *example) {
    const check_probe *probe = &example->probe;
    return report->target->world != NULL
               ? check_scene_command(report->target->scene, (fog_ray){probe->eye, probe->direction,
                                                                      (float)probe->ray_length, 0})
               : check_medium_command(&example->sample.medium, example->sample.ray);
}

static void print_example(FILE *out, const char *title, const check_report *report,
                          const check_example *example) {
    if (!example->exists) {
        return;
    }
    const check_sample *sample = &example->sample;
    fprintf(out, "\n%s: transmittance %.7g, where the exact value is %.7g", title,
            isnan(sample->observed) ? NAN : sample->observed,
            check_medium_exact(&sample->medium, sample->ray));
    if (sample->ray.view_depth < sample->ray.ray_length) {
        fprintf(out, ", at view depth %s", number_format_float((float)sample->ray.view_depth).text);
    }
    fprintf(out, "\n  %s\n", command_of(report, example).text);
    print_settings(out, report->target, &example->probe);
}

void check_report_print(FILE *out, const check_report *report) {
    check_findings_print_verdict(out, report->subject, check_report_passes(report),
                                 &report->diagnosis.findings);
    check_findings_print(out, &report->diagnosis.findings);
    print_errors(out, report);
    print_example(out, "Worst ray", report, &report->tally->worst);
    print_example(out, "First NaN", report, &report->tally->first_nan);
    fputs("\nChecked\n", out);
    print_question(out, report);
}

json_t *check_sample_json(const check_sample *sample) {
    const check_medium *medium = &sample->medium;
    const bool by_height = medium->fade.law == FOG_LAW_EXP && medium->layer_count > 0;
    const fog_layer_d layer =
        by_height ? medium->layers[0] : (fog_layer_d){.density = medium->fade.density};
    json_t *object = json_pack(
        "{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:s}", "density", io_json_number(layer.density),
        "falloff", io_json_number(layer.falloff), "base", io_json_number(layer.base), "start",
        io_json_number(medium->fade.start), "height", io_json_number(sample->ray.height), "slope",
        io_json_number(sample->ray.slope), "length", io_json_number(sample->ray.ray_length),
        "exact", io_json_number(check_medium_exact(medium, sample->ray)), "command",
        check_medium_command(medium, sample->ray).text);
    if (!isnan(sample->ray.view_depth)) {
        json_object_set_new(object, "view_depth", io_json_number(sample->ray.view_depth));
    }
    return object;
}

static json_t *example_json(const check_report *report, const check_example *example) {
    if (!example->exists) {
        return json_null();
    }
    json_t *object = check_sample_json(&example->sample);
    json_object_set_new(object, "command", io_json_text(command_of(report, example).text));
    json_object_set_new(object, "transmittance", io_json_number(example->sample.observed));
    if (report->target->setup.engine != NULL) {
        const engine_settings settings = check_engine_settings(report->target, &example->probe);
        json_object_set_new(object, "settings",
                            engine_settings_json(report->target->setup.engine, &settings));
    }
    return object;
}

static json_t *ranges_json(const check_report *report) {
    const check_space *space = &report->target->space;
    json_t *object = json_object();
    for (size_t i = 0; i < space->axis_count; i++) {
        const check_axis axis = space->axes[i];
        if (is_shown(report, axis)) {
            json_object_set_new(
                object, axis.name,
                json_pack("[oo]", io_json_number(axis.low), io_json_number(axis.high)));
        }
    }
    return object;
}

json_t *check_report_json(const check_report *report) {
    const check_tally *tally = report->tally;
    const engine_model *engine = report->target->setup.engine;
    json_t *object = json_pack(
        "{s:o, s:s+, s:s*, s:s*, s:b, s:I}", "subject", io_json_text(report->subject), "reference",
        reference_of(report), check_distance_words(report->target->fog.distance), "departure",
        engine != NULL ? engine->departure : NULL, "caveat", engine != NULL ? engine->caveat : NULL,
        "passed", check_report_passes(report), "count", (json_int_t)tally->count);
    const struct {
        const char *key;
        double value;
    } numbers[] = {
        {"tolerance", tally->tolerance},
        {"max_error", tally->max_error},
        {"mean_error", mean_of(tally, tally->error_sum)},
        {"max_error_codes", tally->max_code_error},
        {"mean_error_codes", mean_of(tally, tally->code_error_sum)},
        {"ordinary_max_error", tally->ordinary.max_error},
        {"ordinary_max_error_codes", tally->ordinary.max_code_error},
        {"model_error", report->diagnosis.split.model},
        {"rounding_error", report->diagnosis.split.rounding},
        {"wrong_share", share_of(tally, tally->wrong_count)},
        {"nan_share", share_of(tally, nan_count_of(tally))},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        json_object_set_new(object, numbers[i].key, io_json_number(numbers[i].value));
    }
    json_object_set_new(object, "nan_count", json_integer((json_int_t)nan_count_of(tally)));
    json_object_set_new(object, "rounding_is_measured", json_boolean(report->split_is_measured));
    json_object_set_new(object, "ordinary_count", json_integer((json_int_t)tally->ordinary.count));
    json_object_set_new(object, "ordinary_nan_count",
                        json_integer((json_int_t)tally->ordinary.nan_count));
    json_object_set_new(object, "inputs_read", inputs_json(tally->inputs_read));
    json_object_set_new(object, "inputs_ignored",
                        inputs_json(tally->inputs_tried & ~tally->inputs_read));
    if (report->target->subject.note != NULL) {
        json_object_set_new(object, "note", json_string(report->target->subject.note));
    }
    json_object_set_new(object, "ranges", ranges_json(report));
    json_object_set_new(object, "worst", example_json(report, leading_example(tally)));
    json_object_set_new(object, "first_nan", example_json(report, &tally->first_nan));
    json_object_set_new(object, "findings", check_findings_json(&report->diagnosis.findings));
    return object;
}
