#include "check/engine.h"

#include "engines/paint.h"

static engine_flags flags_of(const check_target *target, const check_probe *probe) {
    engine_flags flags = target->flags;
    flags.density = probe->density;
    flags.falloff = probe->falloff;
    flags.base = probe->base;
    flags.start = probe->start;
    flags.end = probe->end;
    return flags;
}

static engine_ray ray_of(const check_target *target, const check_probe *probe) {
    return (engine_ray){probe->height,     probe->slope,       probe->ray_length,
                        probe->view_depth, target->near_plane, target->far_plane};
}

engine_settings check_engine_settings(const check_target *target, const check_probe *probe) {
    const engine_flags flags = flags_of(target, probe);
    engine_settings settings = engine_setup_resolve(&target->setup, &flags);
    for (size_t i = 0; CHECK_AXIS_SETTING + i < target->space.axis_count; i++) {
        settings.values[target->parameters[i]] = probe->settings[i];
    }
    return settings;
}

engine_medium check_engine_reference(const check_target *target, const check_probe *probe) {
    const engine_settings settings = check_engine_settings(target, probe);
    const engine_ray ray = ray_of(target, probe);
    return engine_reference(target->setup.engine, &settings, &ray);
}

fog_rgb check_engine_blend(const check_target *target, const check_probe *probe,
                           float transmittance, fog_rgb surface) {
    engine_setup setup = target->setup;
    setup.settings = check_engine_settings(target, probe);
    const engine_ray ray = ray_of(target, probe);
    return engine_blend(&setup, &ray, transmittance, surface);
}

static double asked_for(check_axis axis) {
    return axis.chosen ? axis.high : NAN;
}

bool check_engine_lacks_setting(const check_target *target, io_error *note) {
    const check_axis *axes = target->space.axes;
    const check_probe asked = {.density = asked_for(axes[CHECK_AXIS_DENSITY]),
                               .falloff = asked_for(axes[CHECK_AXIS_FALLOFF]),
                               .base = asked_for(axes[CHECK_AXIS_BASE]),
                               .start = asked_for(axes[CHECK_AXIS_START]),
                               .end = asked_for(axes[CHECK_AXIS_END])};
    const engine_flags flags = flags_of(target, &asked);
    return engine_setup_unmet(&target->setup, &flags, note);
}

static check_status run(const check_target *target, bool precisely, const check_probe *probes,
                        size_t count, check_answer *answers, io_error *error) {
    const engine_model *engine = target->setup.engine;
    for (size_t i = 0; i < count; i++) {
        if (isinf(probes[i].ray_length)) {
            io_fail(error, "an engine is checked on finite lengths only");
            return CHECK_STATUS_BAD_INPUT;
        }
        const engine_settings settings = check_engine_settings(target, &probes[i]);
        const engine_ray ray = ray_of(target, &probes[i]);
        answers[i] = check_answer_of(precisely ? engine->precise_transmittance(&settings, &ray)
                                               : engine->transmittance(&settings, &ray));
    }
    return CHECK_STATUS_OK;
}

static check_status evaluate(void *state, const check_probe *probes, size_t count,
                             check_answer *answers, io_error *error) {
    return run(state, false, probes, count, answers, error);
}

static check_status evaluate_precisely(void *state, const check_probe *probes, size_t count,
                                       check_answer *answers, io_error *error) {
    return run(state, true, probes, count, answers, error);
}

check_subject check_engine_subject(check_target *target) {
    return (check_subject){target->setup.engine->name, target, evaluate,
                           .evaluate_precisely = evaluate_precisely};
}
