/* The textbook formula against the library, in the two places where it fails. */
#include "figures.h"
#include "plot/plot.h"

typedef struct {
    const char *title, *x;
    struct {
        scene_key key;
        const char *value;
    } flags[4];
} view;

static const view views[] = {
    {"Near the horizon",
     "slope=-1:1:log",
     {{SCENE_DENSITY, "0.02"}, {SCENE_FALLOFF, "0.1"}, {SCENE_HEIGHT, "2"}, {SCENE_LENGTH, "100"}}},
    {"Looking straight down from 200 m",
     "length=100:220",
     {{SCENE_DENSITY, "0.02"},
      {SCENE_FALLOFF, "0.55"},
      {SCENE_HEIGHT, "200"},
      {SCENE_SLOPE, "-1"}}}};

static bool add_view(check_figure *figure, const view *shown, io_error *error) {
    io_scene scene;
    scene_init(&scene);
    bool added = true;
    for (size_t i = 0; i < sizeof shown->flags / sizeof *shown->flags; i++) {
        added = added && scene_set_flag(&scene, shown->flags[i].key, shown->flags[i].value, error);
    }
    check_plot_subject subjects[] = {{.name = "textbook"}, {.name = "fogmath"}};
    const check_plot_request request = {.x = shown->x, .tolerance = 1.0 / 255};
    added = added && check_target_of_engine(&subjects[0].target, subjects[0].name, &scene, error) &&
            check_target_of_engine(&subjects[1].target, subjects[1].name, &scene, error) &&
            check_plot_subjects(figure, subjects, 2, &request, error) == CHECK_STATUS_OK;
    if (added) {
        figure->panels[figure->panel_count - 1].title = shown->title;
    }
    scene_free(&scene);
    return added;
}

bool figure_textbook(check_figure *figure, io_error *error) {
    if (!add_view(figure, &views[0], error) || !add_view(figure, &views[1], error)) {
        return false;
    }
    snprintf(figure->title, sizeof figure->title,
             "The textbook formula fails on level rays and under a high camera");
    snprintf(figure->note, sizeof figure->note,
             "Both in float, at density 0.02 per m. Left: falloff 0.1 per m, height 2 m, length "
             "100 m. Right: falloff 0.55 per m.");
    figure->x_name = "input";
    return true;
}
