/* Opens the engines, code and samples of one plot, each with the flags in its own unit. */
#include "plot/plot.h"

#include <stdlib.h>

_Static_assert((int)CHECK_MAX_CHOICES <= (int)CHECK_MAX_SERIES, "each choice is a series");

static double units_per_metre(const check_choice *choice) {
    const engine_model *engine =
        choice->kind == CHECK_OF_ENGINE ? engine_named(choice->name) : NULL;
    return engine != NULL ? engine->units_per_metre : 1;
}

typedef struct {
    check_plot_subject subjects[CHECK_MAX_CHOICES];
    io_scene scenes[CHECK_MAX_CHOICES];
} opened;

static check_status open_all(const check_request *request, opened *all, io_error *error) {
    bool mixes_units = false;
    const char *names[CHECK_MAX_CHOICES];
    size_t engines = 0;
    for (size_t i = 0; i < request->choice_count; i++) {
        mixes_units |=
            units_per_metre(&request->choices[i]) != units_per_metre(&request->choices[0]);
        if (request->choices[i].kind == CHECK_OF_ENGINE) {
            names[engines++] = request->choices[i].name;
        }
    }
    if (mixes_units && request->ranges.count > 0) {
        io_fail(error, "--range cannot be used with subjects whose units differ");
        return CHECK_STATUS_BAD_INPUT;
    }
    check_status status = CHECK_STATUS_OK;
    for (size_t i = 0; i < request->choice_count && status == CHECK_STATUS_OK; i++) {
        const check_choice *choice = &request->choices[i];
        check_plot_subject *subject = &all->subjects[i];
        subject->name = choice->name;
        all->scenes[i] =
            check_plot_from_metres(*request->scene, mixes_units ? units_per_metre(choice) : 1);
        const engine_model *engine =
            choice->kind == CHECK_OF_ENGINE ? engine_named(choice->name) : NULL;
        if (engine == NULL && engines > 0) {
            all->scenes[i].setting_count = 0;
            all->scenes[i].flagged[SCENE_SET] = false;
        } else if (engine != NULL &&
                   !engine_keep_own_settings(&all->scenes[i], engine, names, engines, error)) {
            return CHECK_STATUS_BAD_INPUT;
        }
        status = check_request_open(request, choice, &all->scenes[i], &subject->target, error);
        if (status == CHECK_STATUS_OK && choice->kind == CHECK_OF_SAMPLES &&
            !check_plot_read_samples(subject, choice->name, error)) {
            status = CHECK_STATUS_BAD_INPUT;
        }
    }
    return status;
}

check_status check_plot_choices(check_figure *figure, const check_request *subjects,
                                const check_plot_request *request, io_error *error) {
    opened *all = subjects->choice_count > 0 ? calloc(1, sizeof *all) : NULL;
    if (all == NULL) {
        io_fail(error, subjects->choice_count > 0
                           ? "out of memory"
                           : "nothing to plot: name an engine (see check --list), depth or srgb, "
                             "or give code, --samples or --frame");
        return CHECK_STATUS_BAD_INPUT;
    }
    check_status status = open_all(subjects, all, error);
    for (size_t i = 0; i < request->labels.count && i < subjects->choice_count; i++) {
        all->subjects[i].name = request->labels.items[i];
    }
    if (status == CHECK_STATUS_OK) {
        status = check_plot_subjects(figure, all->subjects, subjects->choice_count, request, error);
    }
    for (size_t i = 0; i < subjects->choice_count; i++) {
        check_plot_subject_close(&all->subjects[i]);
    }
    free(all);
    return status;
}
