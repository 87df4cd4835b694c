/* Names, --set and the fog flags, and what must hold for every row of the table. */
#include "engines/helpers.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static double value_of(const engine_setup *setup, const engine_settings *settings,
                       const char *name) {
    const int index = engine_parameter_index(setup->engine, name);
    cr_assert_geq(index, 0, "%s", name);
    return settings->values[index];
}

Test(engine_settings, every_name_finds_its_own_engine_and_parameter) {
    for (size_t i = 0; i < engine_count(); i++) {
        const engine_model *engine = engine_at(i);
        cr_expect_eq(engine_named(engine->name), engine);
        cr_assert_leq(engine->parameter_count, ENGINE_MAX_PARAMETERS);
        for (size_t j = 0; j < engine->parameter_count; j++) {
            const engine_parameter *parameter = &engine->parameters[j];
            cr_expect_eq(engine_parameter_index(engine, parameter->name), (int)j, "%s",
                         parameter->name);
            cr_expect(parameter->minimum <= parameter->initial &&
                      parameter->initial <= parameter->maximum);
            cr_expect(parameter->minimum <= parameter->low &&
                      parameter->high <= parameter->maximum);
        }
    }
    cr_expect_str_eq(engine_named("Three.js")->name, "threejs");
    cr_expect_str_eq(engine_named("Godot 4")->name, "godot");
    cr_expect_str_eq(engine_named("unity_URP")->name, "unity-urp");
    cr_expect_null(engine_named(""));
}

Test(engine_settings, adopting_an_engines_own_medium_changes_nothing) {
    const char *const rows[][2] = {
        {"godot", "fog_height=3 fog_height_density=-0.4"},
        {"godot", "fog_mode=Depth fog_density=0.8 fog_depth_curve=2 fog_height_density=0.1"},
        {"unreal", "Location.Z=40 SecondFogData.FogDensity=0.1 SecondFogData.FogHeightOffset=7 "
                   "StartDistance=9 FogMaxOpacity=0.5 FogCutoffDistance=1e5"},
        {"flax", "Position.Y=-70 FogHeightFalloff=1.5 StartDistance=9"},
        {"unity", "fogMode=Linear fogStartDistance=4"},
        {"hdrp", "baseHeight=5 maximumHeight=80 meanFreePath=30"},
        {"filament", "height=2 distance=3 maximumOpacity=0.5 cutOffDistance=70"},
        {"filament", "linearFog=true heightFalloff=0 distance=3"},
        {"threejs", "near=3 far=80"},
        {"playcanvas", "type=exp2 density=0.3"},
        {"ground-mist", "density=0.2 mist_density=0.1 falloff=3 base=-2"},
        {"bevy", "density=0.3 color.alpha=0.5"},
        {"fogmath", "law=exp2 layer2.density=0.1 layer2.profile=ramp layer2.falloff=2 start=3"},
    };
    for (size_t i = 0; i < ENGINE_COUNT(rows); i++) {
        const engine_setup original = engine_with(rows[i][0], rows[i][1]);
        const engine_setup fresh = engine_with(rows[i][0], "");
        const engine_medium medium = original.engine->medium(&original.settings);
        const engine_settings adopted = engine_setup_adopt(&fresh, &medium);
        for (size_t j = 0; j < original.engine->parameter_count; j++) {
            const double wanted = original.settings.values[j];
            cr_expect(adopted.values[j] == wanted || fabs(adopted.values[j] - wanted) < 1e-9,
                      "%s %s", rows[i][0], original.engine->parameters[j].name);
        }
    }
}

