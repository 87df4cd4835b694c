/* fogmath apply --engine NAME. */
#include "cli/apply.h"
#include "engines/paint.h"

bool apply_engine(const cli_arguments *arguments, const apply_job *job, io_error *error) {
    engine_setup setup;
    if (!engine_setup_for_frame(&setup, cli_value(arguments, "engine"), &arguments->scene, error)) {
        return false;
    }
    engine_paint(&setup, &job->frame, &job->pass, job->threads);
    return true;
}
