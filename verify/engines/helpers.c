#include "engines/helpers.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

engine_setup engine_with(const char *name, const char *assignments) {
    engine_setup setup;
    io_error error;
    cr_assert(engine_setup_init(&setup, name, &error), "%s", error.text);
    char words[512];
    snprintf(words, sizeof words, "%s", assignments);
    for (char *word = strtok(words, " "); word != NULL; word = strtok(NULL, " ")) {
        cr_assert(engine_setup_set(&setup, word, &error), "%s", error.text);
    }
    return setup;
}

engine_ray ray_on_axis(double height, double slope, double ray_length) {
    return (engine_ray){height, slope, ray_length, ray_length, 0, INFINITY};
}

double model_transmittance(const engine_setup *setup, engine_ray ray) {
    return setup->engine->precise_transmittance(&setup->settings, &ray);
}

double float_transmittance(const engine_setup *setup, engine_ray ray) {
    return setup->engine->transmittance(&setup->settings, &ray);
}

double reference_transmittance(const engine_setup *setup, engine_ray ray) {
    const engine_medium medium = engine_reference(setup->engine, &setup->settings, &ray);
    return engine_medium_transmittance(&medium, ray.height, ray.slope, ray.ray_length);
}