/* The rays miss each engine's known departures, so the medium must be what the formula renders. */
Test(engine_settings, each_medium_is_the_fog_that_its_engine_renders) {
    const char *const rows[][2] = {
        {"godot", ""},
        {"godot", "fog_mode=Depth fog_density=0.7 fog_depth_curve=3"},
        {"unreal", "FogDensity=2 FogHeightFalloff=9 SecondFogData.FogDensity=1 StartDistance=5"},
        {"flax", "FogDensity=2 FogHeightFalloff=9"},
        {"unity", ""},
        {"unity", "fogMode=exp"},
        {"urp", "fogMode=exp"},
        {"hdrp", "baseHeight=9"},
        {"filament", "heightFalloff=0.1"},
        {"threejs", "near=5 far=90"},
        {"babylon", "material=PBR fogDensity=0.01"},
        {"babylon", "material=PBR fogMode=exp2 fogDensity=0.01"},
        {"bevy", "color.alpha=0.5"},
        {"bevy", "density=0.02 color.alpha=0.5"},
        {"opengl", "density=0.02"},
        {"textbook", ""},
        {"planar-depth", "start=9"},
        {"fogmath", "falloff=0.1 profile=capped"},
    };
    for (size_t i = 0; i < ENGINE_COUNT(rows); i++) {
        const engine_setup setup = engine_with(rows[i][0], rows[i][1]);
        engine_medium medium = setup.engine->medium(&setup.settings);
        medium = engine_medium_thickened(medium, medium.density_scale);
        for (int step = 1; step < 20; step++) {
            const engine_ray ray = ray_on_axis(step, step % 2 ? 0.3 : -0.3, 7 * step);
            cr_expect_float_eq(
                model_transmittance(&setup, ray),
                engine_medium_transmittance(&medium, ray.height, ray.slope, ray.ray_length), 4e-6,
                "%s %s", rows[i][0], rows[i][1]);
        }
    }
}

Test(engine_settings, a_fog_flag_changes_one_property_and_set_wins) {
    engine_flags flags = engine_no_flags();
    flags.density = 1e-4;
    const engine_setup unreal = engine_with("unreal", "");
    engine_settings settings = engine_setup_resolve(&unreal, &flags);
    cr_expect_float_eq(value_of(&unreal, &settings, "FogDensity"), 0.1 / 0.4804530139, 1e-9);
    cr_expect_float_eq(value_of(&unreal, &settings, "FogHeightFalloff"), 0.2, 1e-12);

    const engine_setup fixed = engine_with("unreal", "fog_density=0.05");
    settings = engine_setup_resolve(&fixed, &flags);
    cr_expect_eq(value_of(&fixed, &settings, "FogDensity"), 0.05);

    const engine_setup bevy = engine_with("bevy", "");
    settings = engine_setup_resolve(&bevy, &flags);
    cr_expect_eq(value_of(&bevy, &settings, "falloff"), FOG_LAW_EXP);

    io_error note;
    cr_expect_not(engine_setup_unmet(&bevy, &flags, &note));
    flags.falloff = 0.1;
    cr_expect(engine_setup_unmet(&bevy, &flags, &note));
    cr_expect(strstr(note.text, "with height") != NULL, "%s", note.text);
}

Test(engine_settings, each_fog_flag_reaches_its_setting) {
    engine_flags flags = {0.3, 0.5, 4, 7, NAN, 0.6, FOG_LAW_EXP, FOG_PROFILE_RAMP, NULL, 0, NAN};
    const engine_setup own = engine_with("fogmath", "");
    const engine_settings settings = engine_setup_resolve(&own, &flags);
    const char *const names[] = {"density", "falloff", "base", "start", "max_opacity", "profile"};
    const double wanted[] = {0.3, 0.5, 4, 7, 0.6, FOG_PROFILE_RAMP};
    for (size_t i = 0; i < ENGINE_COUNT(names); i++) {
        cr_expect_eq(value_of(&own, &settings, names[i]), wanted[i], "%s", names[i]);
    }

    /* Godot's sharp layer holds as much fog as the ramp, or as the exponential above its base. */
    const engine_setup godot = engine_with("godot", "");
    const engine_settings ramp = engine_setup_resolve(&godot, &flags);
    flags.profile = FOG_PROFILE_CAPPED;
    const engine_settings capped = engine_setup_resolve(&godot, &flags);
    cr_expect_eq(value_of(&godot, &ramp, "fog_height"), 3);
    cr_expect_eq(value_of(&godot, &capped, "fog_height"), 6);
}

