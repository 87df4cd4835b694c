#include "check/run.h"

#include "base/json.h"
#include "check/capture.h"
#include "check/recording.h"
#include "check/report.h"
#include "check/sweep.h"

#include <stdlib.h>

static check_status run_on_frame(const check_request *request, FILE *out, check_result *result,
                                 io_error *error) {
    const char *const map = request->output;
    image_format format;
    check_frame frame = {0};
    const check_comparison *const comparison = &frame.comparison;
    const bool is_done = (map == NULL || image_format_of(map, &format, error)) &&
                         check_frame_open(&frame, request, error) &&
                         (map == NULL || check_comparison_write_map(comparison, map, error));
    if (is_done) {
        const check_findings findings = check_comparison_diagnose(comparison);
        result->passes = check_comparison_passes(comparison);
        result->json = check_comparison_json(request->fogged, comparison, &findings);
        check_comparison_print(out, request->fogged, comparison, &findings);
        if (map != NULL) {
            fprintf(out, "\nHeat map: %s\n", map);
            check_comparison_print_caption(out, comparison);
        } else if (!result->passes) {
            fputs("\nHeat map: add -o FILE.png to write one\n", out);
        }
    }
    check_frame_close(&frame);
    return is_done ? CHECK_STATUS_OK : CHECK_STATUS_BAD_INPUT;
}

static check_status run_on_rays(const check_request *request, const check_target *target,
                                check_tally *tally, FILE *out, check_result *result,
                                io_error *error) {
    const engine_model *const engine = target->setup.engine;
    check_report report = {.subject = engine != NULL ? engine->name : request->choices[0].name,
                           .target = target,
                           .tally = tally,
                           .split_is_measured = target->subject.evaluate_precisely != NULL,
                           .is_recorded = request->choices[0].kind == CHECK_OF_SAMPLES,
                           .seed = (uint64_t)request->seed};
    check_error_split measured = {0, 0};
    if (report.is_recorded &&
        !check_recording_read(target, report.subject, tally, &report.rows_left_out, error)) {
        return CHECK_STATUS_BAD_INPUT;
    }
    const check_status status =
        report.is_recorded
            ? CHECK_STATUS_OK
            : check_sweep(target, (uint64_t)request->rays, report.seed, tally, &measured, error);
    if (status == CHECK_STATUS_BROKEN) {
        result->json = json_pack("{s:o, s:b, s:o, s:[]}", "subject", io_json_text(report.subject),
                                 "passed", false, "error", io_json_text(error->text), "findings");
    } else if (status == CHECK_STATUS_OK) {
        const bool is_known = engine != NULL && engine->fault != NULL;
        const check_finding known =
            is_known ? check_finding_of(engine->fault_id, engine->remedy, "%s", engine->fault)
                     : (check_finding){0};
        report.diagnosis = check_diagnose(tally, is_known ? &known : NULL);
        report.diagnosis.split = report.split_is_measured ? measured : report.diagnosis.split;
        result->passes = check_report_passes(&report);
        result->json = check_report_json(&report);
        check_report_print(out, &report);
    }
    return status;
}

check_status check_run(const check_request *request, check_result *result, io_error *error) {
    *result = (check_result){.passes = false};
    size_t size;
    FILE *const out = open_memstream(&result->text, &size);
    check_target target = {0};
    check_tally *tally = NULL;
    check_status status =
        request->fogged != NULL
            ? run_on_frame(request, out, result, error)
            : check_request_open(request, &request->choices[0], request->scene, &target, error);
    if (status == CHECK_STATUS_OK && request->fogged == NULL) {
        tally = check_tally_create(request->tolerance, (uint64_t)request->seed, error);
        status = tally != NULL ? run_on_rays(request, &target, tally, out, result, error)
                               : CHECK_STATUS_BAD_INPUT;
    }
    free(tally);
    check_target_close(&target);
    fclose(out);
    return status;
}