Test(engine_settings, colours_are_read_in_the_engines_own_space) {
    cr_expect_float_eq(engine_with("godot", "fog_light_color=0.5,1,0").settings.color.r, 0.2140411,
                       1e-6);
    cr_expect_eq(engine_with("unreal", "FogInscatteringColor=0.5,4,0").settings.color.r, 0.5F);
    cr_expect_eq(engine_with("ue5", "FogInscatteringLuminance=0.5,4,0").settings.color.g, 4);
    cr_expect_float_eq(engine_with("unreal", "color=#80ff00").settings.color.r, 0.2158605, 1e-6);
}

/* How many of one setting the first of two engines gets, or -1 if it is refused. */
static int share_of(const char *first, const char *second, const char *name) {
    const char *const names[] = {first, second};
    io_scene scene = {.settings = {{name, "1"}}, .setting_count = 1};
    io_error error;
    return engine_keep_own_settings(&scene, engine_named(first), names, 2, &error)
               ? (int)scene.setting_count
               : -1;
}

Test(engine_settings, among_several_engines_a_setting_goes_to_the_one_that_it_names) {
    cr_expect_eq(share_of("unreal", "godot", "FogDensity"), 1);
    cr_expect_eq(share_of("unreal", "godot", "fog_density"), 0);
    cr_expect_eq(share_of("unreal", "godot", "heightfalloff"), 1);
    cr_expect_eq(share_of("unreal", "godot", "density"), -1);
    cr_expect_eq(share_of("unreal", "godot", "nothing"), -1);
    cr_expect_eq(share_of("unreal", "flax", "FogDensity"), -1);
    cr_expect_eq(share_of("unreal", "flax", "flax.FogDensity"), 0);
    cr_expect_eq(share_of("threejs", "bevy", "three.js.density"), 1);
    cr_expect_eq(share_of("godot", "godot4", "density"), 1);
    const engine_setup setup = engine_with("unreal", "ue5.SecondFogData.FogDensity=0.5");
    cr_expect_eq(value_of(&setup, &setup.settings, "SecondFogData.FogDensity"), 0.5);
}

Test(engine_settings, a_plot_of_two_engines_gives_each_its_own) {
    const char *plot = "fogmath plot unreal godot --x length=0:1000 --show values -o two.csv";
    run_ok("%s --set FogDensity=0.05 --set fog_density=0.003", plot);
    cr_expect(strstr(scratch_read("two.csv"), "\"unreal\",1000,0.28249") != NULL);
    cr_expect(strstr(scratch_read("two.csv"), "\"godot\",1000,0.049787") != NULL);
    run_refused("write unreal.density or godot.density", "%s --set density=1", plot);
}

Test(engine_settings, a_bad_setting_is_refused_with_its_cause) {
    const char *const rows[][3] = {
        {"godot", "fog_densty=1", "it has fog_mode, fog_density"},
        {"godot", "fog_density", "not NAME=VALUE"},
        {"godot", "fog_density=0,5", "'0,5'"},
        {"godot", "fog_density=nan", "'nan'"},
        {"godot", "fog_height=inf", "does not fit"},
        {"godot", "fog_density=-1", "below the limit of 0"},
        {"godot", "fog_mode=linear", "Exponential, Depth"},
        {"godot", "fog_light_color=255,0,0", "from 0 to 1"},
        {"godot", "fog_sun_scatter=1", "leaves this setting out"},
        {"unreal", "FogMaxOpacity=2", "above the limit of 1"},
        {"bevy", "extinction=1,-2,3", "below the limit"},
    };
    for (size_t i = 0; i < ENGINE_COUNT(rows); i++) {
        engine_setup setup = engine_with(rows[i][0], "");
        io_error error = {""};
        cr_expect_not(engine_setup_set(&setup, rows[i][1], &error), "%s", rows[i][1]);
        cr_expect(strstr(error.text, rows[i][2]) != NULL, "%s", error.text);
    }
}
